// One game as the bot plays it: bytes in, bytes out. It touches no descriptor and no clock.
// The caller steps it, feeds `reader` when asked, and passes each move's time to ledger_close_turn.
#ifndef BOT_SESSION_H
#define BOT_SESSION_H

#include "bot/ledger.h"
#include "bot/reader.h"
#include "bot/reply_table.h"
#include "nim/move_choice.h"

typedef enum {
    SESSION_WANTS_INPUT,
    SESSION_GREETED, // send `text`
    SESSION_MOVED,   // send `text`
    SESSION_SKIPPED, // `text` is a note on line `reader.line`; the game goes on
    SESSION_REFUSED, // `text` says why line `reader.line` cannot be played; the game is over
    SESSION_FINISHED,
} SessionEvent;

typedef struct {
    const char *text; // valid until the next step; a move has no NUL
    size_t length;
    int heaps_announced;
    int opponent_ms; // from the last OPP, for a TURN that lacks it
    Position position;
    Ledger ledger;
    char reply[REPLY_ROOM];
    Reader reader; // a new game is all zero up to this reader's bytes
    ReplyTable replies;
    MoveTable moves;
} Session;

// Starts another game with the same tables.
static inline void session_restart(Session *session) {
    memset(session, 0, offsetof(Session, reader.bytes));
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

static inline SessionEvent on_heap_count(Session *session, const char *at) {
    int count = count_fields(at) == 1 ? take_number(&at) : 0;
    if (count < 1 || count > MAX_HEAPS)
        return say(session, SESSION_REFUSED, "the number of heaps must be one number, 1 to 10");
    session->heaps_announced = count;
    return SESSION_WANTS_INPUT;
}

static inline SessionEvent on_heap_sizes(Session *session, const char *at) {
    if (count_fields(at) != session->heaps_announced)
        return say(session, SESSION_REFUSED, "the heaps do not match the number announced");
    while (find_field(&at)) {
        const char *cause = position_add_heap(&session->position, take_number(&at));
        if (cause != NULL)
            return say(session, SESSION_REFUSED, cause);
    }
    return SESSION_WANTS_INPUT;
}

static inline SessionEvent on_turn(Session *session, const char **at) {
    Position *position = &session->position;
    if (position->count == 0)
        return say(session, SESSION_REFUSED, WORD_TURN " came before the heaps");
    int my_ms = NO_NUMBER, opponent_ms = session->opponent_ms;
    for (int field = 0; field <= TURN_FIELD_MY_TIME || field <= TURN_FIELD_OPPONENT_TIME; field++) {
        int ms = take_number(at);
        my_ms = field == TURN_FIELD_MY_TIME ? ms : my_ms;
        opponent_ms = field == TURN_FIELD_OPPONENT_TIME && ms != NO_NUMBER ? ms : opponent_ms;
    }
    session->opponent_ms = NO_NUMBER;
    ledger_open_turn(&session->ledger, my_ms, opponent_ms);
    if (position->stones == 0)
        return say(session, SESSION_MOVED, REPLY_PASS "\n");

    int turns = ledger_affordable_turns(&session->ledger);
    Move move = move_table_choose(&session->moves, position, turns);
    position_play(position, move);
    session->text = session->reply;
    session->length = reply_table_copy(&session->replies, move, session->reply);
    return SESSION_MOVED;
}

static inline SessionEvent on_remove(Session *session, const char **at) {
    int heap_number = take_number(at);
    Move move = {heap_number - 1, take_number(at)};
    if (heap_number == NO_NUMBER || move.take == NO_NUMBER)
        return say(session, SESSION_REFUSED,
                   "the opponent's heap or take is missing, malformed or too large");
    if (!position_allows(&session->position, move))
        return say(session, SESSION_REFUSED, "the opponent's move is impossible");
    position_play(&session->position, move);
    session->opponent_ms = take_number(at);
    return SESSION_WANTS_INPUT;
}

static inline SessionEvent on_line(Session *session, const char **at) {
    if (!find_field(at))
        return SESSION_WANTS_INPUT;
    if (take_word(at, WORD_TURN))
        return on_turn(session, at);
    bool after_opp = take_word(at, WORD_OPP);
    if (after_opp && !find_field(at))
        return SESSION_WANTS_INPUT;
    if (take_word(at, WORD_OPP_REMOVE))
        return on_remove(session, at);
    if (take_word(at, WORD_OPP_PASS)) {
        session->opponent_ms = take_number(at);
        return SESSION_WANTS_INPUT;
    }
    if (take_word(at, WORD_READY))
        return say(session, SESSION_GREETED, REPLY_READY "\n");
    if (take_word(at, WORD_FINISH))
        return SESSION_FINISHED;
    // OPP may carry two clocks. More is likely a move in a form that we guessed wrong.
    if (after_opp && count_fields(*at) <= 2)
        return SESSION_WANTS_INPUT;
    bool numeric = !after_opp && (is_digit(**at) || **at == '-' || **at == '+');
    if (session->heaps_announced == 0 && numeric)
        return on_heap_count(session, *at);
    if (session->heaps_announced > session->position.count)
        return on_heap_sizes(session, *at);
    return say(session, SESSION_SKIPPED, "skipped an unknown command"); // quitting would forfeit
}

// Takes lines until there is something to report.
static inline SessionEvent session_step(Session *session) {
    Reader *reader = &session->reader;
    while (reader->next < reader->whole) {
        const char *at = reader_open_line(reader);
        SessionEvent event = on_line(session, &at);
        reader_close_line(reader, at);
        if (event != SESSION_WANTS_INPUT)
            return event;
    }
    if (reader->filled - reader->whole <= JUDGE_LINE_BYTES)
        return reader->ended ? SESSION_FINISHED : SESSION_WANTS_INPUT;
    reader->line++;
    return say(session, SESSION_REFUSED, "the line is longer than 4096 bytes");
}

#endif
