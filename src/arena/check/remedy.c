#include "arena/check/remedy.h"

#include "arena/referee/wire.h"

#include <inttypes.h>
#include <string.h>

#define MOVE_FORM "\"" REPLY_MOVE "heap take\""

static void print_history_of_heap(const Trial *trial, int heap) {
    const Game *game = &trial->game;
    int taken[SEATS] = {0};
    for (int i = 0; i < game->ply_count; i++)
        if (game->plies[i].move.heap == heap)
            taken[i % SEATS] += game->plies[i].move.take;
    printf("Heap %d began with %d, of which your bot took %d and its opponent %d.\n", heap + 1,
           game->start.heaps[heap], taken[trial->seat], taken[!trial->seat]);
    if (game_position(game)->heaps[heap] == 0)
        puts("So it is empty, and a move must name a heap that still has stones.");
    puts("The heaps are sent only once, so subtract both players' moves. "
         "Heaps are counted from 1.");
}

static void print_for_illegal_move(const Trial *trial) {
    const Game *game = &trial->game;
    g_autofree char *line = g_strndup(game->forfeit.out.bytes, game->forfeit.out.length);
    Move move = {0};
    wire_read_move(line, strcspn(line, "\r\n"), &move);
    if (position_allows(&game->start, move)) {
        print_history_of_heap(trial, move.heap);
    } else if (move.take < 1) {
        printf("A move takes at least one stone%s, and this one takes %d.\n",
               position_is_won(game_position(game)) ? "" : ", even where no move wins", move.take);
    } else {
        puts("A move is " MOVE_FORM
             ": first the heap, counted from 1, and then the stones to take.");
        if (position_allows(game_position(game), (Move){move.take - 1, move.heap + 1}))
            puts("With its two numbers swapped, this one would be legal.");
    }
}

static void print_for_crash(const Forfeit *forfeit) {
    if (g_str_has_prefix(forfeit->cause, "killed"))
        puts("To find the line in C++, build it with g++ -g -fsanitize=address,undefined, and "
             "check that program.");
    else
        printf("A bot must keep running until it reads " WORD_FINISH ".%s\n",
               forfeit->err.length > 0 ? " Start from the end of its stderr, above." : "");
}

void remedy_print(const Trial *trial, const GameSettings *limits) {
    const Forfeit *forfeit = &trial->game.forfeit;
    Reason reason = trial->game.reason;
    if (forfeit->finding == FOUND_AWAITING_INPUT)
        puts("End each reply with a newline, and flush it: cout << endl, fflush(stdout) or "
             "print(..., flush=True).\n"
             "If your bot already flushes, it reads more than was sent, as scanf does if its "
             "format ends in \\n.");
    else if (trial->probe != NULL)
        puts(trial->probe->rule);
    else if (forfeit->finding == FOUND_WORKING)
        puts("Look for a loop that never ends, or a search that is too large for this position.");
    else if (reason == REASON_ILLEGAL_MOVE)
        print_for_illegal_move(trial);
    else if (reason == REASON_CRASH)
        print_for_crash(forfeit);
    else if (reason == REASON_TIMEOUT)
        printf("A bot has %" PRId64
               " ms for all its turns in a game. What it does before it says " REPLY_READY
               " is not charged.\n",
               limits->time_ms);
    else if (forfeit->was_examined)
        printf("A bot has %" PRId64 " ms from its start to say " REPLY_READY ", so do less before "
               "that.\n",
               limits->ready_ms);
    else
        puts("Write nothing to stdout but \"" REPLY_READY "\" and " MOVE_FORM
             ", with no prompt and no extra space.\nAnything else goes to stderr.");
}
