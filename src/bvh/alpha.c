#include "bvh/alpha.h"

#include "tree_layout.h"

#include <stdlib.h>

enum {
    MAX_LEVELS = 32,
    CELLS_ACROSS = 4, /* a look-up reads the finest level at which it spans about this many cells */
    SUBDIVISIONS = 3, /* times that a doubtful triangle is quartered, to follow its outline in the image */
};

/* Which sides of the cutoff some alpha may lie on. */
enum { SOME_KEPT = 1, SOME_CUT = 2, SOME_OF_EACH = SOME_KEPT | SOME_CUT };

typedef struct texel_range {
    uint8_t least, most;
} texel_range;

/* A cell of level n bounds a square of 2^n texels a side. Level 0 is the image itself. */
typedef struct alpha_pyramid {
    const scene_image *image;
    uint32_t channel;
    texel_range *cells;
    size_t level_start[MAX_LEVELS];
} alpha_pyramid;

typedef struct span {
    uint32_t first, last;
} span;

typedef struct mask {
    const scene_material *material;
    const alpha_pyramid *pyramid; /* NULL with no texture */
} mask;

static uint32_t cells_along(uint32_t texels, int level)
{
    return ((texels - 1) >> level) + 1;
}

static texel_range range_union(texel_range a, texel_range b)
{
    return (texel_range){a.least < b.least ? a.least : b.least, a.most > b.most ? a.most : b.most};
}

/* Bounds a rectangle of texels from the cells of one level. */
static texel_range range_at_level(const alpha_pyramid *pyramid, int level, span x, span y)
{
    texel_range range = {255, 0};
    size_t width = cells_along(pyramid->image->width, level);
    for (size_t row = y.first >> level; row <= y.last >> level; row++)
        for (size_t i = row * width + (x.first >> level); i <= row * width + (x.last >> level); i++) {
            const uint8_t *texel = &pyramid->image->rgba[4 * i + pyramid->channel];
            range = range_union(range, level ? pyramid->cells[pyramid->level_start[level] + i]
                                             : (texel_range){*texel, *texel});
        }
    return range;
}

static span cell_span(uint32_t cell, int level, uint32_t texels)
{
    uint32_t end = (cell + 1) << level;
    return (span){cell << level, (end < texels ? end : texels) - 1};
}

static bool pyramid_fill(alpha_pyramid *pyramid)
{
    uint32_t width = pyramid->image->width, height = pyramid->image->height;
    size_t total = 0;
    int levels = 1;
    do {
        pyramid->level_start[levels] = total;
        total += (size_t)cells_along(width, levels) * cells_along(height, levels);
    } while ((width | height) >> levels++);
    pyramid->cells = calloc(total, sizeof *pyramid->cells);
    if (!pyramid->cells) return false;
    for (int level = 1; level < levels; level++) {
        texel_range *cell = pyramid->cells + pyramid->level_start[level];
        for (uint32_t y = 0; y < cells_along(height, level); y++)
            for (uint32_t x = 0; x < cells_along(width, level); x++)
                *cell++ = range_at_level(pyramid, level - 1, cell_span(x, level, width), cell_span(y, level, height));
    }
    return true;
}

static alpha_pyramid *pyramid_of(const alpha_masks *masks, const scene_material *material)
{
    if (material->alpha_mode != SCENE_ALPHA_MASK || !scene_material_has(material, SCENE_SLOT_ALPHA)) return NULL;
    const scene_texture *texture = &material->textures[SCENE_SLOT_ALPHA];
    return &masks->pyramids[4 * texture->image + texture->channel];
}

bool alpha_masks_create(const glint_scene *scene, alpha_masks *out)
{
    size_t count = 4 * scene->images.count;
    *out = (alpha_masks){scene, calloc(count + 1, sizeof *out->pyramids)};
    if (!out->pyramids) return false;
    for (size_t i = 0; i < scene->materials.count; i++) {
        const scene_texture *texture = &scene->materials.items[i].textures[SCENE_SLOT_ALPHA];
        alpha_pyramid *pyramid = pyramid_of(out, &scene->materials.items[i]);
        if (pyramid) *pyramid = (alpha_pyramid){&scene->images.items[texture->image], .channel = texture->channel};
    }
    bool ok = true;
#pragma omp parallel for schedule(dynamic) reduction(&& : ok) if (count)
    for (size_t i = 0; i < count; i++)
        if (out->pyramids[i].image) ok = ok && pyramid_fill(&out->pyramids[i]);
    return ok;
}

void alpha_masks_destroy(alpha_masks *masks)
{
    for (size_t i = 0; masks->pyramids && i < 4 * masks->scene->images.count; i++)
        free(masks->pyramids[i].cells);
    free(masks->pyramids);
    *masks = (alpha_masks){0};
}

