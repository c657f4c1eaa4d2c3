// nimarena: a local judge for Nim bots.
#include "arena/cli/options.h"
#include "arena/os/interrupt.h"
#include "common/program.h"

static const char USAGE[] =
    "Usage: nimarena match BOT_A BOT_B [OPTION]...\n"
    "       nimarena tournament BOT BOT... [--against BOT]... [OPTION]...\n"
    "       nimarena check BOT [--sample FILE | --transcript FILE] [OPTION]...\n"
    "       nimarena replay FILE [--game N] [--brief | --transcript | --stdin SEAT]\n"
    "       nimarena report FILE [--json | --html OUT]\n"
    "       nimarena --help | --version\n"
    "\n"
    "A local judge for Nim bots. match plays two bots, tournament says which of several\n"
    "to submit, and check finds the first fault in one. check tries a C++ or Python file\n"
    "as a judge has it, alone in an empty folder. From a record, replay shows a game and\n"
    "its blunders, and report shows the summary or the standings.\n"
    "\n"
    "A BOT is a command line, a C, C++ or Python file, or one of @perfect, @textbook,\n"
    "@sloppy:P, @random, @take-one, @endgame:N, @never-empties and @human. A built-in\n"
    "with a suffix, such as @perfect+18ms, waits so long on each move.\n"
    "\n"
    "Options of match and tournament:\n"
    "  --games N          games for each pairing; a start is played from both seats (100)\n"
    "  --against BOT      a tournament's field (@perfect, @sloppy:0.05, @random,\n"
    "                     @take-one, @endgame:20 and @never-empties)\n"
    "  --heaps \"3 1 4\"    one start for every game\n"
    "  --starts SOURCE    random, lost, or a FILE with one start a line (random)\n"
    "  --seed N           decides the starts and the built-ins' moves (a fresh one)\n"
    "  --only N           play and show just game N of that seed\n"
    "  --jobs N           games at once (half the processors)\n"
    "  --time MS          each player's clock for a game (1000)\n"
    "  --lag MS           charge every turn this much extra (0)\n"
    "  --ready-time MS    the time to say OK in; raise it for a debugger (3000)\n"
    "  --record FILE      write each game as a line of JSON\n"
    "  --resume           continue the record\n"
    "  --keep-logs DIR    write each game's traffic and stderr to DIR/game-N.log\n"
    "  --fail-fast        stop at the first forfeit, and exit with 1\n"
    "  --json             print the result as JSON\n"
    "\n"
    "Options of check, where '>' starts the judge's lines in a FILE, and '<' the bot's:\n"
    "  --sample FILE      first compare the judge's sample game with our protocol\n"
    "  --transcript FILE  test only that the bot makes these very moves, where it lies\n"
    "  --time MS, --ready-time MS    as above\n"
    "\n"
    "Options of replay, where a SEAT is first or second:\n"
    "  --game N           the game to show (the first in the file)\n"
    "  --brief            a line a move\n"
    "  --transcript       the exchange, as check reads it\n"
    "  --seat SEAT        whose exchange (the first that is not a built-in)\n"
    "  --stdin SEAT       the exact bytes that a seat was sent\n"
    "\n"
    "Options of report:\n"
    "  --json             print JSON\n"
    "  --html OUT         write one web page, with charts and a board\n"
    "\n"
    "Exit status: 0 on success; 1 if a check fails, --fail-fast meets a forfeit or @human\n"
    "leaves; 2 on an error; 128 plus the signal's number if interrupted.\n";

static int run(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(int argc, char **argv);
    } COMMANDS[] = {
        {"match", play_command},    {"tournament", play_command}, {"check", check_command},
        {"replay", replay_command}, {"report", report_command},
    };
    if (program_answer_flags(argv, USAGE))
        return STATUS_OK;
    for (size_t i = 0; argc > 1 && i < G_N_ELEMENTS(COMMANDS); i++)
        if (strcmp(argv[1], COMMANDS[i].name) == 0)
            return COMMANDS[i].run(argc - 1, argv + 1);
    if (argc > 1)
        program_say("unknown command '%s'; try 'nimarena --help'", argv[1]);
    else
        program_say("give a command, such as match or check; try 'nimarena --help'");
    return STATUS_ERROR;
}

int main(int argc, char **argv) {
    program_init("nimarena");
    return interrupt_status(program_finish(run(argc, argv)));
}
