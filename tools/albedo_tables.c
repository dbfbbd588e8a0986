/* Integrates the tables of src/scene/albedo.h, and writes them as C source. The build runs it.

   usage: albedo_tables OUTPUT.c

   Directions are in the surface's frame: z is the normal and x the tangent. */
#include "base/vector.h"
#include "scene/albedo.h"

#include <stdio.h>
#include <stdlib.h>

enum { SCHLICK, EXACT };
enum { R1, RW, T1, TW };
enum { NORMAL_SAMPLES = 987, SHEEN_HEIGHTS = 96, SHEEN_AZIMUTHS = 48 };

typedef struct lobe {
    double alpha_x, alpha_y;
    dvec3 wo;
} lobe;

typedef struct lattice {
    double height[NORMAL_SAMPLES], cosine[NORMAL_SAMPLES], sine[NORMAL_SAMPLES];
} lattice;

static double square(double x)
{
    return x * x;
}

static double step(int index, int steps)
{
    return (double)index / (steps - 1);
}

/* The first step stands for the limit at grazing. */
static double cosine_at(int index, int steps)
{
    return fmax(square(step(index, steps)), 1e-6);
}

static double eta_at(int index)
{
    double root = 2 * step(index, ALBEDO_INDEX_STEPS) - 1, s = clamp(root * fabs(root), -0.998, 0.998);
    return (1 + s) / (1 - s);
}

static dvec3 direction_at(double cosine, double azimuth)
{
    double sine = sqrt(1 - square(cosine));
    return v3(sine * cos(azimuth), sine * sin(azimuth), cosine);
}

static lobe make_lobe(double roughness, double anisotropy, dvec3 wo)
{
    double alpha = square(roughness);
    return (lobe){fmax(alpha + (1 - alpha) * square(anisotropy), 0.001), fmax(alpha, 0.001), wo};
}

/* Fibonacci points over an arc of azimuths. */
static lattice make_lattice(double arc)
{
    lattice points;
    for (int i = 0; i < NORMAL_SAMPLES; i++) {
        double azimuth = arc * fmod((i + 0.5) * (sqrt(5) - 1) / 2, 1);
        points.height[i] = (i + 0.5) / NORMAL_SAMPLES;
        points.cosine[i] = cos(azimuth);
        points.sine[i] = sin(azimuth);
    }
    return points;
}

/* Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023. */
static dvec3 visible_normal(const lobe *l, const lattice *points, int i)
{
    dvec3 stretch = v3(l->alpha_x, l->alpha_y, 1), view = v3_normalize(v3_mul(l->wo, stretch));
    double z = points->height[i] * (1 + view.z) - view.z, radius = sqrt(1 - square(z));
    return v3_normalize(v3_mul(v3_add(view, v3(radius * points->cosine[i], radius * points->sine[i], z)), stretch));
}

static double smith_lambda(const lobe *l, dvec3 w)
{
    return (sqrt(1 + (square(l->alpha_x * w.x) + square(l->alpha_y * w.y)) / square(w.z)) - 1) / 2;
}

/* The share of the microfacets that wo sees, which wi sees too. */
static double unshadowed(const lobe *l, double lambda_o, dvec3 wi)
{
    return (1 + lambda_o) / (1 + lambda_o + smith_lambda(l, wi));
}

static double reflected_share(const lobe *l, double lambda_o, dvec3 h)
{
    dvec3 wi = v3_sub(v3_scale(h, 2 * v3_dot(l->wo, h)), l->wo);
    return wi.z > 0 ? unshadowed(l, lambda_o, wi) : 0;
}

/* docs/shading.md's w in both modes, short of total internal reflection. */
static void fresnel_weights(double eta, double cos_i, double cos_t, double weights[2])
{
    double r0 = square((eta - 1) / (eta + 1)), away = 1 - (eta < 1 ? cos_t : cos_i);
    weights[SCHLICK] = weights[EXACT] = ((r0 < 0.02 ? 50 * r0 : 1) - r0) / (1 - r0) * square(square(away)) * away;
    if (eta < 0.2 || eta > 5) return;
    double across = (cos_i - eta * cos_t) / (cos_i + eta * cos_t),
           along = (eta * cos_i - cos_t) / (eta * cos_i + cos_t);
    weights[EXACT] = ((square(across) + square(along)) / 2 - r0) / (1 - r0);
}

/* Adds one microfacet's part to the sums of both Fresnel modes. */
static void add_microfacet(const lobe *l, double lambda_o, dvec3 h, double reflected, double eta, double sums[2][4])
{
    double cos_i = v3_dot(l->wo, h), cos_t_squared = 1 - (1 - square(cos_i)) / square(eta);
    double weights[2] = {1, 1}, refracted = 0;
    if (cos_t_squared > 0) {
        double cos_t = sqrt(cos_t_squared);
        dvec3 wi = v3_add_scaled(v3_scale(h, cos_i / eta - cos_t), l->wo, -1 / eta);
        refracted = wi.z < 0 ? unshadowed(l, lambda_o, wi) : 0;
        fresnel_weights(eta, cos_i, cos_t, weights);
    }
    for (int mode = SCHLICK; mode <= EXACT; mode++) {
        sums[mode][R1] += reflected;
        sums[mode][RW] += reflected * weights[mode];
        sums[mode][T1] += refracted;
        sums[mode][TW] += refracted * weights[mode];
    }
}