/* The texels that filtering may read for image coordinates from `low` to `high`, as one span or two. */
static int wrapped_spans(double low, double high, uint32_t texels, scene_wrap wrap, span out[2])
{
    double size = texels, rounding = 0x1p-7 + 0x1p-20 * size * fmax(fabs(low), fabs(high));
    double first = floor(low * size - 0.5 - rounding), last = floor(high * size + 0.5 + rounding);
    if (wrap == SCENE_WRAP_CLAMP) {
        out[0] = (span){(uint32_t)clamp(first, 0, size - 1), (uint32_t)clamp(last, 0, size - 1)};
        return 1;
    }
    out[0] = (span){0, texels - 1};
    if (!(last - first < size)) return 1;
    int count = 0;
    for (int64_t tile = (int64_t)floor(first / size); (double)tile * size <= last; tile++) {
        double start = (double)tile * size;
        span part = {(uint32_t)fmax(first - start, 0), (uint32_t)fmin(last - start, size - 1)};
        bool is_flipped = wrap == SCENE_WRAP_MIRROR && tile % 2 != 0;
        out[count++] = is_flipped ? (span){texels - 1 - part.last, texels - 1 - part.first} : part;
    }
    return count;
}

static texel_range range_between(const mask *m, dvec3 low, dvec3 high)
{
    const scene_wrap *wrap = m->material->textures[SCENE_SLOT_ALPHA].wrap;
    span xs[2], ys[2];
    int x_count = wrapped_spans(low.x, high.x, m->pyramid->image->width, wrap[0], xs);
    int y_count = wrapped_spans(low.y, high.y, m->pyramid->image->height, wrap[1], ys);
    texel_range range = {255, 0};
    for (int j = 0; j < y_count; j++)
        for (int i = 0; i < x_count; i++) {
            int level = 0;
            while (((xs[i].last - xs[i].first) | (ys[j].last - ys[j].first)) >> level >= CELLS_ACROSS)
                level++;
            range = range_union(range, range_at_level(m->pyramid, level, xs[i], ys[j]));
        }
    return range;
}

/* A corner holds image coordinates in x and y, and the vertex colour's alpha in z. */
static int coverage(const mask *m, dvec3 a, dvec3 b, dvec3 c, int subdivisions)
{
    dvec3 low = v3_min(a, v3_min(b, c)), high = v3_max(a, v3_max(b, c));
    texel_range texels = m->pyramid ? range_between(m, low, high) : (texel_range){255, 255};
    double least = m->material->alpha * low.z * (low.z < 0 ? texels.most : texels.least) / 255;
    double most = m->material->alpha * fmax(high.z, 0) * texels.most / 255;
    double rounding = m->pyramid || low.z != 1 || high.z != 1 ? 1e-5 : 0;
    if (least * (1 - rounding) >= m->material->alpha_cutoff) return SOME_KEPT;
    if (most * (1 + rounding) < m->material->alpha_cutoff) return SOME_CUT;
    if (subdivisions == 0) return SOME_OF_EACH;

    dvec3 ab = v3_scale(v3_add(a, b), 0.5), bc = v3_scale(v3_add(b, c), 0.5), ca = v3_scale(v3_add(c, a), 0.5);
    const dvec3 quarters[4][3] = {{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}};
    int found = 0;
    for (int i = 0; i < 4 && found != SOME_OF_EACH; i++)
        found |= coverage(m, quarters[i][0], quarters[i][1], quarters[i][2], subdivisions - 1);
    return found;
}

static dvec3 mask_corner(const scene_material *material, double u, double v, double alpha)
{
    const float(*rows)[3] = material->textures[SCENE_SLOT_ALPHA].transform;
    return v3(v3_dot(v3_load(rows[0]), v3(u, v, 1)), v3_dot(v3_load(rows[1]), v3(u, v, 1)), alpha);
}

static uint32_t surface_flags(const alpha_masks *masks, const scene_material *material, const dvec3 corners[3])
{
    uint32_t flags = material->alpha_mode == SCENE_ALPHA_BLEND || material->transmission > 0 ? DETAIL_SEE_THROUGH : 0;
    if (material->alpha_mode != SCENE_ALPHA_MASK) return flags;
    int found =
        coverage(&(mask){material, pyramid_of(masks, material)}, corners[0], corners[1], corners[2], SUBDIVISIONS);
    return found == SOME_CUT ? SURFACE_ABSENT : found == SOME_KEPT ? flags : flags | DETAIL_MASKED;
}

uint32_t alpha_triangle_flags(const alpha_masks *masks, const scene_mesh *mesh, uint32_t triangle)
{
    if (!masks) return 0;
    const scene_material *material = &masks->scene->materials.items[mesh->material];
    const float *uvs = mesh->uvs[material->textures[SCENE_SLOT_ALPHA].uv_set];
    dvec3 corners[3];
    for (int k = 0; k < 3 && material->alpha_mode == SCENE_ALPHA_MASK; k++) {
        size_t vertex = mesh->indices[3 * triangle + k];
        corners[k] = mask_corner(material, uvs ? uvs[2 * vertex] : 0, uvs ? uvs[2 * vertex + 1] : 0,
                                 mesh->colors ? mesh->colors[4 * vertex + 3] : 1);
    }
    return surface_flags(masks, material, corners);
}

uint32_t alpha_sphere_flags(const alpha_masks *masks, const scene_sphere *sphere)
{
    if (!masks) return 0;
    const scene_material *material = &masks->scene->materials.items[sphere->material];
    /* A triangle that holds the unit square, over which a sphere's texture coordinates run. */
    dvec3 corners[3] = {mask_corner(material, 0, 0, 1), mask_corner(material, 2, 0, 1), mask_corner(material, 0, 2, 1)};
    return surface_flags(masks, material, corners);
}
