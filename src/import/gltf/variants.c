/* KHR_materials_variants. */
#include "import/gltf/reader.h"

#include <string.h>

void gltf_add_variants(gltf_reader *reader, const char *chosen)
{
    gltf_document *doc = reader->doc;
    reader->variant = GLTF_NONE;
    for (uint32_t i = 0; i < gltf_count(doc, GLTF_VARIANTS); i++) {
        const json_t *json = gltf_item(doc, GLTF_VARIANTS, i);
        const char *name = gltf_string(doc, json, "name", "");
        if (!gltf_require(doc, json, "name") ||
            !gltf_check(doc, scene_add_variant(reader->scene, name, doc->report), json, NULL))
            return;
        if (chosen && reader->variant == GLTF_NONE && strcmp(name, chosen) == 0) reader->variant = i;
    }
}

uint32_t gltf_primitive_material(gltf_reader *reader, const json_t *primitive)
{
    gltf_document *doc = reader->doc;
    const json_t *mappings = gltf_objects(doc, gltf_extension(doc, primitive, "KHR_materials_variants"), "mappings");
    for (size_t i = 0; reader->variant != GLTF_NONE && i < json_array_size(mappings); i++) {
        const json_t *mapping = json_array_get(mappings, i), *variants = gltf_array(doc, mapping, "variants");
        if (!gltf_spend(doc, json_array_size(variants), sizeof(json_t), variants)) break;
        for (size_t k = 0; k < json_array_size(variants); k++)
            if (gltf_index_at(doc, variants, k, GLTF_VARIANTS) == reader->variant)
                return gltf_required_index(doc, mapping, "material", GLTF_MATERIALS);
    }
    return gltf_index(doc, primitive, "material", GLTF_MATERIALS);
}
