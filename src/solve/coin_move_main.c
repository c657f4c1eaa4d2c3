// The Coin Move Game for its judge: on that judge's two files, or else on stdin and stdout.
#include "solve/coin_case.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define JUDGE_INPUT  "coinmove.inp"
#define JUDGE_OUTPUT "coinmove.out"

static bool open_input(Input *input) {
    int fd = open(JUDGE_INPUT, O_RDONLY);
    if (fd < 0 && errno != ENOENT)
        return program_error("cannot read " JUDGE_INPUT ": %s", strerror(errno));
    if (fd >= 0 && freopen(JUDGE_OUTPUT, "w", stdout) == NULL)
        return program_error("cannot write " JUDGE_OUTPUT ": %s", strerror(errno));
    input_from_fd(input, fd >= 0 ? fd : STDIN_FILENO, fd >= 0 ? JUDGE_INPUT : "stdin");
    return true;
}

int main(void) {
    program_start("coin-move");
    static Input input;
    if (!open_input(&input))
        return STATUS_ERROR;
    return program_finish(cases_solve(&input, coin_case_answer));
}
