// Usage: with_stdin SECONDS FILE COMMAND...
//
// Becomes the command, with the file as stdin and an alarm set. hyperfine 1.15 can do neither
// without a shell, whose start-up would drown a bot's.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc < 4) {
        fputs("Usage: with_stdin SECONDS FILE COMMAND...\n", stderr);
        return 2;
    }
    alarm((unsigned)strtoul(argv[1], NULL, 10));
    close(STDIN_FILENO);
    if (open(argv[2], O_RDONLY) == STDIN_FILENO)
        execvp(argv[3], argv + 3);
    perror("with_stdin");
    return 127;
}
