// A temporary folder for a bot to run in.
#ifndef ARENA_OS_FOLDER_H
#define ARENA_OS_FOLDER_H

// Makes an empty one, and returns its absolute path. Prints the cause of a failure, and returns
// NULL.
char *folder_new(void);

// Removes it with all that it holds, but nothing that a link leads to, and frees the path. Does
// nothing for NULL.
void folder_remove(char *folder);

#endif
