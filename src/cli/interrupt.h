/* Ctrl-C and SIGTERM as requests to stop, so that a command can save its work first. */
#ifndef GLINT_CLI_INTERRUPT_H
#define GLINT_CLI_INTERRUPT_H

#include <stdbool.h>

void cli_catch_interrupts(void);
bool cli_is_interrupted(void);

/* Ends the program by the signal that was caught, if any, so that a shell loop around it stops too. */
void cli_pass_on_interrupt(void);

#endif
