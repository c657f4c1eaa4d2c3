// Pebbles (Baekjoon 8170) for its judge, on stdin and stdout.
#include "solve/pebbles_case.h"

#include <unistd.h>

int main(void) {
    program_start("pebbles");
    static Input input;
    input_from_fd(&input, STDIN_FILENO, "stdin");
    return program_finish(cases_solve(&input, pebbles_case_answer));
}
