// nimsolve: exact answers for Nim, Pebbles and the Coin Move Game.
#include "solve/coin_case.h"
#include "solve/coin_explain.h"
#include "solve/nim_report.h"
#include "solve/pebbles_case.h"

#include "common/number.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define TRY_HELP "; try 'nimsolve --help'"

static const char USAGE[] =
    "Usage: nimsolve nim [HEAP]... [--json]\n"
    "       nimsolve pebbles [FILE] [--explain]\n"
    "       nimsolve coin-move [FILE] [--explain]\n"
    "       nimsolve --help | --version\n"
    "\n"
    "Solves three games exactly. With no HEAP or FILE, or with -, it reads stdin.\n"
    "\n"
    "  nim        who wins, the winning moves, the best move and the moves left.\n"
    "             Up to 10^6 heaps of 0 to 10^18.\n"
    "  pebbles    reads the number of cases, then n and n non-decreasing piles for each;\n"
    "             prints TAK if the first player wins, else NIE. n up to 10^7, piles to 10^18.\n"
    "  coin-move  reads the number of cases, then P K S for each; prints the largest square\n"
    "             that a winning first move reaches, or -1. P and S up to 10^18, K to 16.\n"
    "\n"
    "Options:\n"
    "  --json     print the analysis as JSON\n"
    "  --explain  add the reasons for each answer, on indented lines\n"
    "\n"
    "Exit status: 0 on success, 2 on an error. Answers printed before an error stand.\n";

typedef struct {
    bool flagged;
    int count;
    char **operands;
} Arguments;

static Input input;

// Each command has one flag. "-3" is no option but a bad heap, which has a better error.
static bool read_arguments(char **argv, const char *flag, Arguments *arguments) {
    *arguments = (Arguments){.operands = argv};
    for (bool may_be_option = true; *argv != NULL; argv++) {
        char *word = *argv;
        if (!may_be_option || word[0] != '-' || word[1] == '\0' || number_is_digit(word[1]))
            arguments->operands[arguments->count++] = word;
        else if (strcmp(word, "--") == 0)
            may_be_option = false;
        else if (strcmp(word, flag) == 0)
            arguments->flagged = true;
        else
            return program_error("unknown option '%s'" TRY_HELP, word);
    }
    return true;
}

static bool means_stdin(const Arguments *arguments) {
    return arguments->count == 0 ||
           (arguments->count == 1 && strcmp(arguments->operands[0], "-") == 0);
}

static int solve_heaps_given(const Arguments *arguments) {
    char *text = NULL;
    size_t length = 0;
    FILE *joined = open_memstream(&text, &length);
    for (int i = 0; joined != NULL && i < arguments->count; i++)
        fprintf(joined, " %s", arguments->operands[i]);
    int status = STATUS_ERROR;
    if (joined != NULL && fclose(joined) == 0) {
        input_from_bytes(&input, text, length, NULL);
        status = nim_report(&input, arguments->flagged);
    } else {
        program_say("out of memory");
    }
    free(text);
    return status;
}

static int solve_nim(char **argv) {
    Arguments arguments;
    if (!read_arguments(argv, "--json", &arguments))
        return STATUS_ERROR;
    if (!means_stdin(&arguments))
        return solve_heaps_given(&arguments);
    input_from_fd(&input, STDIN_FILENO, "stdin");
    return nim_report(&input, arguments.flagged);
}

static bool open_input(const Arguments *arguments) {
    if (arguments->count > 1)
        return program_error("give one FILE, not %d" TRY_HELP, arguments->count);
    const char *name = means_stdin(arguments) ? "stdin" : arguments->operands[0];
    int fd = means_stdin(arguments) ? STDIN_FILENO : open(name, O_RDONLY);
    if (fd < 0)
        return program_error("cannot read %s: %s", name, strerror(errno));
    input_from_fd(&input, fd, name);
    return true;
}

static int solve_cases(char **argv, CaseSolver answer, CaseSolver explain) {
    Arguments arguments;
    if (!read_arguments(argv, "--explain", &arguments) || !open_input(&arguments))
        return STATUS_ERROR;
    return cases_solve(&input, arguments.flagged ? explain : answer);
}

static int run(int argc, char **argv) {
    if (program_answer_flags(argv, USAGE))
        return STATUS_OK;
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "nim") == 0)
        return solve_nim(argv + 2);
    if (strcmp(command, "pebbles") == 0)
        return solve_cases(argv + 2, pebbles_case_answer, pebbles_case_explain);
    if (strcmp(command, "coin-move") == 0)
        return solve_cases(argv + 2, coin_case_answer, coin_explain_case);
    if (argc > 1)
        program_say("unknown command '%s'" TRY_HELP, command);
    else
        program_say("give a command: nim, pebbles or coin-move" TRY_HELP);
    return STATUS_ERROR;
}

int main(int argc, char **argv) {
    program_start("nimsolve");
    return program_finish(run(argc, argv));
}
