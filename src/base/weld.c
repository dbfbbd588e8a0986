/* Threads share one open-addressed table, whose slots end up holding the lowest index of each key. So the outcome
   depends neither on timing nor on the hash's seed, which varies so that no file can aim at collisions. */
#include "base/weld.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK = 1 << 16, BATCH = 32 };

typedef struct weld_table {
    const uint8_t *keys;
    size_t key_size, key_count, slot_count, block_count;
    _Atomic uint32_t *slots; /* a key's index plus one, or 0 */
    uint64_t seed;
} weld_table;

static uint64_t mix(uint64_t bits)
{
    bits *= UINT64_C(0x9e3779b97f4a7c15);
    return bits ^ bits >> 29;
}

static uint32_t word_of(const weld_table *table, size_t index, size_t offset)
{
    uint32_t word;
    memcpy(&word, table->keys + table->key_size * index + offset, sizeof word);
    return word;
}

static bool are_equal(const weld_table *table, size_t one, size_t other)
{
    for (size_t offset = 0; offset < table->key_size; offset += sizeof(uint32_t))
        if (word_of(table, one, offset) != word_of(table, other, offset)) return false;
    return true;
}

static uint32_t home_slot(const weld_table *table, size_t index)
{
    uint64_t hash = table->seed;
    for (size_t offset = 0; offset < table->key_size; offset += sizeof(uint32_t))
        hash = mix(hash ^ word_of(table, index, offset));
    return (uint32_t)((mix(hash) >> 32) * table->slot_count >> 32);
}

static uint32_t insert(const weld_table *table, size_t index, uint32_t slot)
{
    uint32_t own = (uint32_t)index + 1;
    for (;;) {
        uint32_t held = atomic_load_explicit(&table->slots[slot], memory_order_relaxed);
        if (held && !are_equal(table, held - 1, index))
            slot = slot + 1 == table->slot_count ? 0 : slot + 1;
        else if ((held && held < own) || atomic_compare_exchange_weak(&table->slots[slot], &held, own))
            return slot;
    }
}

static size_t range_end(size_t first, size_t length, size_t limit)
{
    return first + length < limit ? first + length : limit;
}

/* In batches, so that the slots' cache misses overlap. */
static void insert_block(const weld_table *table, size_t block, uint32_t *slots_out)
{
    size_t end = range_end(block * BLOCK, BLOCK, table->key_count);
    for (size_t first = block * BLOCK; first < end; first += BATCH) {
        for (size_t i = first; i < range_end(first, BATCH, end); i++) {
            slots_out[i] = home_slot(table, i);
            __builtin_prefetch((const void *)&table->slots[slots_out[i]]);
        }
        for (size_t i = first; i < range_end(first, BATCH, end); i++)
            slots_out[i] = insert(table, i, slots_out[i]);
    }
}

/* Sets each id to its key's first index, and `starts` to how many distinct keys come before each block. */
static void find_firsts(const weld_table *table, uint32_t *ids, uint32_t *starts)
{
#pragma omp parallel for if (table->block_count > 1)
    for (size_t block = 0; block < table->block_count; block++)
        insert_block(table, block, ids);
#pragma omp parallel for if (table->block_count > 1)
    for (size_t block = 0; block < table->block_count; block++) {
        uint32_t count = 0;
        for (size_t i = block * BLOCK; i < range_end(block * BLOCK, BLOCK, table->key_count); i++) {
            ids[i] = atomic_load_explicit(&table->slots[ids[i]], memory_order_relaxed) - 1;
            count += ids[i] == i;
        }
        starts[block + 1] = count;
    }
    for (size_t block = 0; block < table->block_count; block++)
        starts[block + 1] += starts[block];
}

/* The table is spent by now, and holds each first key's id instead. */
static void number_firsts(const weld_table *table, const uint32_t *starts, welded *out)
{
#pragma omp parallel for if (table->block_count > 1)
    for (size_t block = 0; block < table->block_count; block++) {
        uint32_t id = starts[block];
        for (size_t i = block * BLOCK; i < range_end(block * BLOCK, BLOCK, table->key_count); i++) {
            if (out->ids[i] != i) continue;
            out->firsts[id] = (uint32_t)i;
            atomic_store_explicit(&table->slots[i], id++, memory_order_relaxed);
        }
    }
#pragma omp parallel for if (table->block_count > 1)
    for (size_t i = 0; i < table->key_count; i++)
        out->ids[i] = atomic_load_explicit(&table->slots[out->ids[i]], memory_order_relaxed);
}

bool weld(const void *keys, size_t key_size, size_t count, welded *out)
{
    weld_table table = {
        .keys = keys,
        .key_size = key_size,
        .key_count = count,
        .slot_count = count + count / 4 + 1,
        .block_count = (count + BLOCK - 1) / BLOCK,
        .seed = mix((uint64_t)(glint_seconds() * 1e9)),
    };
    table.slots = calloc(table.slot_count, sizeof *table.slots);
    uint32_t *starts = calloc(table.block_count + 1, sizeof *starts);
    *out = (welded){.ids = malloc((count + 1) * sizeof *out->ids)};
    bool has_memory = table.slots && starts && out->ids;
    if (has_memory) {
        find_firsts(&table, out->ids, starts);
        out->count = starts[table.block_count];
        out->firsts = malloc((out->count + 1) * sizeof *out->firsts);
    }
    if (has_memory && out->firsts) number_firsts(&table, starts, out);
    free(starts);
    free((void *)table.slots);
    return out->firsts;
}
