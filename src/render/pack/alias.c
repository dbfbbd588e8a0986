/* Alias tables, by Vose's method. */
#include "render/pack/pack.h"

#include <stdlib.h>

/* `work` holds the poor entries from its start and the rich ones from its end. */
static void fill_aliases(const double *weights, uint32_t count, double *shares, uint32_t *work, gpu_alias *table)
{
    double sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += weights[i];
    uint32_t poor = 0, rich = count, heaviest = 0;
    for (uint32_t i = 0; i < count; i++) {
        shares[i] = weights[i] / sum * count;
        work[shares[i] < 1 ? poor++ : --rich] = i;
        if (weights[i] > weights[heaviest]) heaviest = i;
    }
    /* Rounding leaves a few entries unpaired. They keep themselves, unless they must never be drawn. */
    for (uint32_t i = 0; i < count; i++)
        table[i] = (gpu_alias){weights[i] > 0, heaviest, (float)(weights[i] / sum), (float)(weights[heaviest] / sum)};

    while (poor > 0 && rich < count) {
        uint32_t taker = work[--poor], giver = work[rich];
        table[taker].keep = (float)shares[taker];
        table[taker].other = giver;
        table[taker].other_chance = table[giver].chance;
        shares[giver] -= 1 - shares[taker];
        if (shares[giver] < 1) work[poor++] = work[rich++];
    }
}

glint_result pack_aliases(packed_scene *packed, const double *weights, uint32_t count, glint_report *report,
                          uint64_t *address)
{
    double *shares = malloc(count * sizeof *shares);
    uint32_t *work = malloc(count * sizeof *work);
    gpu_alias *table = shares && work ? malloc(count * sizeof *table) : NULL;
    if (table) fill_aliases(weights, count, shares, work, table);
    free(shares);
    free(work);
    return pack_and_free(packed, table, count * sizeof *table, report, address);
}
