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
    "Usage: nimsolve nim [HEAP]... [--explain | --json]\n"
    "       nimsolve pebbles [FILE | PILE PILE...] [--explain]\n"
    "       nimsolve coin-move [FILE | P K S] [--explain]\n"
    "       nimsolve --help | --version\n"
    "\n"
    "Solves three games exactly. With no numbers or FILE, or with -, it reads stdin.\n"
    "\n"
    "  nim        who wins, the winning moves, the best move and the moves left\n"
    "  pebbles    TAK if the first player wins, else NIE\n"
    "  coin-move  the largest square that a winning first move reaches, or -1\n"
    "\n"
    "Options:\n"
    "  --explain  add the reasons for each answer\n"
    "  --json     print the analysis of Nim as JSON\n"
    "\n"
    "Exit status: 0 on success, 2 on an error. Answers printed before an error stand.\n";

typedef enum { NIM, PEBBLES, COIN_MOVE, GAMES } Game;

static const char *const GAME_NAMES[GAMES] = {"nim", "pebbles", "coin-move"};

typedef struct {
    Game game;
    bool explain, json;
    int count;
    char **operands;
} Arguments;

static bool read_game(const char *word, Game *game) {
    if (word == NULL)
        return program_error("give a command: nim, pebbles or coin-move" TRY_HELP);
    for (*game = NIM; *game < GAMES; ++*game)
        if (strcmp(word, GAME_NAMES[*game]) == 0)
            return true;
    return program_error("unknown command '%s'" TRY_HELP, word);
}

// "-3" is read as a bad number, not as an option, since that has the better error.
static bool read_options(char **argv, Arguments *arguments) {
    arguments->operands = argv;
    for (bool may_be_option = true; *argv != NULL; argv++) {
        char *word = *argv;
        if (!may_be_option || word[0] != '-' || word[1] == '\0' || number_is_digit(word[1]))
            arguments->operands[arguments->count++] = word;
        else if (strcmp(word, "--") == 0)
            may_be_option = false;
        else if (strcmp(word, "--explain") == 0)
            arguments->explain = true;
        else if (strcmp(word, "--json") == 0 && arguments->game == NIM)
            arguments->json = true;
        else
            return program_error("unknown option '%s'" TRY_HELP, word);
    }
    if (arguments->explain && arguments->json)
        return program_error("give --explain or --json, not both");
    return true;
}

// Closes the file.
static bool solve(const Arguments *arguments, FILE *file, const char *name) {
    Input input = input_start(file, name);
    if (arguments->game == NIM)
        nim_report(&input, arguments->json, arguments->explain);
    else if (arguments->game == PEBBLES)
        pebbles_report(&input, arguments->explain);
    else
        coin_report(&input, arguments->explain);
    fclose(file);
    return !input.failed;
}

static bool solve_file(const Arguments *arguments, const char *path) {
    bool is_stdin = strcmp(path, "-") == 0;
    const char *name = is_stdin ? "stdin" : path;
    FILE *file = text_open(is_stdin ? NULL : path, NULL);
    if (file != NULL)
        return solve(arguments, file, name);
    bool meant_numbers = errno == ENOENT && number_is_digit(path[0]);
    return program_error("cannot read %s: %s%s", name, text_open_error(errno),
                         meant_numbers ? "; a single argument always names a FILE" TRY_HELP : "");
}

// A case of Pebbles or Coin Move is typed as one number to an argument.
static bool check_typed_case(const Arguments *arguments) {
    for (int i = 0; i < arguments->count; i++) {
        const char *word = arguments->operands[i];
        if (word[0] == '\0' || word[strspn(word, "+0123456789")] != '\0')
            return program_error("give one FILE, or whole numbers from 0, not '%s'" TRY_HELP, word);
    }
    if (arguments->game == COIN_MOVE && arguments->count != 3)
        return program_error("give the three numbers P K S, not %d" TRY_HELP, arguments->count);
    return true;
}

// Writes the operands as the file that asks the same question, and solves that.
static bool solve_typed(const Arguments *arguments) {
    size_t room = sizeof "1 2147483647";
    for (int i = 0; i < arguments->count; i++)
        room += strlen(arguments->operands[i]) + 1;
    FILE *file = fmemopen(NULL, room, "w+");
    if (file == NULL)
        return program_error("out of memory");
    if (arguments->game != NIM)
        fputs("1", file);
    if (arguments->game == PEBBLES)
        fprintf(file, " %d", arguments->count);
    for (int i = 0; i < arguments->count; i++)
        fprintf(file, " %s", arguments->operands[i]);
    rewind(file);
    return solve(arguments, file, NULL);
}

static bool run(char **argv) {
    if (program_answer_flags(argv, USAGE))
        return true;
    Arguments arguments = {0};
    if (!read_game(argv[1], &arguments.game) || !read_options(argv + 2, &arguments))
        return false;
    const char *first = arguments.count > 0 ? arguments.operands[0] : "-";
    if (arguments.count <= 1 && (arguments.game != NIM || strcmp(first, "-") == 0))
        return solve_file(&arguments, first);
    return (arguments.game == NIM || check_typed_case(&arguments)) && solve_typed(&arguments);
}

int main(int argc, char **argv) {
    (void)argc;
    program_init("nimsolve");
    return program_finish(run(argv) ? STATUS_OK : STATUS_ERROR);
}
