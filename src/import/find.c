/* Files that other files name. */
#include "import/import.h"

#include "base/report.h"

#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_KEPT_FOLDERS = 3 }; /* of a path from another machine */

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Respells `part`, the end of `path`, as its folder does. Of several spellings, the first in byte order wins. */
static bool match_case(char *path, char *part)
{
    if (access(path, F_OK) == 0) return true;
    char first = *part;
    *part = 0;
    DIR *folder = opendir(part == path ? "." : path);
    *part = first;
    if (!folder) return false;
    bool found = false;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (strcasecmp(entry->d_name, part) != 0 || (found && strcmp(entry->d_name, part) > 0)) continue;
        memcpy(part, entry->d_name, strlen(part));
        found = true;
    }
    closedir(folder);
    return found;
}

static char *find_in_any_case(const char *referrer, const char *name)
{
    char *path = path_beside(referrer, name);
    if (!path) return NULL;
    bool found = true;
    for (char *part = path + strlen(path) - strlen(name); found && *part;) {
        char *end = strchrnul(part, '/'), separator = *end;
        *end = 0;
        found = end == part || match_case(path, part);
        *end = separator;
        part = separator ? end + 1 : end;
    }
    if (found && is_file(path)) return path;
    free(path);
    return NULL;
}

/* Tries ever shorter ends of the name beside the referrer, then the folder that downloads keep their pictures in. */
static char *find_moved(const char *referrer, const char *name)
{
    int folders = 0;
    for (const char *at = name; *at; at++)
        folders += *at == '/';
    for (; folders > 0; folders--) {
        name = strchr(name, '/') + 1;
        char *path = folders - 1 <= MAX_KEPT_FOLDERS && *name != '/' ? find_in_any_case(referrer, name) : NULL;
        if (path) return path;
    }
    char nearby[PATH_MAX + sizeof "../textures/"];
    snprintf(nearby, sizeof nearby, "../textures/%s", name);
    char *path = find_in_any_case(referrer, nearby + strlen("../"));
    return path ? path : find_in_any_case(referrer, nearby);
}

char *import_find_file(const char *referrer, const char *name, glint_report *report)
{
    char portable[PATH_MAX];
    size_t length = strlen(name);
    if (length >= sizeof portable) return NULL;
    char *path = path_beside(referrer, name);
    if (!path || is_file(path)) return path;
    if (report->opening) report->opening(report->user, path);
    free(path);

    memcpy(portable, name, length + 1);
    for (char *at = portable; (at = strchr(at, '\\'));)
        *at = '/';
    path = find_in_any_case(referrer, portable);
    return path ? path : find_moved(referrer, portable);
}

glint_result import_image_file(glint_scene *scene, const char *referrer, const char *name, glint_report *report,
                               uint32_t *image)
{
    *image = SCENE_NONE;
    char *found = import_find_file(referrer, name, report);
    char *path = found ? realpath(found, NULL) : NULL;
    free(found);
    if (!path) {
        report_note(report, "%s: the texture \"%s\" is missing, and is left out", referrer, name);
        return GLINT_OK;
    }
    for (uint32_t i = 0; i < scene->images.count; i++) {
        if (!scene->images.items[i].name || strcmp(scene->images.items[i].name, path) != 0) continue;
        free(path);
        *image = i;
        return GLINT_OK;
    }

    file_bytes bytes;
    glint_result result = file_read(path, report, &bytes);
    if (result != GLINT_OK) {
        free(path);
        return result;
    }
    TRY(scene_add_image(scene, (scene_image){.name = path, .encoded = bytes.data, .encoded_size = bytes.size}, report));
    *image = (uint32_t)scene->images.count - 1;
    return GLINT_OK;
}
