#include "setup/choice.h"

#include "base/report.h"

#include <stdio.h>
#include <string.h>

enum { LISTED_NAMES = 8 };

uint32_t choice_find(const glint_scene *scene, name_getter *name_at, const char *wanted)
{
    for (uint32_t i = 0; name_at(scene, i); i++)
        if (strcmp(name_at(scene, i), wanted) == 0) return i;
    return UINT32_MAX;
}

void choice_explain(const glint_scene *scene, name_getter *name_at, const char *kind, const char *wanted,
                    glint_report *report)
{
    char list[LISTED_NAMES * 64] = "none";
    size_t used = 0;
    for (uint32_t i = 0; i < LISTED_NAMES && name_at(scene, i); i++)
        used += snprintf(list + used, sizeof list - used, "%s\"%.56s\"", i ? ", " : "", name_at(scene, i));
    report_set_error(report, "there is no %s \"%.200s\"; the file has %s%s", kind, wanted, list,
                     name_at(scene, LISTED_NAMES) ? " and more" : "");
}
