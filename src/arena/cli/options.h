// nimarena's commands, and their command lines: reading one, and writing one for the user to run.
#ifndef ARENA_CLI_OPTIONS_H
#define ARENA_CLI_OPTIONS_H

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// Each takes the arguments from its own name on, and returns the exit status.
int play_command(int argc, char **argv); // match and tournament
int check_command(int argc, char **argv);
int replay_command(int argc, char **argv);
int report_command(int argc, char **argv);

// Exactly one of the four destinations is set.
typedef struct {
    const char *name;
    bool *flag;
    const char **text;
    GPtrArray *list; // for a text that may be given many times
    int64_t *number;
    int64_t min, max; // for a number; min must not be negative
} Option;

// `argv` begins with the command's name, and `options` ends at a NULL name. Returns the other
// arguments, from `min` to `max` of them as `wanted` describes, or NULL after an error.
char **options_parse(int argc, char **argv, const Option *options, int min, int max,
                     const char *wanted);

// A line that runs one of the commands. It is safe to print, and to paste into a shell.
GString *command_new(const char *name);

// A NULL value adds nothing.
void command_add_option(GString *command, const char *option, const char *value);

// Adds a bot or a path.
void command_add_operand(GString *command, const char *word);

// Whether a later command could read it by this name, as it could not a pipe or a descriptor.
bool file_lasts(const char *path);

// "nimarena replay PATH --game", for the caller to free.
char *command_to_replay(const char *path);

#endif
