#include "arena/referee/game.h"

#include "nim/move_table.h"

#include <pthread.h>
#include <string.h>

const char *const SEAT_NAMES[SEATS] = {"first", "second"};

const char *const REASON_NAMES[REASONS] = {
    [REASON_LAST_STONE] = "last_stone",
    [REASON_TIMEOUT] = "timeout",
    [REASON_ILLEGAL_MOVE] = "illegal_move",
    [REASON_BAD_OUTPUT] = "bad_output",
    [REASON_CRASH] = "crash",
    [REASON_NO_HANDSHAKE] = "no_handshake",
};

static MoveTable table;

static void fill_table(void) {
    move_table_fill(&table);
}

Move best_move(const Position *position) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_table);
    return move_table_best(&table, position);
}

bool is_blunder(const Position *position, Move move) {
    Position after = *position;
    position_play(&after, move);
    return position_is_won(position) && position_is_won(&after);
}

int game_blunders(const Game *game, int seat) {
    int blunders = 0;
    Position position = game->start;
    for (int i = 0; i < game->ply_count; position_play(&position, game->plies[i++].move))
        blunders += i % SEATS == seat && is_blunder(&position, game->plies[i].move);
    return blunders;
}

void draw_heaps(FILE *file, const Position *position, const Move *move) {
    for (int heap = 0; heap < position->count; heap++) {
        int size = position->heaps[heap];
        int left = move != NULL && move->heap == heap ? size - move->take : size;
        fprintf(file, "  heap %2d %3d |", heap + 1, left);
        for (int stone = 0; stone < size; stone++)
            fprintf(file, "%s%c", stone % 10 == 0 ? " " : "", stone < left ? 'o' : 'x');
        fputc('\n', file);
    }
}

// The length of an escaped text's first line, up to its \n.
static size_t line_length(const char *text) {
    const char *at = text;
    while (*at != '\0' && strncmp(at, "\\n", 2) != 0)
        at += at[0] == '\\' && at[1] != '\0' ? 2 : 1;
    return (size_t)(at - text);
}

static const char *next_line(const char *text) {
    text += line_length(text);
    return *text != '\0' ? text + 2 : text;
}

void forfeit_print(FILE *file, const Forfeit *forfeit) {
    enum { MOST_LINES = 12, WIDEST = 300 };
    if (forfeit->wrote[0] != '\0')
        fprintf(file, "      stdout: \"%s\"\n", forfeit->wrote);
    int count = 0;
    for (const char *line = forfeit->errors; *line != '\0'; line = next_line(line))
        count++;
    if (count == 1 && strlen(forfeit->errors) <= WIDEST) {
        fprintf(file, "      stderr: \"%s\"\n", forfeit->errors);
        return;
    }
    if (count > 0)
        fprintf(file, "      stderr:%s\n", count > MOST_LINES ? " (only the last lines)" : "");
    for (const char *line = forfeit->errors; *line != '\0'; line = next_line(line))
        if (count-- <= MOST_LINES)
            fprintf(file, "        %.*s\n", (int)line_length(line), line);
}
