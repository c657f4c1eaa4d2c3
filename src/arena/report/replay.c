#include "arena/report/replay.h"

#include "arena/referee/draw.h"
#include "arena/referee/grade.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/escape.h"
#include "common/protocol.h"

#include <inttypes.h>
#include <string.h>

// What a seat had left once so many plies were played.
static int64_t clock_left_ns(const Replay *replay, int seat, int plies) {
    int64_t left_ns = replay->time_ms * NS_PER_MS;
    for (int i = seat; i < plies; i += SEATS)
        left_ns -= replay->game->plies[i].ns;
    return left_ns;
}

static void print_ply(const Replay *replay, const Position *position, int index, bool brief) {
    const Ply *ply = &replay->game->plies[index];
    printf("%s%d. %s takes %d from heap %d (%.3f ms)", brief ? "" : "\n", index + 1,
           SEAT_NAMES[index % SEATS], ply->move.take, ply->move.heap + 1,
           (double)ply->ns / NS_PER_MS);
    double left_ms[SEATS];
    for (int seat = 0; seat < SEATS; seat++)
        left_ms[seat] = (double)clock_left_ns(replay, seat, index + 1) / NS_PER_MS;
    if (brief) {
        Position after = *position;
        position_play(&after, ply->move);
        char heaps[WIRE_ROOM];
        printf(", leaving %s; %.3f ms left.", wire_heaps(heaps, &after), left_ms[index % SEATS]);
    } else {
        putchar('\n');
        draw_heaps(stdout, position, &ply->move);
    }
    if (is_blunder(position, ply->move)) {
        Move best = best_move(position);
        printf("  Blunder: taking %d from heap %d would have won.%s", best.take, best.heap + 1,
               brief ? "" : "\n");
    }
    if (!brief)
        printf("  Clocks left: first %.3f ms, second %.3f ms", left_ms[SEAT_FIRST],
               left_ms[SEAT_SECOND]);
    putchar('\n');
}

void replay_print(const Replay *replay, bool brief) {
    const Game *game = replay->game;
    printf("Game %" PRId64 "\n", game->number);
    for (int seat = 0; seat < SEATS; seat++)
        printf("  %-6s %s\n", SEAT_NAMES[seat], escaped(replay->names[seat]).text);

    Position position = game->start;
    const char *verdict = position_is_won(&position) ? "won" : "lost";
    char heaps[WIRE_ROOM];
    if (brief) {
        printf("\nThe start, %s, is %s for the first player.\n", wire_heaps(heaps, &position),
               verdict);
    } else {
        printf("\nThe start is %s for the first player.\n", verdict);
        draw_heaps(stdout, &position, NULL);
    }
    for (int i = 0; i < game->ply_count; i++) {
        print_ply(replay, &position, i, brief);
        position_play(&position, game->plies[i].move);
    }

    printf("\nThe %s player wins: %s", SEAT_NAMES[game->winner], REASON_NAMES[game->reason]);
    printf(game->forfeit.cause[0] != '\0' ? " (%s)\n" : "\n", game->forfeit.cause);
    draw_streams(stdout, &game->forfeit);
}

// Without marks, only the judge's lines are printed.
static void print_lines(bool marked, char mark, const char *lines) {
    for (const char *end; (marked || mark == '>') && (end = strchr(lines, '\n')); lines = end + 1) {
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

    bool forfeited = game_forfeited_by(game, seat);
    bool never_greeted =
        game->ply_count == 0 && game->startup_ns[seat] == 0 && replay->names[seat][0] != '@';
    if (never_greeted)
        return;
    print_lines(marked, '<', REPLY_READY "\n");

    // Only a turn that was asked for is charged, so a forfeited one shows in the clock.
    int64_t used_ns = replay->time_ms * NS_PER_MS - clock_left_ns(replay, seat, game->ply_count);
    int turns = game->ply_count + (forfeited && game->clock_ns[seat] > used_ns);
    for (int i = seat; i < turns; i += SEATS) {
        wire_turn(text, i > 0 ? &game->plies[i - 1].move : NULL, clock_left_ns(replay, seat, i),
                  clock_left_ns(replay, !seat, i));
        print_lines(marked, '>', text);
        if (i < game->ply_count) {
            Move move = game->plies[i].move;
            snprintf(text, sizeof text, REPLY_MOVE "%d %d\n", move.heap + 1, move.take);
            print_lines(marked, '<', text);
        }
    }
    if (!forfeited)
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
