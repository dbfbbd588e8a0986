#include "gltf/keyframes.h"

#include <stdlib.h>

void sample_animate(int animation, int node, const char *path, const char *interpolation, sample_data times,
                    sample_data values)
{
    const json_t *json = json_array_get(json_object_get(sample_root(), "animations"), animation);
    size_t index = json_array_size(json_object_get(json, "channels"));
    char place[96];
    snprintf(place, sizeof place, "animations/%d/channels/%zu", animation, index);
    sample_set(place, "{'sampler': %zu, 'target': {'node': %d, 'path': '%s'}}", index, node, path);
    snprintf(place, sizeof place, "animations/%d/samplers/%zu/interpolation", animation, index);
    sample_set(place, "'%s'", interpolation);
    snprintf(place, sizeof place, "animations/%d/samplers/%zu/input", animation, index);
    sample_add_accessor(place, 1, times);
    snprintf(place, sizeof place, "animations/%d/samplers/%zu/output", animation, index);
    sample_add_accessor(place, path[0] == 'w' ? 1 : path[0] == 'r' ? 4 : 3, values);
}

const char *sample_save(void)
{
    json_object_del(sample_root(), "scenes");
    file_bytes bytes = sample_glb();
    const char *path = test_write_bytes("moving.glb", bytes.data, bytes.size);
    free(bytes.data);
    return path;
}
