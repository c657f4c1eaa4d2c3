#include "support/driver.h"

#include <stdlib.h>
#include <string.h>

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static void keep_reply(const Session *session, Outcome *outcome) {
    if (outcome->length + session->length >= sizeof outcome->out)
        abort();
    memcpy(outcome->out + outcome->length, session->text, session->length);
    outcome->length += session->length;
}

static void step_until_idle(Session *session, const char *bytes, size_t length, size_t chunk,
                            bool then_end, Outcome *outcome) {
    outcome->cause = "";
    outcome->skipped = 0;
    outcome->length = 0;
    for (bool going = true; going;) {
        outcome->end = session_step(session);
        if (outcome->end == SESSION_WANTS_INPUT && (length > 0 || then_end)) {
            size_t room;
            char *space = reader_space(&session->reader, &room);
            size_t count = smaller(length, smaller(chunk, room));
            memcpy(space, bytes, count);
            reader_commit(&session->reader, count);
            bytes += count;
            length -= count;
        } else if (outcome->end == SESSION_GREETED || outcome->end == SESSION_MOVED) {
            keep_reply(session, outcome);
            if (outcome->end == SESSION_MOVED)
                ledger_close_turn(&session->game.ledger, 1000);
        } else if (outcome->end == SESSION_SKIPPED) {
            outcome->skipped++;
        } else {
            going = false;
        }
    }
    outcome->out[outcome->length] = '\0';
    outcome->line = session->reader.line;
    if (outcome->end == SESSION_REFUSED)
        outcome->cause = session->text;
}

void drive(Session *session, const char *bytes, size_t length, size_t chunk, Outcome *outcome) {
    step_until_idle(session, bytes, length, chunk, false, outcome);
}

void drive_game(const char *bytes, size_t length, size_t chunk, Outcome *outcome) {
    static Session session;
    static bool filled;
    if (filled)
        session_restart(&session);
    else
        session_init(&session);
    filled = true;
    step_until_idle(&session, bytes, length, chunk, true, outcome);
}

bool outcomes_agree(const Outcome *a, const Outcome *b) {
    return a->end == b->end && a->line == b->line && a->skipped == b->skipped &&
           strcmp(a->cause, b->cause) == 0 && strcmp(a->out, b->out) == 0;
}
