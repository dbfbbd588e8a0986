#ifndef FILM_FILM_GLSL
#define FILM_FILM_GLSL

vec3 film_load(float_buffer film, uint pixel)
{
    return vec3(film.at[3 * pixel], film.at[3 * pixel + 1], film.at[3 * pixel + 2]);
}

void film_store(float_buffer film, uint pixel, vec3 rgb)
{
    film.at[3 * pixel] = rgb.r, film.at[3 * pixel + 1] = rgb.g, film.at[3 * pixel + 2] = rgb.b;
}

uint film_index(uvec2 pixel)
{
    return (pixel.y - frame.top) * frame.width + pixel.x - frame.left;
}

// Kahan's summation: `error` is what the sum has rounded away.
void add_compensated(vec3 value, inout vec3 sum, inout vec3 error)
{
    precise vec3 term = value - error, next = sum + term, lost = (next - sum) - term;
    sum = next, error = lost;
}

// A pixel's sum, scaled as if it had all of the samples even where adaptive sampling has stopped.
vec3 film_load_whole(float_buffer film, uint pixel)
{
    vec3 sum = film_load(film, pixel);
    if (!HAS(ADAPTIVE)) return sum;
    uint end =
        passes.tiles.at[pixel / frame.width / TILE_HEIGHT * frame.tiles_across + pixel % frame.width / TILE_WIDTH].end;
    return end == NONE ? sum : sum * (float(passes.samples) / float(end));
}

#endif
