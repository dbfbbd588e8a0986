#include "validate/student.h"

#include <math.h>

enum { MAX_DEGREES = 1000 };

/* The chance that |t| is under sqrt(degrees) tan(angle), which is a finite series in the angle's cosine. */
static double chance_within(double angle, uint32_t degrees)
{
    double cosine = cos(angle), term = degrees % 2 ? cosine : 1, sum = 0;
    for (uint32_t power = degrees % 2; power + 2 <= degrees; power += 2) {
        sum += term;
        term *= cosine * cosine * (power + 1) / (power + 2);
    }
    return degrees % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_limit(double chance, uint32_t degrees)
{
    if (degrees == 0) return INFINITY;
    if (degrees > MAX_DEGREES) degrees = MAX_DEGREES;
    double low = 0, high = M_PI_2;
    for (int halving = 0; halving < 52; halving++) {
        double middle = (low + high) / 2;
        if (1 - chance_within(middle, degrees) > chance)
            low = middle;
        else
            high = middle;
    }
    return sqrt(degrees) * tan(high);
}
