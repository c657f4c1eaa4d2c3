#include "arena/record/record.h"

#include "common/clock.h"
#include "common/escape.h"

#include <inttypes.h>
#include <string.h>

#define DIFFERS "it was made with other settings "

// Longer than any clock that --time allows, and short enough that sums cannot overflow.
#define LONGEST_NS (10000000 * NS_PER_S)

json_t *record_name(const char *name) {
    json_t *json = json_string(name);
    return json != NULL ? json : json_string(escaped(name).text);
}

json_t *record_heaps(const Position *position) {
    json_t *heaps = json_array();
    for (int heap = 0; heap < position->count; heap++)
        json_array_append_new(heaps, json_integer(position->heaps[heap]));
    return heaps;
}

json_t *record_forfeit(const Forfeit *forfeit) {
    char out[STDOUT_SHOWN], err[ESCAPE_ROOM(STREAM_ROOM)];
    escape_bytes(out, sizeof out, forfeit->out.bytes, forfeit->out.length);
    escape_bytes(err, sizeof err, forfeit->err.bytes, forfeit->err.length);
    // clang-format off
    return json_pack("{ss ss ss so* so*}",
        "cause", forfeit->cause,
        "stdout", out,
        "stderr", err,
        "examined", forfeit->was_examined ? json_true() : NULL,
        "late_ns", forfeit->late_ns > 0 ? json_integer(forfeit->late_ns) : NULL);
    // clang-format on
}

static json_t *encode_moves(const Game *game) {
    json_t *moves = json_array();
    for (const Ply *ply = game->plies; ply < game->plies + game->ply_count; ply++)
        json_array_append_new(moves, json_pack("{si si sI}", "heap", ply->move.heap + 1, "take",
                                               ply->move.take, "ns", (json_int_t)ply->ns));
    return moves;
}

static json_t *encode_names(char *const *names, int count) {
    json_t *list = json_array();
    for (int i = 0; i < count; i++)
        json_array_append_new(list, record_name(names[i]));
    return list;
}

// NULL for a match.
static json_t *encode_tournament(const Plan *plan) {
    if (!plan->is_tournament)
        return NULL;
    return json_pack(
        "{so so}", "bots", encode_names(plan->names, plan->candidates), "field",
        encode_names(plan->names + plan->candidates, plan->bot_count - plan->candidates));
}

char *record_encode(const Plan *plan, const Game *game) {
    int first = plan_bot_in_seat(plan, game->number, SEAT_FIRST);
    int second = plan_bot_in_seat(plan, game->number, SEAT_SECOND);
    // clang-format off
    json_auto_t *json = json_pack("{si sI so so so so ss ss so* s[II] s[II] s{sI ss sI sI} so* si s[ss] so*}",
        "version", RECORD_VERSION,
        "game", (json_int_t)game->number,
        "heaps", record_heaps(&game->start),
        "first", record_name(plan->names[first]),
        "second", record_name(plan->names[second]),
        "moves", encode_moves(game),
        "winner", SEAT_NAMES[game->winner],
        "reason", REASON_NAMES[game->reason],
        "forfeit", game->reason != REASON_LAST_STONE ? record_forfeit(&game->forfeit) : NULL,
        "clock_ns", (json_int_t)game->clock_ns[SEAT_FIRST], (json_int_t)game->clock_ns[SEAT_SECOND],
        "startup_ns", (json_int_t)game->startup_ns[SEAT_FIRST], (json_int_t)game->startup_ns[SEAT_SECOND],
        "settings",
            "seed", (json_int_t)plan->settings.seed,
            "starts", plan->starts.label,
            "time_ms", (json_int_t)plan->settings.time_ms,
            "lag_ms", (json_int_t)plan->settings.lag_ms,
        "games_planned", plan->only == 0 ? json_integer(plan->games) : NULL,
        "jobs", plan->jobs,
        "fingerprints", plan->bots[first]->fingerprint, plan->bots[second]->fingerprint,
        "tournament", encode_tournament(plan));
    // clang-format on
    return json_dumps(json, JSON_COMPACT);
}

// The member if it is an integer from 0 to max.
static int64_t integer_or(const json_t *json, int64_t max, int64_t otherwise) {
    json_int_t value = json_is_integer(json) ? json_integer_value(json) : -1;
    return value >= 0 && value <= max ? value : otherwise;
}

