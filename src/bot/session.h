// One game as the bot plays it: bytes in, bytes out. It touches no descriptor and no clock.
// The caller calls session_step again and again, and does what each event asks.
#ifndef BOT_SESSION_H
#define BOT_SESSION_H

#include "bot/ledger.h"
#include "bot/reader.h"
#include "bot/reply_table.h"
#include "nim/move_choice.h"

typedef enum {
    SESSION_WANTS_INPUT, // give `reader` more bytes
    SESSION_GREETED,     // send `text`
    SESSION_MOVED,       // send `text`, and pass the time that the turn took to ledger_close_turn
    SESSION_SKIPPED,     // `text` is a note on line `reader.line`; the game goes on
    SESSION_REFUSED,     // `text` says why line `reader.line` cannot be played; the game is over
    SESSION_FINISHED,
} SessionEvent;

// What the judge has told us. All zero is a new game.
typedef struct {
    int heaps_announced; // 0 until the line with their number
    Position position;
    Ledger ledger;
    int opponent_ms; // from the last OPP, for a TURN that lacks it
} GameState;

typedef struct {
    const char *text; // of the last event, valid until the next step; a move has no NUL
    size_t length;
    char reply[REPLY_ROOM];
    GameState game;
    Reader reader;
    ReplyTable replies;
    MoveTable moves;
} Session;

// Starts another game with the same tables.
static inline void session_restart(Session *session) {
    memset(&session->game, 0, sizeof session->game);
    reader_reset(&session->reader);
}

static inline void session_init(Session *session) {
    move_table_fill(&session->moves);
    reply_table_fill(&session->replies);
    session_restart(session);
}

static inline SessionEvent say(Session *session, SessionEvent event, const char *text) {
    session->text = text;
    session->length = strlen(text);
    return event;
}

// Each on_ function takes one kind of line. SESSION_WANTS_INPUT means that it needs no answer.

static inline SessionEvent on_heap_count(Session *session, const char *at) {
    int fields = count_fields(at);
    int count = take_number(&at);
    if (fields != 1 || count < 1 || count > MAX_HEAPS)
        return say(session, SESSION_REFUSED, "the number of heaps must be one number, 1 to 10");
    session->game.heaps_announced = count;
    return SESSION_WANTS_INPUT;
}

static inline SessionEvent on_heap_sizes(Session *session, const char *at) {
    if (count_fields(at) != session->game.heaps_announced)
        return say(session, SESSION_REFUSED, "the heaps do not match the number announced");
    while (find_field(&at)) {
        const char *cause = position_add_heap(&session->game.position, take_number(&at));
        if (cause != NULL)
            return say(session, SESSION_REFUSED, cause);
    }
    return SESSION_WANTS_INPUT;
}

// Enters the clocks that follow TURN in the ledger. One that cannot be read counts as unknown.
static inline void take_clocks(GameState *game, const char **at) {
    enum { MINE = TURN_FIELD_MY_TIME, THEIRS = TURN_FIELD_OPPONENT_TIME };
    enum { LAST_FIELD = MINE > THEIRS ? MINE : THEIRS };
    int fields[LAST_FIELD + 1];
#pragma GCC unroll 2
    for (int i = 0; i <= LAST_FIELD; i++)
        fields[i] = take_number(at);
    int opponent_ms = fields[THEIRS] != NO_NUMBER ? fields[THEIRS] : game->opponent_ms;
    ledger_open_turn(&game->ledger, fields[MINE], opponent_ms);
    game->opponent_ms = NO_NUMBER;
}

static inline SessionEvent on_turn(Session *session, const char **at) {
    Position *position = &session->game.position;
    if (position->count == 0)
        return say(session, SESSION_REFUSED, WORD_TURN " came before the heaps");
    take_clocks(&session->game, at);
    if (position->stones == 0)
        return say(session, SESSION_MOVED, REPLY_PASS "\n");

    int turns = ledger_affordable_turns(&session->game.ledger);
    Move move = move_table_choose(&session->moves, position, turns);
    position_play(position, move);
    session->text = session->reply;
    session->length = reply_table_copy(&session->replies, move, session->reply);
    return SESSION_MOVED;
}

static inline SessionEvent on_opponent_move(Session *session, const char **at) {
    GameState *game = &session->game;
    int heap_number = take_number(at);
    int take = take_number(at);
    if (heap_number == NO_NUMBER || take == NO_NUMBER)
        return say(session, SESSION_REFUSED,
                   "the opponent's heap or take is missing, malformed or too large");
    Move move = {heap_number - 1, take};
    if (!position_allows(&game->position, move))
        return say(session, SESSION_REFUSED, "the opponent's move is impossible");
    position_play(&game->position, move);
    game->opponent_ms = take_number(at);
    return SESSION_WANTS_INPUT;
}

static inline SessionEvent on_opponent_pass(Session *session, const char **at) {
    session->game.opponent_ms = take_number(at);
    return SESSION_WANTS_INPUT;
}

// A line with no command that we know: the number of heaps, their sizes, or something to skip.
static inline SessionEvent on_other_line(Session *session, const char *at, bool after_opp) {
    // OPP may carry two clocks. More is likely a move in a form that we guessed wrong.
    if (after_opp && count_fields(at) <= 2)
        return SESSION_WANTS_INPUT;
    const GameState *game = &session->game;
    bool starts_with_number = !after_opp && (is_digit(*at) || *at == '-' || *at == '+');
    if (game->heaps_announced == 0 && starts_with_number)
        return on_heap_count(session, at);
    if (game->heaps_announced > 0 && game->position.count == 0)
        return on_heap_sizes(session, at);
    return say(session, SESSION_SKIPPED, "skipped an unknown command"); // quitting would forfeit
}

static inline SessionEvent on_line(Session *session, const char **at) {
    if (!find_field(at))
        return SESSION_WANTS_INPUT;
    if (take_word(at, WORD_TURN))
        return on_turn(session, at);
    // OPP only announces a move, which may follow on this line or the next.
    bool after_opp = take_word(at, WORD_OPP);
    if (after_opp && !find_field(at))
        return SESSION_WANTS_INPUT;
    if (take_word(at, WORD_OPP_REMOVE))
        return on_opponent_move(session, at);
    if (take_word(at, WORD_OPP_PASS))
        return on_opponent_pass(session, at);
    if (take_word(at, WORD_READY))
        return say(session, SESSION_GREETED, REPLY_READY "\n");
    if (take_word(at, WORD_FINISH))
        return SESSION_FINISHED;
    return on_other_line(session, *at, after_opp);
}

// Takes lines until there is something to report.
static inline SessionEvent session_step(Session *session) {
    Reader *reader = &session->reader;
    while (reader_has_line(reader)) {
        const char *at = reader_open_line(reader);
        SessionEvent event = on_line(session, &at);
        reader_close_line(reader, at);
        if (event != SESSION_WANTS_INPUT)
            return event;
    }
    if (reader_partial_length(reader) > JUDGE_LINE_BYTES) {
        reader->line++; // the line was never opened, and so not yet counted
        return say(session, SESSION_REFUSED, "the line is longer than 4096 bytes");
    }
    return reader->ended ? SESSION_FINISHED : SESSION_WANTS_INPUT;
}

#endif