static void integrate_ggx(albedo_tables *tables, const lattice *half_turn, int roughness, int angle)
{
    lobe l = make_lobe(step(roughness, ALBEDO_STEPS), 0, direction_at(cosine_at(angle, ALBEDO_STEPS), 0));
    double lambda_o = smith_lambda(&l, l.wo), sums[ALBEDO_INDEX_STEPS][2][4] = {0};
    for (int i = 0; i < NORMAL_SAMPLES; i++) {
        dvec3 h = visible_normal(&l, half_turn, i);
        double reflected = reflected_share(&l, lambda_o, h);
        for (int index = 0; index < ALBEDO_INDEX_STEPS; index++)
            add_microfacet(&l, lambda_o, h, reflected, eta_at(index), sums[index]);
    }
    for (int mode = SCHLICK; mode <= EXACT; mode++)
        for (int index = 0; index < ALBEDO_INDEX_STEPS; index++)
            for (int k = R1; k <= TW; k++)
                tables->ggx[mode][index][roughness][angle][k] = (float)(sums[index][mode][k] / NORMAL_SAMPLES);
}

static void integrate_anisotropic(albedo_tables *tables, const lattice *whole_turn, int anisotropy, int roughness)
{
    enum { STEPS = ALBEDO_ANISOTROPIC_STEPS };
    for (int azimuth = 0; azimuth < ALBEDO_AZIMUTH_STEPS; azimuth++) {
        for (int angle = 0; angle < STEPS; angle++) {
            dvec3 wo = direction_at(cosine_at(angle, STEPS), M_PI_2 * step(azimuth, ALBEDO_AZIMUTH_STEPS));
            lobe l = make_lobe(step(roughness, STEPS), step(anisotropy, STEPS), wo);
            double lambda_o = smith_lambda(&l, wo), sum = 0;
            for (int i = 0; i < NORMAL_SAMPLES; i++)
                sum += reflected_share(&l, lambda_o, visible_normal(&l, whole_turn, i));
            tables->anisotropic[anisotropy][roughness][azimuth][angle] = (float)(sum / NORMAL_SAMPLES);
        }
    }
}

/* The midpoint rule over half the hemisphere, in the root of wi's cosine, since the lobe hugs the horizon. */
static float sheen_albedo(double roughness, double mu)
{
    double exponent = 1 / square(fmax(roughness, 0.07)), sum = 0;
    dvec3 wo = direction_at(mu, 0);
    for (int azimuth = 0; azimuth < SHEEN_AZIMUTHS; azimuth++) {
        for (int height = 0; height < SHEEN_HEIGHTS; height++) {
            double root = (height + 0.5) / SHEEN_HEIGHTS;
            dvec3 wi = direction_at(square(root), M_PI * (azimuth + 0.5) / SHEEN_AZIMUTHS);
            double sine_squared = fmax(0, 1 - square(v3_normalize(v3_add(wo, wi)).z));
            double distribution = (2 + exponent) * pow(sine_squared, exponent / 2) / (2 * M_PI);
            sum += distribution / (4 * (mu + wi.z - mu * wi.z)) * wi.z * 2 * root;
        }
    }
    return (float)(sum * 2 * M_PI / (SHEEN_HEIGHTS * SHEEN_AZIMUTHS));
}

static void integrate(albedo_tables *tables)
{
    lattice half_turn = make_lattice(M_PI), whole_turn = make_lattice(2 * M_PI);
#pragma omp parallel for collapse(2)
    for (int roughness = 0; roughness < ALBEDO_STEPS; roughness++) {
        for (int angle = 0; angle < ALBEDO_STEPS; angle++) {
            integrate_ggx(tables, &half_turn, roughness, angle);
            tables->sheen[roughness][angle] =
                sheen_albedo(step(roughness, ALBEDO_STEPS), cosine_at(angle, ALBEDO_STEPS));
        }
    }
#pragma omp parallel for collapse(2)
    for (int anisotropy = 0; anisotropy < ALBEDO_ANISOTROPIC_STEPS; anisotropy++)
        for (int roughness = 0; roughness < ALBEDO_ANISOTROPIC_STEPS; roughness++)
            integrate_anisotropic(tables, &whole_turn, anisotropy, roughness);
}

static bool write_source(const albedo_tables *tables, const char *path)
{
    FILE *file = fopen(path, "w");
    if (!file) return false;
    fputs("#include \"scene/albedo.h\"\n"
          "#pragma GCC diagnostic ignored \"-Wmissing-braces\"\n"
          "const albedo_tables scene_albedo = {\n",
          file);
    const float *values = (const float *)tables;
    for (size_t i = 0; i < sizeof *tables / sizeof *values; i++)
        fprintf(file, "%.6f,%s", values[i], i % 16 == 15 ? "\n" : "");
    fputs("};\n", file);
    bool is_written = !ferror(file);
    return fclose(file) == 0 && is_written;
}

int main(int argc, char **argv)
{
    static albedo_tables tables;
    if (argc != 2) {
        fputs("usage: albedo_tables OUTPUT.c\n", stderr);
        return EXIT_FAILURE;
    }
    integrate(&tables);
    if (write_source(&tables, argv[1])) return EXIT_SUCCESS;
    perror(argv[1]);
    return EXIT_FAILURE;
}
