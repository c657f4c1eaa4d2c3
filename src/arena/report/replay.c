#include "arena/report/replay.h"

#include "arena/referee/built_in.h"
#include "arena/referee/draw.h"
#include "arena/referee/wire.h"
#include "arena/report/figures.h"
#include "common/clock.h"
#include "common/escape.h"
#include "common/protocol.h"

#include <inttypes.h>
#include <string.h>

int64_t clock_left_ns(const Game *game, int64_t time_ms, int seat, int plies) {
    int64_t left_ns = time_ms * NS_PER_MS;
    for (int i = seat; i < plies; i += SEATS)
        left_ns -= game->plies[i].ns;
    return left_ns;
}

static Figure clock_after(const Replay *replay, int seat, int index) {
    return figure_ms(clock_left_ns(replay->game, replay->time_ms, seat, index + 1));
}

static void print_ply(const Replay *replay, int index, bool brief) {
    const Ply *ply = &replay->game->plies[index];
    printf("%s%d. %s takes %d from heap %d (%s)", brief ? "" : "\n", index + 1,
           SEAT_NAMES[index % SEATS], ply->move.take, ply->move.heap + 1, figure_ms(ply->ns).text);
    char blunder[80] = "", heaps[WIRE_ROOM];
    Move best = best_move(&ply->before);
    if (is_blunder(ply))
        snprintf(blunder, sizeof blunder, "  Blunder: taking %d from heap %d would have won.%s",
                 best.take, best.heap + 1, brief ? "" : "\n");
    if (brief) {
        printf(", leaving %s; %s left.%s\n", wire_heaps(heaps, &ply->after),
               clock_after(replay, index % SEATS, index).text, blunder);
        return;
    }
    putchar('\n');
    draw_heaps(stdout, &ply->before, &ply->move);
    printf("%s  Clocks left: first %s, second %s\n", blunder,
           clock_after(replay, SEAT_FIRST, index).text,
           clock_after(replay, SEAT_SECOND, index).text);
}

void replay_print(const Replay *replay, bool brief) {
    const Game *game = replay->game;
    printf("Game %" PRId64 "\n", game->number);
    for (int seat = 0; seat < SEATS; seat++)
        printf("  %-6s %s\n", SEAT_NAMES[seat], escaped(replay->names[seat]).text);

    const char *verdict = position_is_won(&game->start) ? "won" : "lost";
    char heaps[WIRE_ROOM];
    if (brief) {
        printf("\nThe start, %s, is %s for the first player.\n", wire_heaps(heaps, &game->start),
               verdict);
    } else {
        printf("\nThe start is %s for the first player.\n", verdict);
        draw_heaps(stdout, &game->start, NULL);
    }
    for (int i = 0; i < game->ply_count; i++)
        print_ply(replay, i, brief);

    printf("\nThe %s player wins: %s", SEAT_NAMES[game->winner], REASON_NAMES[game->reason]);
    if (game->forfeit.cause[0] != '\0')
        printf(" (%s)", game->forfeit.cause);
    putchar('\n');
    draw_streams(stdout, &game->forfeit, true);
}

// Without marks, only the judge's lines are printed.
static void print_lines(bool marked, char mark, const char *lines) {
    if (!marked && mark != '>')
        return;
    for (const char *end; (end = strchr(lines, '\n')); lines = end + 1) {
        if (marked)
            printf("%c ", mark);
        fwrite(lines, 1, (size_t)(end + 1 - lines), stdout);
    }
}

// A record holds no traffic, but the referee's side follows from the moves and their times.
static void print_exchange(const Replay *replay, int seat, bool marked) {
    const Game *game = replay->game;
    char text[WIRE_ROOM];
    wire_opening(text, &game->start, seat == SEAT_FIRST);
    print_lines(marked, '>', text);

    bool never_greeted =
        game->ply_count == 0 && game->startup_ns[seat] == 0 && replay->names[seat][0] != '@';
    if (never_greeted)
        return;
    print_lines(marked, '<', REPLY_READY "\n");

    int turns = game->ply_count;
    if (forfeited_turn_ns(game, seat) > 0) // only a turn that was asked for is charged
        turns++;
    for (int i = seat; i < turns; i += SEATS) {
        wire_turn(text, i > 0 ? &game->plies[i - 1].move : NULL,
                  clock_left_ns(game, replay->time_ms, seat, i),
                  clock_left_ns(game, replay->time_ms, !seat, i));
        print_lines(marked, '>', text);
        if (i < game->ply_count) {
            Move move = game->plies[i].move;
            snprintf(text, sizeof text, REPLY_MOVE "%d %d\n", move.heap + 1, move.take);
            print_lines(marked, '<', text);
        }
    }
    if (!game_forfeited_by(game, seat))
        print_lines(marked, '>', WORD_FINISH "\n");
}

void replay_print_transcript(const Replay *replay, int seat) {
    const Game *game = replay->game;
    printf("# Game %" PRId64 ", as the %s player saw it: %s\n", game->number, SEAT_NAMES[seat],
           escaped(replay->names[seat]).text);
    print_exchange(replay, seat, true);
    if (game_forfeited_by(game, seat))
        printf("# It forfeited by %s: %s\n", REASON_NAMES[game->reason], game->forfeit.cause);
}

void replay_print_stdin(const Replay *replay, int seat) {
    print_exchange(replay, seat, false);
}