// -1 if the name is not among them.
static int index_of(const char *name, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (strcmp(name, names[i]) == 0)
            return i;
    return -1;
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
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *ply = json_array_get(moves, i);
        Move move = {(int)integer_or(json_object_get(ply, "heap"), MAX_HEAPS, -1) - 1,
                     (int)integer_or(json_object_get(ply, "take"), MAX_STONES, -1)};
        int64_t ns = integer_or(json_object_get(ply, "ns"), LONGEST_NS, -1);
        if (!position_allows(game_position(game), move) || ns < 0)
            return "a move is malformed or illegal";
        game_add_ply(game, move, ns);
    }
    bool played_out = game_position(game)->stones == 0;
    if (played_out != (game->reason == REASON_LAST_STONE) ||
        (played_out && game->winner != (game->ply_count - 1) % SEATS))
        return "the result does not follow from the moves";
    return NULL;
}

// Undoes escape_bytes. A backslash that begins none of its escapes stands for itself.
static void decode_stream(const char *text, Stream *stream) {
    static const char NAMES[] = "nrt\\", NAMED[] = "\n\r\t\\";
    while (*text != '\0' && stream->length < STREAM_ROOM) {
        char byte = *text++;
        const char *name = *text != '\0' ? strchr(NAMES, *text) : NULL;
        if (byte == '\\' && name != NULL) {
            byte = NAMED[name - NAMES];
            text++;
        } else if (byte == '\\' && text[0] == 'x' && g_ascii_isxdigit(text[1]) &&
                   g_ascii_isxdigit(text[2])) {
            byte = (char)(16 * g_ascii_xdigit_value(text[1]) + g_ascii_xdigit_value(text[2]));
            text += strlen("xFF");
        }
        stream->bytes[stream->length++] = byte;
    }
}

// These are optional, so what is missing or malformed reads as nothing.
static void decode_extras(const json_t *json, RecordLine *line) {
    Game *game = &line->game;
    for (size_t seat = 0; seat < SEATS; seat++) {
        game->clock_ns[seat] =
            integer_or(json_array_get(json_object_get(json, "clock_ns"), seat), LONGEST_NS, 0);
        game->startup_ns[seat] =
            integer_or(json_array_get(json_object_get(json, "startup_ns"), seat), LONGEST_NS, 0);
    }
    const json_t *settings = json_object_get(json, "settings");
    line->settings = (GameSettings){
        .seed = (uint64_t)integer_or(json_object_get(settings, "seed"), INT64_MAX, 0),
        .time_ms = integer_or(json_object_get(settings, "time_ms"), INT32_MAX, JUDGE_GAME_MS),
        .lag_ms = integer_or(json_object_get(settings, "lag_ms"), INT32_MAX, 0),
    };
    line->games_planned = integer_or(json_object_get(json, "games_planned"), MAX_GAMES, 0);
    line->jobs = (int)integer_or(json_object_get(json, "jobs"), MAX_JOBS, 0);
    const char *cause = "", *out = "", *err = "";
    json_t *forfeit = json_object_get(json, "forfeit");
    game->forfeit.was_examined = json_is_true(json_object_get(forfeit, "examined"));
    game->forfeit.late_ns = integer_or(json_object_get(forfeit, "late_ns"), LONGEST_NS, 0);
    json_unpack(forfeit, "{s?s s?s s?s}", "cause", &cause, "stdout", &out, "stderr", &err);
    escape_text(game->forfeit.cause, sizeof game->forfeit.cause, cause);
    decode_stream(out, &game->forfeit.out);
    decode_stream(err, &game->forfeit.err);
}

static bool decode(TextFile *text, RecordLine *line) {
    int64_t version = integer_or(json_object_get(line->json, "version"), INT64_MAX, -1);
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
    decode_extras(line->json, line);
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
    text->may_be_torn = true;
    while (text_file_next_line(text)) {
        if (*g_strchomp(text->line->str) == '\0')
            continue;
        line->end = text->offset + (int64_t)strlen(text->line->str);
        json_error_t error;
        json_decref(line->json);
        line->json = json_loads(text->line->str, JSON_REJECT_DUPLICATES, &error);
        if (line->json != NULL)
            return decode(text, line);
        line->torn = is_torn(text);
        return !line->torn && text_file_error(text, "not JSON Lines: %s", error.text);
    }
    return false;
}

