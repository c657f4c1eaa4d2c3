#include "arena/record/record.h"

#include "common/clock.h"
#include "common/escape.h"

#include <string.h>

// Longer than any clock that --time allows, and short enough that sums cannot overflow.
#define LONGEST_NS (10000000 * NS_PER_S)

json_t *record_name(const char *name) {
    char escaped[4096];
    json_t *json = json_string(name);
    return json != NULL ? json : json_string(escape_text(escaped, sizeof escaped, name));
}

static json_t *encode_heaps(const Position *position) {
    json_t *heaps = json_array();
    for (int heap = 0; heap < position->count; heap++)
        json_array_append_new(heaps, json_integer(position->heaps[heap]));
    return heaps;
}

json_t *record_forfeit(const Forfeit *forfeit) {
    return json_pack("{ss ss ss}", "cause", forfeit->cause, "stdout", forfeit->wrote, "stderr",
                     forfeit->errors);
}

static json_t *encode_moves(const Game *game) {
    json_t *moves = json_array();
    for (const Ply *ply = game->plies; ply < game->plies + game->ply_count; ply++)
        json_array_append_new(moves, json_pack("{si si sI}", "heap", ply->move.heap + 1, "take",
                                               ply->move.take, "ns", (json_int_t)ply->ns));
    return moves;
}

static json_t *encode_by_seat(const int64_t ns[SEATS]) {
    return json_pack("[II]", (json_int_t)ns[SEAT_FIRST], (json_int_t)ns[SEAT_SECOND]);
}

char *record_encode(const Game *game, const char *const names[SEATS], json_t *settings) {
    bool forfeited = game->reason != REASON_LAST_STONE;
    // clang-format off
    json_t *json = json_pack("{si sI so so so so ss ss so* so so sO}",
        "version", RECORD_VERSION,
        "game", (json_int_t)game->number,
        "heaps", encode_heaps(&game->start),
        "first", record_name(names[SEAT_FIRST]),
        "second", record_name(names[SEAT_SECOND]),
        "moves", encode_moves(game),
        "winner", SEAT_NAMES[game->winner],
        "reason", REASON_NAMES[game->reason],
        "forfeit", forfeited ? record_forfeit(&game->forfeit) : NULL,
        "clock_ns", encode_by_seat(game->clock_ns),
        "startup_ns", encode_by_seat(game->startup_ns),
        "settings", settings);
    // clang-format on
    char *line = json_dumps(json, JSON_COMPACT);
    json_decref(json);
    return line;
}

// The member if it is an integer from 0 to max; else -1.
static int64_t integer_within(const json_t *json, int64_t max) {
    json_int_t value = json_is_integer(json) ? json_integer_value(json) : -1;
    return value >= 0 && value <= max ? value : -1;
}

static int index_of(const char *name, const char *const *names, int count) {
    while (--count >= 0 && strcmp(name, names[count]) != 0) {
    }
    return count;
}

static const char *decode_start(const json_t *heaps, Position *start) {
    for (size_t i = 0; i < json_array_size(heaps); i++) {
        const char *cause = position_add_heap(start, json_integer_value(json_array_get(heaps, i)));
        if (cause != NULL)
            return cause;
    }
    return start->count > 0 ? NULL : "\"heaps\" is not a list of heaps";
}

static const char *decode_moves(const json_t *moves, Game *game) {
    if (!json_is_array(moves))
        return "\"moves\" is not a list";
    Position position = game->start;
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *move = json_array_get(moves, i);
        Ply ply = {{(int)integer_within(json_object_get(move, "heap"), MAX_HEAPS) - 1,
                    (int)integer_within(json_object_get(move, "take"), MAX_STONES)},
                   integer_within(json_object_get(move, "ns"), LONGEST_NS)};
        if (!position_allows(&position, ply.move) || ply.ns < 0)
            return "a move is malformed or illegal";
        position_play(&position, ply.move);
        game->plies[game->ply_count++] = ply;
    }
    bool played_out = position.stones == 0;
    if (played_out != (game->reason == REASON_LAST_STONE) ||
        (played_out && game->winner != (game->ply_count - 1) % SEATS))
        return "the result does not follow from the moves";
    return NULL;
}

