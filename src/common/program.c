#include "common/program.h"

#include "common/escape.h"
#include "common/version.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *program_name = "nimbot";

void program_init(const char *name) {
    program_name = name;
    signal(SIGPIPE, SIG_IGN);
}

bool program_error(const char *format, ...) {
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s: %s\n", program_name, escaped(message).text);
    return false;
}

bool program_answer_flags(char **argv, const char *usage) {
    for (int i = 1; argv[i] != NULL && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            fputs(usage, stdout);
        else if (strcmp(argv[i], "--version") == 0)
            printf("%s %s\n", program_name, NIMBOT_VERSION);
        else
            continue;
        return true;
    }
    return false;
}

int program_finish(int status) {
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    program_say("cannot write the output: %s", strerror(errno));
    return STATUS_ERROR;
}
