#include "arena/toolchain.h"

#include "common/io.h"
#include "common/program.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

// The tool's stdout becomes `answer`.
static bool run_tool(char *const argv[], const char *source, char answer[PATH_MAX]) {
    int out[2];
    if (pipe2(out, O_CLOEXEC) != 0)
        return program_error("cannot make a pipe: %s", strerror(errno));
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    pid_t pid;
    int error = posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(out[1]);

    size_t length = 0;
    for (ssize_t count; (count = io_read(out[0], answer + length, PATH_MAX - 1 - length)) > 0;)
        length += (size_t)count;
    answer[length] = '\0';
    close(out[0]);

    if (error != 0)
        return program_error("cannot run %s for '%s': %s", argv[0], source, strerror(error));
    int status;
    return (waitpid(pid, &status, 0) == pid && status == 0) ||
           program_error("cannot compile '%s' with %s", source, argv[0]);
}

bool toolchain_compile(const char *source, char **program) {
    const char *folder = getenv("TMPDIR");
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/nimarena-XXXXXX", folder && *folder ? folder : "/tmp");
    int fd = mkstemp(path);
    if (fd < 0)
        return program_error("cannot create %s: %s", path, strerror(errno));
    close(fd);
    if ((*program = strdup(path)) == NULL)
        return program_error("out of memory");
    char unused[PATH_MAX];
    return run_tool((char *[]){"g++", "-std=c++20", "-O2", (char *)source, "-o", path, NULL},
                    source, unused);
}

bool toolchain_check_python(const char *source, char interpreter[PATH_MAX]) {
    char *probe = "import sys\n"
                  "sys.tracebacklimit = 0\n"
                  "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
                  "sys.stdout.write(sys.executable or 'python3')\n";
    return run_tool((char *[]){"python3", "-c", probe, (char *)source, NULL}, source, interpreter);
}
