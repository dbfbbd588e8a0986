/* Draco and meshopt, packed here by their own libraries. */
#include "gltf/draco_encoder.h"
#include "gltf/sample.h"

#include <meshoptimizer.h>

#define DRACO PRIMITIVE "/extensions/KHR_draco_mesh_compression"
#define MESHOPT "bufferViews/1/extensions/EXT_meshopt_compression"

enum { CAPACITY = 4096, DRACO_HEADER_SIZE = 11 };

static void start_draco(const uint8_t *data, size_t size)
{
    sample_start();
    sample_set("extensionsRequired", "['KHR_draco_mesh_compression']");
    sample_set("accessors", "[{'componentType': 5126, 'count': 4, 'type': 'VEC3'},"
                            " {'componentType': 5121, 'count': 4, 'type': 'VEC3', 'normalized': true},"
                            " {'componentType': 5123, 'count': 6, 'type': 'SCALAR'}]");
    sample_set(PRIMITIVE, "{'attributes': {'POSITION': 0, 'COLOR_0': 1}, 'indices': 2}");
    sample_set(DRACO, "{'bufferView': %d, 'attributes': {'POSITION': 0, 'COLOR_0': 1}}", sample_add_view(data, size));
}

TEST(draco_in_both_methods)
{
    for (int sequential = 0; sequential < 2; sequential++) {
        uint8_t data[CAPACITY];
        start_draco(data, draco_encode_square(sequential, data, sizeof data));
        sample_add_accessor(ATTRIBUTES "/TEXCOORD_0", 2, FLOATS(7, 8, 7, 8, 7, 8, 7, 8));
        const scene_mesh *mesh = sample_read_mesh();
        assert_true(mesh->triangle_count == 2 && mesh->vertex_count == 4);
        for (size_t i = 0; i < 4; i++)
            assert_floats(&mesh->colors[4 * i], mesh->positions[3 * i], mesh->positions[3 * i + 1], 0.2f, 1);
        assert_floats(mesh->uvs[0], 7, 8);
        for (size_t place = 0; place < 6; place += 3) {
            dvec3 first = world_corner(sample_scene(), 0, place);
            dvec3 edge = v3_sub(world_corner(sample_scene(), 0, place + 1), first);
            assert_vector(v3_cross(edge, v3_sub(world_corner(sample_scene(), 0, place + 2), first)), 0, 0, 1);
        }
    }
}

TEST(bad_draco)
{
    uint8_t data[CAPACITY];
    size_t size = draco_encode_square(false, data, sizeof data);
    start_draco(data, size);
    sample_set(DRACO "/attributes/COLOR_0", "9");
    assert_refused("attributes.COLOR_0: the Draco data has no such attribute");
    start_draco(data, size / 2);
    assert_refused("KHR_draco_mesh_compression: the Draco data is damaged");
    start_draco(data + 1, size - 1);
    assert_refused("not a Draco 2.2 triangle mesh");
    /* A billion triangles, after the traversal method and the vertex count. */
    memcpy(data + DRACO_HEADER_SIZE + 2, (uint8_t[]){0x80, 0x80, 0x80, 0x80, 0x04}, 5);
    start_draco(data, size);
    assert_refused("declares far more triangles and vertices than the accessors");
    sample_set("accessors/2/count", "6e8");
    assert_refused("KHR_draco_mesh_compression: the model unpacks to more than the limit");
}

/* Moves view 1 to a buffer that has no data, and gives it `packed` instead. */
static void pack_view(const uint8_t *packed, size_t size, const char *mode, const char *filter, int stride)
{
    size_t offset = sample_buffer().size;
    sample_add_view(packed, size);
    sample_set("extensionsRequired", "['EXT_meshopt_compression']");
    sample_set("buffers/1", "{'byteLength': 64, 'extensions': {'EXT_meshopt_compression': {'fallback': true}}}");
    sample_set("bufferViews/1", "{'buffer': 1, 'byteLength': %d, 'byteStride': %d}", 3 * stride, stride);
    sample_set(MESHOPT,
               "{'buffer': 0, 'byteOffset': %zu, 'byteLength': %zu, 'byteStride': %d, 'count': 3, 'mode': '%s',"
               " 'filter': '%s'}",
               offset, size, stride, mode, filter);
}

