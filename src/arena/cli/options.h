// nimarena's commands, and the reader of their options.
#ifndef ARENA_CLI_OPTIONS_H
#define ARENA_CLI_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

// Each takes the arguments from its own name on, and returns the exit status.
int match_command(int argc, char **argv);
int check_command(int argc, char **argv);
int replay_command(int argc, char **argv);

// Exactly one of the three destinations is set.
typedef struct {
    const char *name;
    bool *flag;
    const char **text;
    int64_t *number;
    int64_t min, max; // for a number; min must not be negative
} Option;

// `argv` starts at the command's name, and `options` ends with an all-zero entry. Expects exactly
// `count` other arguments, which `wanted` describes, and puts them in `operands`.
bool options_parse(int argc, char **argv, const Option *options, const char **operands, int count,
                   const char *wanted);

#endif
