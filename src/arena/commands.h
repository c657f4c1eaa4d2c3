// nimarena's commands. Each takes the arguments from its own name on, and returns the exit status.
#ifndef ARENA_COMMANDS_H
#define ARENA_COMMANDS_H

int match_command(int argc, char **argv);
int check_command(int argc, char **argv);
int replay_command(int argc, char **argv);

#endif
