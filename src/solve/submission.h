// How the two judges' programs start and end.
#ifndef SOLVE_SUBMISSION_H
#define SOLVE_SUBMISSION_H

#include "solve/input.h"

// UTF-16 begins with its byte order mark, or with a plain character, half of which is zero.
static inline Input submission_input(FILE *file) {
    int first = getc(file), second = ungetc(getc(file), file);
    if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0))
        return input_start(file, INPUT_UTF16_LE, first);
    bool big_endian = (first == 0xFE && second == 0xFF) || (first == 0 && second > 0);
    return input_start(file, big_endian ? INPUT_UTF16_BE : INPUT_BYTES, first);
}

// Returns the exit status: 0, or 2 with a message.
static inline int submission_finish(const Input *input) {
    if (fflush(stdout) != 0 || ferror(stdout))
        perror("cannot write the output");
    else if (input->error[0] != '\0')
        fprintf(stderr, "line %" PRIu64 ": %s\n", input->number_line, input->error);
    else
        return 0;
    return 2;
}

#endif
