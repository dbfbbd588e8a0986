/* The albedo tables, midway between their steps, against quadrature of the lobes' formulas over half vectors. */
#include "base/vector.h"
#include "scene/albedo.h"
#include "support/test.h"

enum { SLOPES = 400, TURNS = 96 };

typedef struct axis {
    int steps, stride;
    double place;
} axis;

static double interpolate(const float *table, const axis *axes, int count)
{
    if (count == 0) return *table;
    double place = axes->place * (axes->steps - 1), first = fmin(floor(place), axes->steps - 2);
    const float *below = table + (int)first * axes->stride;
    return (first + 1 - place) * interpolate(below, axes + 1, count - 1) +
           (place - first) * interpolate(below + axes->stride, axes + 1, count - 1);
}

static double lambda(dvec3 alphas, dvec3 w)
{
    return v3_length(v3_mul(alphas, w)) / fabs(w.z) / 2 - 0.5;
}

static double reflectance(double eta, double cosine, bool is_exact)
{
    double r0 = pow((eta - 1) / (eta + 1), 2), g_squared = eta * eta - 1 + cosine * cosine;
    if (g_squared <= 0) return 1;
    double g = sqrt(g_squared);
    if (!is_exact) return r0 + (fmin(1, 50 * r0) - r0) * pow(1 - (eta < 1 ? g / eta : cosine), 5);
    return pow((g - cosine) / (g + cosine), 2) / 2 *
           (1 + pow((cosine * (g + cosine) - 1) / (cosine * (g - cosine) + 1), 2));
}

typedef struct albedos {
    double mirror, reflected, refracted; /* with no Fresnel term; of a dielectric */
} albedos;

/* The facets' slopes are spaced evenly in projected area, more finely towards the steep ones. */
static albedos integrate(dvec3 alphas, dvec3 wo, double eta, bool is_exact)
{
    albedos sum = {0};
    for (int i = 0; i < SLOPES; i++) {
        double t = (i + 0.5) / SLOPES, steeper = t * t * t, slope = sqrt(1 / steeper - 1);
        for (int k = 0; k < TURNS; k++) {
            double turn = 2 * M_PI * (k + fmod(i * 0.618034, 1)) / TURNS;
            dvec3 h = v3_normalize(v3_mul(alphas, v3(slope * cos(turn), slope * sin(turn), 1)));
            double cosine = v3_dot(wo, h), weight = 3 * t * t / (SLOPES * TURNS) * cosine / (wo.z * h.z);
            if (cosine <= 0) continue;
            double fresnel = reflectance(eta, cosine, is_exact), hidden = 1 + lambda(alphas, wo);
            dvec3 mirrored = v3_sub(v3_scale(h, 2 * cosine), wo);
            double mirror = mirrored.z > 0 ? weight / (hidden + lambda(alphas, mirrored)) : 0;
            sum.mirror += mirror;
            sum.reflected += mirror * fresnel;
            dvec3 bent = v3_sub(v3_scale(h, cosine - sqrt(fmax(0, eta * eta - 1 + cosine * cosine))), wo);
            if (bent.z < 0) sum.refracted += weight * (1 - fresnel) / (hidden + lambda(alphas, bent));
        }
    }
    return sum;
}

static dvec3 direction(double cosine, double azimuth)
{
    double sine = sqrt(1 - cosine * cosine);
    return v3(sine * cos(azimuth), sine * sin(azimuth), cosine);
}

/* What a white material shows in a white furnace, by the root of the view's cosine. */
typedef struct lobe {
    double (*furnace)(const struct lobe *, double root);
    double roughness, eta, anisotropy, azimuth;
    bool is_exact;
} lobe;

/* Within 1% up to 66 degrees from the normal, and within 0.5% over a sphere's whole outline. Nearer to grazing, some
   lobes change faster than the tables' steps. */
static void check_furnace(lobe l)
{
    double sum = 0, total = 0;
    for (int step = 3; step < ALBEDO_STEPS - 1; step += 3) {
        double root = (step + 0.5) / (ALBEDO_STEPS - 1), shown = l.furnace(&l, root);
        if (root * root > 0.4) assert_near(shown, 1, 0.01);
        sum += shown * pow(root, 3);
        total += pow(root, 3);
    }
    assert_near(sum / total, 1, 0.005);
}

static albedos read_isotropic(const lobe *l, double root)
{
    double s = (l->eta - 1) / (l->eta + 1), r0 = s * s, read[4];
    const axis axes[] = {{ALBEDO_INDEX_STEPS, 4 * ALBEDO_STEPS * ALBEDO_STEPS, (1 + copysign(sqrt(fabs(s)), s)) / 2},
                         {ALBEDO_STEPS, 4 * ALBEDO_STEPS, l->roughness},
                         {ALBEDO_STEPS, 4, root}};
    for (int k = 0; k < 4; k++)
        read[k] = interpolate((const float *)scene_albedo.ggx[l->is_exact] + k, axes, 3);
    return (albedos){read[0], r0 * read[0] + (1 - r0) * read[1], (1 - r0) * (read[2] - read[3])};
}

