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

#endif
