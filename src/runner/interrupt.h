/* Ctrl-C and its relatives, turned into a flag so that work can end in good order. */
#pragma once

#include <stdbool.h>

void interrupt_catch(void);
bool interrupted(void);

/* Lets those signals end the process again, and dies of one that has come, as shells expect. */
void interrupt_release(void);

/* The same, but one that has come is taken as dealt with. */
void interrupt_forget(void);