static albedos integrate_lobe(const lobe *l, double root)
{
    double alpha = l->roughness * l->roughness, along = alpha + (1 - alpha) * l->anisotropy * l->anisotropy;
    return integrate(v3(along, alpha, 1), direction(root * root, l->azimuth * M_PI_2), l->eta, l->is_exact);
}

static double metal(const lobe *l, double root)
{
    return integrate_lobe(l, root).mirror / read_isotropic(l, root).mirror;
}

static double plastic(const lobe *l, double root)
{
    return integrate_lobe(l, root).reflected + 1 - read_isotropic(l, root).reflected;
}

static double glass(const lobe *l, double root)
{
    albedos exact = integrate_lobe(l, root), read = read_isotropic(l, root);
    return (exact.reflected + exact.refracted) / (read.reflected + read.refracted);
}

static double brushed_metal(const lobe *l, double root)
{
    enum { STEPS = ALBEDO_ANISOTROPIC_STEPS, AZIMUTHS = ALBEDO_AZIMUTH_STEPS };
    const axis axes[] = {{STEPS, STEPS * AZIMUTHS * STEPS, l->anisotropy},
                         {STEPS, AZIMUTHS * STEPS, l->roughness},
                         {AZIMUTHS, STEPS, l->azimuth},
                         {STEPS, 1, root}};
    return integrate_lobe(l, root).mirror / interpolate((const float *)scene_albedo.anisotropic, axes, 4);
}

static double cloth(const lobe *l, double root)
{
    double power = pow(fmax(l->roughness, 0.07), -2), mu = root * root, sum = 0;
    for (int i = 0; i < SLOPES; i++) {
        for (int k = 0; k < TURNS; k++) {
            dvec3 wi = direction((i + 0.5) / SLOPES, M_PI * (k + 0.5) / TURNS),
                  h = v3_normalize(v3_add(wi, direction(mu, 0)));
            sum += (2 + power) * pow(hypot(h.x, h.y), power) * wi.z / (4 * (mu + wi.z - mu * wi.z));
        }
    }
    const axis axes[] = {{ALBEDO_STEPS, ALBEDO_STEPS, l->roughness}, {ALBEDO_STEPS, 1, root}};
    double read = interpolate((const float *)scene_albedo.sheen, axes, 2);
    return sum / (SLOPES * TURNS) / fmax(1, read) + 1 - fmin(1, read);
}

static double midway(int step, int steps)
{
    return (step + 0.5) / (steps - 1);
}

TEST(metal_and_cloth_keep_their_energy)
{
    for (int step = 0; step < ALBEDO_STEPS - 1; step += 2) {
        check_furnace((lobe){metal, midway(step, ALBEDO_STEPS), .eta = 1.5});
        check_furnace((lobe){cloth, .roughness = midway(step, ALBEDO_STEPS)});
    }
}

TEST(plastic_and_glass_keep_their_energy)
{
    const double etas[] = {1.333 / 1.31, 1.5 / 1.333, 1.333, 1.5, 2.417};
    for (int is_exact = 0; is_exact < 2; is_exact++) {
        for (size_t i = 0; i < COUNT_OF(etas); i++) {
            for (int step = 2; step < ALBEDO_STEPS - 1; step += 7) {
                check_furnace((lobe){plastic, midway(step, ALBEDO_STEPS), etas[i], .is_exact = is_exact});
                check_furnace((lobe){glass, midway(step, ALBEDO_STEPS), etas[i], .is_exact = is_exact});
                check_furnace((lobe){glass, midway(step, ALBEDO_STEPS), 1 / etas[i], .is_exact = is_exact});
            }
        }
    }
}

TEST(brushed_metal_keeps_its_energy)
{
    enum { STEPS = ALBEDO_ANISOTROPIC_STEPS, AZIMUTHS = ALBEDO_AZIMUTH_STEPS };
    for (int anisotropy = 2; anisotropy < STEPS - 1; anisotropy += 4)
        for (int roughness = 2; roughness < STEPS - 1; roughness += 4)
            for (int azimuth = 0; azimuth < AZIMUTHS - 1; azimuth += 3)
                check_furnace((lobe){brushed_metal, midway(roughness, STEPS), 1.5, midway(anisotropy, STEPS),
                                     .azimuth = midway(azimuth, AZIMUTHS)});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metal_and_cloth_keep_their_energy),
        cmocka_unit_test(plastic_and_glass_keep_their_energy),
        cmocka_unit_test(brushed_metal_keeps_its_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
