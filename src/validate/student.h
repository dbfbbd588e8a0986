/* Student's t distribution. */
#ifndef GLINT_VALIDATE_STUDENT_H
#define GLINT_VALIDATE_STUDENT_H

#include <stdint.h>

/* The value that |t| exceeds with this chance. Above 1000 degrees of freedom it gives the slightly larger one of 1000.
 */
double student_limit(double chance, uint32_t degrees);

#endif
