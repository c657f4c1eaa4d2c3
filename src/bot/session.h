// One game as the bot plays it: bytes in, bytes out. It touches no descriptor and no clock.
//
// Call session_step until it reports the end. The caller feeds `reader` when asked to, and passes
// the time that each move took to ledger_close_turn.
#ifndef BOT_SESSION_H
#define BOT_SESSION_H

#include "bot/ledger.h"
#include "bot/reader.h"
#include "bot/reply_table.h"
#include "nim/move_table.h"

typedef enum {
    SESSION_WANTS_INPUT,
    SESSION_GREETED, // send `text`
    SESSION_MOVED,   // send `text`
    SESSION_SKIPPED, // `text` is a note on line `reader.line`; the game goes on
    SESSION_REFUSED, // `text` says why line `reader.line` cannot be played; the game is over
    SESSION_FINISHED,
} SessionEvent;

typedef struct {
    const char *text; // valid until the next step; a reply has no NUL
    size_t length;    // of a reply
    int heaps_announced;
    int opponent_ms; // from the last OPP, for a TURN that lacks it
    Position position;
    Ledger ledger;
    char reply[REPLY_ROOM];
    ReplyTable replies;
    MoveTable moves;
    Reader reader;
} Session;

// Fills the tables, which pages in all that a turn will touch, and starts a game.
void session_init(Session *session);

// Starts another game with the same tables.
void session_restart(Session *session);

SessionEvent session_step(Session *session);

#endif
