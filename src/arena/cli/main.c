// nimarena: a local judge for Nim bots.
#include "arena/cli/options.h"
#include "arena/os/interrupt.h"
#include "common/program.h"

#include <string.h>

static const char USAGE[] =
    "Usage: nimarena match BOT_A BOT_B [OPTION]...\n"
    "       nimarena check BOT [--transcript FILE]\n"
    "       nimarena replay FILE [--game N]\n"
    "       nimarena --help | --version\n"
    "\n"
    "A local judge for Nim bots. match plays games, check tests one bot against the\n"
    "protocol, and replay draws a recorded game and marks its blunders.\n"
    "\n"
    "A BOT is a command line, a .cpp file, a .py file, or one of @perfect, @textbook,\n"
    "@sloppy:P (a random move with probability P), @random and @human.\n"
    "\n"
    "Options of match:\n"
    "  --games N          games to play; each start is played from both seats (100)\n"
    "  --heaps \"3 1 4\"    one start for every game\n"
    "  --starts SOURCE    random, lost, or a FILE with one start a line (random)\n"
    "  --seed N           decides the starts and the built-ins' moves (a fresh one)\n"
    "  --jobs N           games at once (half the processors)\n"
    "  --time MS          each player's clock for a game (1000)\n"
    "  --lag MS           charge every turn this much extra (0)\n"
    "  --record FILE      write each game as a line of JSON\n"
    "  --resume           continue the record\n"
    "  --json             print the summary as JSON\n"
    "\n"
    "Options of check and replay:\n"
    "  --transcript FILE  play a sample game: '> ' starts the judge's lines, '< ' the bot's\n"
    "  --game N           the game to draw (the first in the file)\n"
    "\n"
    "Exit status: 0 on success, 1 if a check fails or @human leaves, 2 on an error,\n"
    "128 plus the signal's number if interrupted.\n";

static int run(int argc, char **argv) {
    if (program_answer_flags(argv, USAGE))
        return STATUS_OK;
    const char *command = argc > 1 ? argv[1] : "";
    if (strcmp(command, "match") == 0)
        return match_command(argc - 1, argv + 1);
    if (strcmp(command, "check") == 0)
        return check_command(argc - 1, argv + 1);
    if (strcmp(command, "replay") == 0)
        return replay_command(argc - 1, argv + 1);
    if (argc > 1)
        program_say("unknown command '%s'; try 'nimarena --help'", command);
    else
        program_say("give a command: match, check or replay; try 'nimarena --help'");
    return STATUS_ERROR;
}

int main(int argc, char **argv) {
    program_start("nimarena");
    return interrupt_status(program_finish(run(argc, argv)));
}
