/* The sizes of the tables in src/scene/albedo.h. */
#ifndef GLINT_ALBEDO_LAYOUT_H
#define GLINT_ALBEDO_LAYOUT_H

#define ALBEDO_STEPS 32
#define ALBEDO_INDEX_STEPS 33
#define ALBEDO_ANISOTROPIC_STEPS 16
#define ALBEDO_AZIMUTH_STEPS 8

#endif
