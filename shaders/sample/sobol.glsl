// Owen-scrambled Sobol points, shuffled anew for each pair of dimensions (Burley 2020).
#ifndef SAMPLE_SOBOL_GLSL
#define SAMPLE_SOBOL_GLSL

struct sequence {
    uint key;   // one for each pixel, seed and path vertex
    uint index; // the sample
};

uint hash(uint x)
{
    x = (x ^ x >> 16) * 0x7feb352du;
    x = (x ^ x >> 15) * 0x846ca68bu;
    return x ^ x >> 16;
}

float unit_float(uint bits)
{
    return float(bits >> 8) / 16777216.0;
}

// A random permutation in which each bit depends only on those below it (Laine and Karras; Vegdahl's constants).
uint scramble_upwards(uint x, uint key)
{
    x ^= x * 0x3d20adeau;
    x = (x + key) * (key >> 16 | 1u);
    x ^= x * 0x05526c56u;
    return x ^ x * 0x53a22864u;
}

// Pascal's triangle modulo 2 is the matrix of Sobol's second dimension.
uint pascal_transform(uint x)
{
    x ^= x >> 1 & 0x55555555u;
    x ^= x >> 2 & 0x33333333u;
    x ^= x >> 4 & 0x0f0f0f0fu;
    x ^= x >> 8 & 0x00ff00ffu;
    return x ^ x >> 16;
}

// Each `use` is independent of the others.
vec2 sobol_pair(sequence points, uint use)
{
    uint key = hash(points.key + use * 0x9e3779b9u), x_key = hash(key + 1u), y_key = hash(key + 2u);
    uint index = bitfieldReverse(scramble_upwards(bitfieldReverse(points.index), key));
    return vec2(unit_float(bitfieldReverse(scramble_upwards(index, x_key))),
                unit_float(bitfieldReverse(scramble_upwards(pascal_transform(index), y_key))));
}

// The start of a stream of plain random numbers.
uint random_start(sequence points)
{
    return hash(points.key ^ hash(points.index + 0x632be5abu));
}

float random_next(inout uint stream)
{
    stream += 0x9e3779b9u;
    return unit_float(hash(stream));
}

#endif