// These are optional, so what is missing or malformed reads as nothing.
static void decode_extras(const json_t *json, Game *game) {
    for (size_t seat = 0; seat < SEATS; seat++) {
        int64_t clock_ns =
            integer_within(json_array_get(json_object_get(json, "clock_ns"), seat), LONGEST_NS);
        int64_t startup_ns =
            integer_within(json_array_get(json_object_get(json, "startup_ns"), seat), LONGEST_NS);
        game->clock_ns[seat] = clock_ns > 0 ? clock_ns : 0;
        game->startup_ns[seat] = startup_ns > 0 ? startup_ns : 0;
    }
    const char *cause = "", *wrote = "", *errors = "";
    json_unpack(json_object_get(json, "forfeit"), "{s?s s?s s?s}", "cause", &cause, "stdout",
                &wrote, "stderr", &errors);
    escape_text(game->forfeit.cause, sizeof game->forfeit.cause, cause);
    escape_text(game->forfeit.wrote, sizeof game->forfeit.wrote, wrote);
    escape_text(game->forfeit.errors, sizeof game->forfeit.errors, errors);
}

static bool decode(TextFile *text, RecordLine *line) {
    int64_t version = integer_within(json_object_get(line->json, "version"), INT64_MAX);
    if (version != RECORD_VERSION)
        return text_file_error(text, version > RECORD_VERSION
                                         ? "this record's version needs a newer nimarena"
                                         : "not a game record: it has no valid \"version\"");
    json_int_t number;
    json_t *heaps, *moves;
    const char *winner, *reason;
    json_error_t error;
    if (json_unpack_ex(line->json, &error, 0, "{sI so ss ss so ss ss}", "game", &number, "heaps",
                       &heaps, "first", &line->names[SEAT_FIRST], "second",
                       &line->names[SEAT_SECOND], "moves", &moves, "winner", &winner, "reason",
                       &reason) != 0)
        return text_file_error(text, "not a game record: %s", error.text);

    int seat = index_of(winner, SEAT_NAMES, SEATS), why = index_of(reason, REASON_NAMES, REASONS);
    if (number < 1 || seat < 0 || why < 0)
        return text_file_error(text, "\"game\", \"winner\" or \"reason\" has an unknown value");
    line->game = (Game){.number = number, .winner = seat, .reason = (Reason)why};
    line->settings = json_object_get(line->json, "settings");
    decode_extras(line->json, &line->game);
    const char *cause = decode_start(heaps, &line->game.start);
    if (cause == NULL)
        cause = decode_moves(moves, &line->game);
    return cause == NULL || text_file_error(text, "%s", cause);
}

// Only the beginning of one of our own lines counts, since --resume will cut it off.
static bool is_torn(const TextFile *text) {
    static const char BEGINNING[] = "{\"version\":";
    size_t length = strnlen(text->line->str, strlen(BEGINNING));
    return !text->terminated && strncmp(text->line->str, BEGINNING, length) == 0;
}

bool record_next(TextFile *text, RecordLine *line) {
    while (text_file_next_line(text)) {
        if (*g_strstrip(text->line->str) == '\0')
            continue;
        json_error_t error;
        json_decref(line->json);
        line->json = json_loads(text->line->str, JSON_REJECT_DUPLICATES, &error);
        if (line->json != NULL)
            return decode(text, line);
        line->torn = is_torn(text);
        char cause[sizeof error.text];
        return line->torn ? false
                          : text_file_error(text, "not JSON Lines: %s",
                                            escape_text(cause, sizeof cause, error.text));
    }
    return false;
}

void record_line_destroy(RecordLine *line) {
    json_decref(line->json);
}
