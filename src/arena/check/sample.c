// The judge's sample game, read as a game of our protocol. Any legal moves and any clocks will do.
// A sample follows this grammar, and may stop anywhere after the bot's first move:
//
//   game       = count sizes READY OK turn... FINISH      the two kinds of turn alternate
//   own turn   = TURN move
//   other turn = OPP (REMOVE | PASS)
//
// The arena never tells the game's last move, but a judge may, so either will do.
#include "arena/check/script.h"

#include "arena/referee/forfeit.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/escape.h"
#include "common/number.h"
#include "common/protocol.h"

#include <inttypes.h>

typedef struct {
    const ScriptStep *next;
    const ScriptStep *line; // the last that was looked at
    int numbers[MAX_HEAPS]; // of that line
    Position position;
    bool has_own_move;
    Forfeit *forfeit;
} Reader;

static bool is_past_the_end(const Reader *reader) {
    return reader->line->text == NULL;
}

// With one space between its words, for the caller to free.
static char *words_of(const ScriptStep *line) {
    g_auto(GStrv) words = g_regex_split_simple("[ \\t]+", line->text, G_REGEX_RAW, 0);
    return g_strchomp(g_strjoinv(" ", words));
}

// Steps past the next line if it is this beginning and then so many numbers.
static bool take(Reader *reader, StepKind kind, const char *beginning, guint count) {
    reader->line = reader->next;
    if (reader->line->kind != kind)
        return false;
    g_autofree char *words = words_of(reader->line);
    if (!g_str_has_prefix(words, beginning))
        return false;
    g_auto(GStrv) fields = g_strsplit(words + strlen(beginning), " ", -1);
    if (g_strv_length(fields) != count)
        return false;
    for (guint i = 0; i < count; i++) {
        uint64_t number;
        if (!number_parse(fields[i], strlen(fields[i]), INT32_MAX, &number))
            return false;
        reader->numbers[i] = (int)number;
    }
    reader->next++;
    return true;
}

// Blames the last line that was looked at, and returns false.
PRINTF_LIKE(2) static bool differs(Reader *reader, const char *format, ...) {
    if (is_past_the_end(reader))
        return false;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *usual = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    const ScriptStep *line = reader->line;
    g_autofree char *words = words_of(line);
    char shown[80];
    forfeit_blame(reader->forfeit, "line %" PRId64 " is \"%c %s\", where the arena would have %s",
                  line->line, line->kind == STEP_SEND ? LOG_TO_BOT : LOG_FROM_BOT,
                  escape_text(shown, sizeof shown, words), usual);
    return false;
}

static bool read_start(Reader *reader) {
    if (!take(reader, STEP_SEND, "", 1) || reader->numbers[0] < 1 || reader->numbers[0] > MAX_HEAPS)
        return differs(reader, "sent the number of heaps, from 1 to %d", MAX_HEAPS);
    int count = reader->numbers[0];
    bool valid = take(reader, STEP_SEND, "", (guint)count);
    for (int heap = 0; valid && heap < count; heap++)
        valid = position_add_heap(&reader->position, reader->numbers[heap]) == NULL;
    return valid || differs(reader, "sent a size for each heap, %d of them: 1 to %d stones in all",
                            count, MAX_STONES);
}

static bool play_move(Reader *reader, const char *verb) {
    Move move = {reader->numbers[0] - 1, reader->numbers[1]};
    char sizes[WIRE_ROOM];
    if (!position_allows(&reader->position, move))
        return differs(reader, "%s a legal move at %s: the heap, from 1, and then the take", verb,
                       wire_heaps(sizes, &reader->position));
    position_play(&reader->position, move);
    return true;
}

static bool read_own_turn(Reader *reader) {
    char example[WIRE_ROOM];
    wire_turn(example, NULL, JUDGE_GAME_MS * NS_PER_MS, JUDGE_GAME_MS * NS_PER_MS);
    if (!take(reader, STEP_SEND, WORD_TURN " ", TURN_FIELDS))
        return differs(reader, "sent \"%s\", or other clocks", g_strchomp(example));
    if (!take(reader, STEP_EXPECT, REPLY_MOVE, 2))
        return differs(reader, "accepted \"" REPLY_MOVE "heap take\"");
    reader->has_own_move = true;
    return play_move(reader, "accepted");
}

static bool read_other_turn(Reader *reader) {
    if (!take(reader, STEP_SEND, WORD_OPP, 0))
        return differs(reader, "sent \"" WORD_OPP "\"");
    if (take(reader, STEP_SEND, WORD_OPP_PASS " ", 1))
        return true;
    if (!take(reader, STEP_SEND, WORD_OPP_REMOVE " ", 3))
        return differs(reader, "sent \"" WORD_OPP_REMOVE " heap take opponent_time\"");
    return play_move(reader, "sent");
}

static bool read_greeting(Reader *reader, bool *is_first) {
    *is_first = take(reader, STEP_SEND, WORD_READY " " WORD_FIRST, 0);
    if (!*is_first && !take(reader, STEP_SEND, WORD_READY " " WORD_SECOND, 0))
        return differs(reader, "sent \"%s\" or \"%s\"", WORD_READY " " WORD_FIRST,
                       WORD_READY " " WORD_SECOND);
    return take(reader, STEP_EXPECT, REPLY_READY, 0) ||
           differs(reader, "accepted \"" REPLY_READY "\"");
}

static bool read_game(Reader *reader) {
    bool own_turn;
    if (!read_start(reader) || !read_greeting(reader, &own_turn))
        return false;
    for (; !take(reader, STEP_SEND, WORD_FINISH, 0); own_turn = !own_turn) {
        if (reader->position.stones == 0)
            return differs(reader, "sent \"" WORD_FINISH "\"");
        if (!(own_turn ? read_own_turn(reader) : read_other_turn(reader)))
            return false;
    }
    reader->line = reader->next;
    return is_past_the_end(reader) || differs(reader, "sent and accepted nothing more");
}

SampleVerdict sample_compare(const ScriptStep *script, Forfeit *forfeit) {
    if (script->kind != STEP_SEND || !number_is_digit(script->text[0])) {
        forfeit_blame(forfeit,
                      "it lacks the two opening lines, which the judge's table leaves out. "
                      "Put the number of heaps and their sizes at its top: \"> 2\" and "
                      "then \"> 2 1\", for a game from heaps 2 and 1");
        return SAMPLE_INCOMPLETE;
    }
    Reader reader = {.next = script, .forfeit = forfeit};
    if (!read_game(&reader) && !is_past_the_end(&reader))
        return SAMPLE_DIFFERS;
    if (reader.has_own_move)
        return SAMPLE_AGREES;
    forfeit_blame(forfeit, "it ends before the bot's first move, so it shows no reply to check");
    return SAMPLE_INCOMPLETE;
}
