// nimsolve: exact answers for Nim, Pebbles and the Coin Move Game.
#include "common/number.h"
#include "common/program.h"
#include "common/text.h"
#include "solve/coin_move/report.h"
#include "solve/nim/report.h"
#include "solve/pebbles/report.h"

#include <errno.h>
#include <string.h>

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
    const char *name, *flag;
    void (*report)(Input *input, bool flagged);
} Command;

static const Command COMMANDS[] = {
    {"nim", "--json", nim_report},
    {"pebbles", "--explain", pebbles_report},
    {"coin-move", "--explain", coin_report},
};

typedef struct {
    bool flagged;
    int count;
    char **operands;
} Arguments;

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

// Closes the file. Its name is NULL for the command line, which has no lines to name.
static bool solve(const Command *command, bool flagged, FILE *file, const char *name) {
    if (file == NULL)
        return program_error("cannot read %s: %s", name ? name : "the arguments", strerror(errno));
    Input input = input_start(file, INPUT_BYTES, getc(file));
    command->report(&input, flagged);
    fclose(file);
    if (input.error[0] == '\0')
        return true;
    fflush(stdout); // the answers so far come first
    if (name == NULL)
        return program_error("%s", input.error);
    return program_error("%s: line %" PRIu64 ": %s", name, input.number_line, input.error);
}

// The operands as the text of a file.
static FILE *open_operands(const Arguments *arguments) {
    size_t room = 1;
    for (int i = 0; i < arguments->count; i++)
        room += strlen(arguments->operands[i]) + 1;
    FILE *file = fmemopen(NULL, room, "w+");
    if (file == NULL)
        return NULL;
    for (int i = 0; i < arguments->count; i++)
        fprintf(file, " %s", arguments->operands[i]);
    rewind(file);
    return file;
}

static bool run_command(const Command *command, char **argv) {
    Arguments arguments;
    if (!read_arguments(argv, command->flag, &arguments))
        return false;
    const char *first = arguments.count > 0 ? arguments.operands[0] : "-";
    if (arguments.count <= 1 && strcmp(first, "-") == 0)
        return solve(command, arguments.flagged, text_open(NULL, NULL), "stdin");
    if (command->report == nim_report)
        return solve(command, arguments.flagged, open_operands(&arguments), NULL);
    if (arguments.count > 1)
        return program_error("give one FILE, not %d" TRY_HELP, arguments.count);
    return solve(command, arguments.flagged, text_open(first, NULL), first);
}

static bool run(int argc, char **argv) {
    if (program_answer_flags(argv, USAGE))
        return true;
    if (argc < 2)
        return program_error("give a command: nim, pebbles or coin-move" TRY_HELP);
    for (size_t i = 0; i < sizeof COMMANDS / sizeof *COMMANDS; i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return run_command(&COMMANDS[i], argv + 2);
    return program_error("unknown command '%s'" TRY_HELP, argv[1]);
}

int main(int argc, char **argv) {
    program_start("nimsolve");
    return program_finish(run(argc, argv) ? STATUS_OK : STATUS_ERROR);
}