static void pack_vertices(const void *vertices, const char *filter, int stride)
{
    uint8_t packed[CAPACITY];
    size_t size = meshopt_encodeVertexBuffer(packed, sizeof packed, vertices, 3, (size_t)stride);
    pack_view(packed, size, "ATTRIBUTES", filter, stride);
}

static void start_packed_positions(const void *vertices, const char *filter)
{
    sample_start();
    sample_add_accessor(ATTRIBUTES "/POSITION", 3, FLOATS([8] = 0));
    pack_vertices(vertices, filter, 12);
}

TEST(meshopt_attributes_and_filters)
{
    start_packed_positions((float[]){1, 2, 3, 4, 5, 6, 7, 8, 9}, "NONE");
    assert_floats(sample_read_mesh()->positions, 1, 2, 3, 4, 5, 6, 7, 8, 9);

    start_packed_positions((uint32_t[9]){0xff000003, 0x02fffffb}, "EXPONENTIAL");
    assert_floats(sample_read_mesh()->positions, 1.5f, -20, 0);

    sample_start();
    sample_add_accessor(ATTRIBUTES "/NORMAL", 3, INT8S([8] = 0));
    sample_set("accessors/1/normalized", "true");
    pack_vertices((int8_t[]){0, 0, 127, 0, -127, 0, 127, 0, 127, 127, 127, 0}, "OCTAHEDRAL", 4);
    assert_floats(sample_read_mesh()->normals, 0, 0, 1, -1, 0, 0, 0, 0, -1);

    /* The low two bits of the last number name the component that is left out: w, z and x. */
    sample_start();
    sample_add_accessor("nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/ROTATION", 4, INT16S([11] = 0));
    sample_set("accessors/1/normalized", "true");
    pack_vertices((int16_t[]){0, 0, 0, 0x7fff, 0, 0, 0, 0x7ffe, 0, 0, 0, 0x7ffc}, "QUATERNION", 8);
    assert_vector(world_corner(sample_read(), 0, 1), 1, 0, 0);
    assert_vector(world_corner(sample_scene(), 1, 1), -1, 0, 0);
    assert_vector(world_corner(sample_scene(), 2, 2), 0, -1, 0);
}

TEST(meshopt_indices)
{
    const unsigned indices[] = {0, 2, 1};
    for (int is_list = 0; is_list < 2; is_list++) {
        uint8_t packed[CAPACITY];
        size_t size = (is_list ? meshopt_encodeIndexBuffer : meshopt_encodeIndexSequence)(packed, CAPACITY, indices, 3);
        sample_start();
        sample_add_accessor(PRIMITIVE "/indices", 1, UINT16S(0, 0, 0));
        pack_view(packed, size, is_list ? "TRIANGLES" : "INDICES", "NONE", 2);
        assert_memory_equal(sample_read_mesh()->indices, indices, sizeof indices);
    }
    sample_set(MESHOPT "/count", "4");
    assert_refused("EXT_meshopt_compression.count: is not a multiple of 3");
}

TEST(bad_meshopt)
{
    const char *const cases[][3] = {
        {MESHOPT "/byteStride", "6", "byteStride: does not suit mode ATTRIBUTES with filter NONE"},
        {MESHOPT "/byteStride", "260", "byteStride: does not suit"},
        {MESHOPT "/filter", "'QUATERNION'", "byteStride: does not suit"},
        {MESHOPT "/mode", "'INDICES'", "byteStride: does not suit"},
        {MESHOPT "/mode", "'ZIP'", "mode: \"ZIP\" is not one of"},
        {MESHOPT "/byteLength", "20", "bufferViews[1].extensions.EXT_meshopt_compression: the meshopt data is damaged"},
        {MESHOPT "/count", "1e12", "unpacks to more than the limit"},
        {MESHOPT, "null", "buffers[1]: has no uri"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        start_packed_positions((float[9]){1, 2, 3}, "NONE");
        sample_set(cases[i][0], "%s", cases[i][1]);
        assert_refused(cases[i][2]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(draco_in_both_methods),
        cmocka_unit_test(bad_draco),
        cmocka_unit_test(meshopt_attributes_and_filters),
        cmocka_unit_test(meshopt_indices),
        cmocka_unit_test(bad_meshopt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
