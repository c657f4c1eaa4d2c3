#include "arena/cli/options.h"

#include "arena/record/record.h"
#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>

static void print_ply(const Position *position, int index, const Ply *ply) {
    printf("\n%d. %s takes %d from heap %d (%.3f ms)\n", index + 1, SEAT_NAMES[index % SEATS],
           ply->move.take, ply->move.heap + 1, (double)ply->ns / NS_PER_MS);
    draw_heaps(stdout, position, &ply->move);
    if (is_blunder(position, ply->move)) {
        Move best = best_move(position);
        printf("  Blunder: taking %d from heap %d would have won.\n", best.take, best.heap + 1);
    }
}

static void print_game(const RecordLine *line) {
    const Game *game = &line->game;
    char name[1024];
    printf("Game %" PRId64 "\n", game->number);
    for (int seat = 0; seat < SEATS; seat++)
        printf("  %-6s %s\n", SEAT_NAMES[seat], escape_text(name, sizeof name, line->names[seat]));

    Position position = game->start;
    printf("\nThe start is %s for the first player.\n",
           position_is_won(&position) ? "won" : "lost");
    draw_heaps(stdout, &position, NULL);
    for (int i = 0; i < game->ply_count; i++) {
        print_ply(&position, i, &game->plies[i]);
        position_play(&position, game->plies[i].move);
    }

    printf("\nThe %s player wins: %s", SEAT_NAMES[game->winner], REASON_NAMES[game->reason]);
    printf(game->forfeit.cause[0] != '\0' ? " (%s)\n" : "\n", game->forfeit.cause);
    forfeit_print(stdout, &game->forfeit);
}

// Prints the wanted game, or with none wanted the first in the file.
static bool replay(TextFile *text, int64_t wanted) {
    RecordLine line = {0};
    bool found = false;
    while (!found && record_next(text, &line))
        found = wanted == 0 || line.game.number == wanted;
    if (found)
        print_game(&line);
    else if (line.torn)
        text_file_error(text, "the record ends in a torn line, before that game");
    else if (!text->failed && wanted == 0)
        program_say("%s holds no game", text->name);
    else if (!text->failed)
        program_say("%s holds no game %" PRId64, text->name, wanted);
    record_line_destroy(&line);
    return found;
}

int replay_command(int argc, char **argv) {
    int64_t wanted = 0;
    const Option options[] = {{"game", .number = &wanted, .min = 1, .max = INT64_MAX}, {0}};
    const char *path;
    if (!options_parse(argc, argv, options, &path, 1, "one record"))
        return STATUS_ERROR;
    TextFile text;
    bool shown = text_file_open(&text, path) && replay(&text, wanted);
    text_file_close(&text);
    return shown ? STATUS_OK : STATUS_ERROR;
}
