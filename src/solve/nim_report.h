#ifndef SOLVE_NIM_REPORT_H
#define SOLVE_NIM_REPORT_H

#include "solve/input.h"

// Reads heaps to the end of the input, prints their analysis, and returns the exit status.
int nim_report(Input *input, bool as_json);

#endif
