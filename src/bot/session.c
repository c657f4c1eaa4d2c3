#include "bot/session.h"

#include "common/protocol.h"

#include <string.h>

void session_init(Session *session) {
    move_table_fill(&session->moves);
    reply_table_fill(&session->replies);
    session_restart(session);
}

void session_restart(Session *session) {
    session->heaps_announced = 0;
    session->opponent_ms = COMMAND_NO_NUMBER;
    memset(&session->position, 0, sizeof session->position);
    memset(&session->ledger, 0, sizeof session->ledger);
    reader_init(&session->reader);
}

static SessionEvent remark(Session *session, SessionEvent event, const char *cause) {
    session->text = cause;
    return event;
}

static SessionEvent answer(Session *session, SessionEvent event, const char *line, size_t length) {
    session->text = line;
    session->length = length;
    return event;
}

static SessionEvent on_heap_count(Session *session, const Command *command) {
    if (command->count != 1 || command->fields[0] < 1 || command->fields[0] > MAX_HEAPS)
        return remark(session, SESSION_REFUSED, "the number of heaps must be one number, 1 to 10");
    session->heaps_announced = command->fields[0];
    return SESSION_WANTS_INPUT;
}

static SessionEvent on_heap_sizes(Session *session, const Command *command) {
    if (command->count != session->heaps_announced)
        return remark(session, SESSION_REFUSED, "the heaps do not match the number announced");
    for (int heap = 0; heap < command->count; heap++) {
        const char *cause = position_add_heap(&session->position, command->fields[heap]);
        if (cause != NULL)
            return remark(session, SESSION_REFUSED, cause);
    }
    return SESSION_WANTS_INPUT;
}

// A line with no known word is one of the start's two, or else skipped: quitting would forfeit.
static SessionEvent on_other(Session *session, const Command *command) {
    if (session->heaps_announced == 0 && command->kind == COMMAND_NUMBERS)
        return on_heap_count(session, command);
    if (session->heaps_announced > session->position.count)
        return on_heap_sizes(session, command);
    return remark(session, SESSION_SKIPPED, "skipped an unknown command");
}

static SessionEvent on_turn(Session *session, const Command *command) {
    Position *position = &session->position;
    if (position->count == 0)
        return remark(session, SESSION_REFUSED, WORD_TURN " came before the heaps");

    int opponent_ms = command_field(command, TURN_FIELD_OPPONENT_TIME);
    ledger_open_turn(&session->ledger, command_field(command, TURN_FIELD_MY_TIME),
                     opponent_ms != COMMAND_NO_NUMBER ? opponent_ms : session->opponent_ms);
    session->opponent_ms = COMMAND_NO_NUMBER;
    if (position->stones == 0)
        return answer(session, SESSION_MOVED, REPLY_PASS "\n", sizeof REPLY_PASS);

    bool hurry = !position_is_won(position) && ledger_says_hurry(&session->ledger, position);
    unsigned row = hurry ? (unsigned)MOVE_TABLE_SWEEP : position->nim_sum;
    Move move = move_table_pick(&session->moves, row, position);
    position_play(position, move);
    return answer(session, SESSION_MOVED, session->reply,
                  reply_table_copy(&session->replies, move, session->reply));
}

static SessionEvent on_remove(Session *session, const Command *command) {
    int heap_number = command_field(command, 0);
    Move move = {heap_number - 1, command_field(command, 1)};
    if (heap_number == COMMAND_NO_NUMBER || move.take == COMMAND_NO_NUMBER)
        return remark(session, SESSION_REFUSED,
                      "the opponent's heap or take is missing, malformed or too large");
    if (!position_allows(&session->position, move))
        return remark(session, SESSION_REFUSED, "the opponent's move is impossible");
    position_play(&session->position, move);
    session->opponent_ms = command_field(command, 2);
    return SESSION_WANTS_INPUT;
}

static SessionEvent on_command(Session *session, const Command *command) {
    switch (command->kind) {
    case COMMAND_TURN:
        return on_turn(session, command);
    case COMMAND_REMOVE:
        return on_remove(session, command);
    case COMMAND_PASS:
        session->opponent_ms = command_field(command, 0);
        return SESSION_WANTS_INPUT;
    case COMMAND_READY:
        return answer(session, SESSION_GREETED, REPLY_READY "\n", sizeof REPLY_READY);
    case COMMAND_FINISH:
        return SESSION_FINISHED;
    case COMMAND_NOTHING:
        return SESSION_WANTS_INPUT;
    default:
        return on_other(session, command);
    }
}

SessionEvent session_step(Session *session) {
    Command command;
    ReaderStatus status;
    while ((status = reader_next(&session->reader, &command)) == READER_COMMAND) {
        SessionEvent event = on_command(session, &command);
        if (event != SESSION_WANTS_INPUT)
            return event;
    }
    if (status == READER_LONG_LINE)
        return remark(session, SESSION_REFUSED, "the line is longer than 4096 bytes");
    return status == READER_ENDED ? SESSION_FINISHED : SESSION_WANTS_INPUT;
}
