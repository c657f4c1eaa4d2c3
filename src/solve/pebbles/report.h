#ifndef SOLVE_PEBBLES_REPORT_H
#define SOLVE_PEBBLES_REPORT_H

#include "solve/input.h"

// Answers every case. `explain` adds the reason on an indented line.
void pebbles_report(Input *input, bool explain);

#endif
