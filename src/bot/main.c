// nimbot: connects a session to stdin, stdout and the clock. A judge's sandbox may kill a program
// for any system call that a beginner's bot does not make, so this one only reads, writes, asks the
// time and exits.
#include "bot/session.h"
#include "common/clock.h"
#include "common/io.h"
#include "common/version.h"

#include <assert.h>
#include <stdarg.h>
#include <stdio.h>

enum { STATUS_OK = 0, STATUS_ERROR = 2 };

static const char USAGE[] =
    "Usage: nimbot [--help | --version]\n\n"
    "Plays one game of Nim by the ALPHANO judge's line protocol, on stdin and stdout.\n"
    "Other arguments are ignored, since a judge may pass some. For example:\n\n"
    "  printf '2\\n2 1\\nREADY FIRST\\nTURN 1000 1000\\nFINISH\\n' | nimbot\n\n"
    "Exit status: 0 when the game ends, 2 on input that cannot be played or any other error.\n";

// A judge may never read stderr, and waiting for room there would lose the game. So a game writes
// no more than the smallest pipe holds: a few notes on skipped lines, and one last line.
enum { LOG_LINE_BYTES = 256, MOST_NOTES = 10, SMALLEST_PIPE_BYTES = 4096 };
static_assert((MOST_NOTES + 1) * LOG_LINE_BYTES <= SMALLEST_PIPE_BYTES, "stderr could fill up");

__attribute__((format(printf, 1, 2))) static void log_line(const char *format, ...) {
    char line[LOG_LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    ssize_t written = write(STDERR_FILENO, line, strlen(line));
    (void)written; // the game goes on without the line
}

static void log_event(const Session *session) {
    log_line("nimbot: line %lld: %s\n", session->reader.line, session->text);
}

static int fail(const char *action) {
    log_line("nimbot: cannot %s: %s\n", action, strerror(errno));
    return STATUS_ERROR;
}

// Plays until the game ends, and returns the exit status. Only if `aloud` are the replies sent.
// A turn's own time runs from the read to just before the write: once the write wakes the judge,
// the processor may go to others, whose time is not ours.
static int play(Session *session, bool aloud) {
    int64_t since_ns = 0;
    int notes = 0;
    for (;;) {
        SessionEvent event = session_step(session);
        if (event == SESSION_MOVED) {
            int64_t now_ns = clock_now_ns();
            ledger_close_turn(&session->game.ledger, now_ns - since_ns);
            since_ns = now_ns; // for a further TURN in the same read
        }
        if (event == SESSION_WANTS_INPUT) {
            size_t room;
            char *space = reader_space(&session->reader, &room);
            ssize_t count = io_read(STDIN_FILENO, space, room);
            if (count < 0)
                return fail("read the input");
            since_ns = clock_now_ns();
            reader_commit(&session->reader, (size_t)count);
        } else if (event == SESSION_MOVED || event == SESSION_GREETED) {
            if (aloud && !io_write(STDOUT_FILENO, session->text, session->length))
                return fail("write the output");
        } else if (event == SESSION_FINISHED) {
            return STATUS_OK;
        } else if (event == SESSION_REFUSED) {
            log_event(session);
            return STATUS_ERROR;
        } else if (event == SESSION_SKIPPED && notes < MOST_NOTES) {
            log_event(session); // at once, since a judge that gets no reply may kill the bot
            notes++;
        }
    }
}

// The time before OK is not charged. So the bot plays one turn of a made-up game, in silence, to
// bring its code and data into the caches before the first real turn.
static void rehearse(Session *session) {
    const char *game = "2\n9 9\n" WORD_OPP "\n" WORD_OPP_REMOVE " 1 1 999\n" WORD_TURN " 999 999\n";
    memcpy(session->reader.bytes, game, strlen(game));
    reader_commit(&session->reader, strlen(game));
    session->reader.ended = true; // so that play does not go on to read stdin
    play(session, false);
    session_restart(session);
}

static void report_ledger(const Ledger *ledger) {
    log_line("nimbot: turns %u, own time %.4f ms, charged %.0f ms, slowest turn %.4f ms\n",
             ledger->turns, (double)ledger->own_ns / NS_PER_MS, ledger->mine.charged_ms,
             (double)ledger->slowest_ns / NS_PER_MS);
}

static int print(const char *text) {
    return io_write(STDOUT_FILENO, text, strlen(text)) ? STATUS_OK : fail("write the output");
}

int main(int argc, char **argv) {
    io_prepare();
    // Any other argument is ignored: some judges start every program with one of their own.
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0)
            return print(USAGE);
        if (strcmp(argv[i], "--version") == 0)
            return print("nimbot " NIMBOT_VERSION "\n");
    }
    Session session;
    session_init(&session);
    rehearse(&session);
    int status = play(&session, true);
    if (status == STATUS_OK)
        report_ledger(&session.game.ledger);
    return status;
}