void record_line_destroy(RecordLine *line) {
    json_decref(line->json);
}

static const char *starts_label(const RecordLine *line) {
    const char *label =
        json_string_value(json_object_get(json_object_get(line->json, "settings"), "starts"));
    return label != NULL ? label : "";
}

static bool decode_names(const json_t *list, Plan *plan) {
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (plan->bot_count == MAX_BOTS || !json_is_string(json_array_get(list, i)))
            return false;
        plan->names[plan->bot_count++] = g_strdup(json_string_value(json_array_get(list, i)));
    }
    return true;
}

bool record_read_plan(const RecordLine *line, Plan *plan) {
    plan->settings = line->settings;
    starts_from_label(&plan->starts, starts_label(line));
    const json_t *tournament = json_object_get(line->json, "tournament");
    plan->is_tournament = tournament != NULL;
    if (plan->is_tournament) {
        plan->candidates = (int)MIN(json_array_size(json_object_get(tournament, "bots")), MAX_BOTS);
        return plan->candidates >= 2 && decode_names(json_object_get(tournament, "bots"), plan) &&
               decode_names(json_object_get(tournament, "field"), plan);
    }
    plan->bot_count = plan->candidates = SEATS;
    for (int seat = 0; seat < SEATS; seat++)
        plan->names[plan_bot_in_seat(plan, line->game.number, seat)] = g_strdup(line->names[seat]);
    return true;
}

static bool has_bots_of(const RecordLine *line, const Plan *plan) {
    json_auto_t *tournament = encode_tournament(plan);
    const json_t *recorded = json_object_get(line->json, "tournament");
    bool same = tournament == recorded || json_equal(tournament, recorded); // or both are NULL
    for (int seat = 0; seat < SEATS; seat++) {
        json_auto_t *name =
            record_name(plan->names[plan_bot_in_seat(plan, line->game.number, seat)]);
        same &= g_strcmp0(json_string_value(name), line->names[seat]) == 0;
    }
    return same;
}

// Lists the line's bots as they would be typed.
static bool refuse_bots(TextFile *text, const RecordLine *line) {
    g_auto(Plan) recorded = {0};
    record_read_plan(line, &recorded);
    g_autoptr(GString) typed = g_string_new(recorded.is_tournament ? "tournament" : "match");
    for (int bot = 0; bot < recorded.bot_count; bot++) {
        g_autofree char *name = g_shell_quote(recorded.names[bot]);
        g_string_append_printf(typed, bot < recorded.candidates ? " %s" : " --against %s", name);
    }
    return text_file_error(text, DIFFERS "(bots): %s", typed->str);
}

bool record_check(TextFile *text, const RecordLine *line, const Plan *plan) {
    const GameSettings *then = &line->settings;
    if (then->seed != plan->settings.seed)
        return text_file_error(text, DIFFERS "(seed): %" PRIu64, then->seed);
    if (strcmp(starts_label(line), plan->starts.label) != 0)
        return text_file_error(text, DIFFERS "(starts)");
    if (then->time_ms != plan->settings.time_ms)
        return text_file_error(text, DIFFERS "(time_ms): %" PRId64, then->time_ms);
    if (then->lag_ms != plan->settings.lag_ms)
        return text_file_error(text, DIFFERS "(lag_ms): %" PRId64, then->lag_ms);
    if (!has_bots_of(line, plan))
        return refuse_bots(text, line);
    if (plan->bots[0] == NULL)
        return true; // the plan is the record's own, which lacks a list's starts and the bots'
                     // files
    Position start =
        starts_for_game(&plan->starts, plan->settings.seed, plan_round(plan, line->game.number));
    if (memcmp(&start, &line->game.start, sizeof start) != 0)
        return text_file_error(text, DIFFERS "(heaps)");
    for (int seat = 0; seat < SEATS; seat++) {
        int bot = plan_bot_in_seat(plan, line->game.number, seat);
        const char *old = json_string_value(
            json_array_get(json_object_get(line->json, "fingerprints"), (size_t)seat));
        if (old != NULL && *old != '\0' && strcmp(old, plan->bots[bot]->fingerprint) != 0)
            return text_file_error(text,
                                   "cannot resume: '%s' has changed since it played this game; "
                                   "restore it, or name another record",
                                   plan->names[bot]);
    }
    return true;
}
