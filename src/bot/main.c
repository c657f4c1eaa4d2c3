// nimbot: connects a session to stdin, stdout and the clock.
#include "bot/session.h"
#include "common/clock.h"
#include "common/io.h"
#include "common/version.h"

#include <stdarg.h>
#include <stdio.h>

enum { STATUS_OK = 0, STATUS_ERROR = 2 };

static const char USAGE[] =
    "Usage: nimbot [--help | --version]\n\n"
    "Plays one game of Nim by the ALPHANO judge's line protocol, on stdin and stdout.\n"
    "For example:\n\n"
    "  printf '2\\n2 1\\nREADY FIRST\\nTURN 1000 1000\\nFINISH\\n' | nimbot\n\n"
    "Exit status: 0 when the game ends, 2 on input that cannot be played or any other error.\n";

// A judge may never read stderr, and waiting for room there would lose the game.
__attribute__((format(printf, 1, 2))) static void log_without_blocking(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (io_wait(STDERR_FILENO, true, 0))
        vfprintf(stderr, format, arguments);
    va_end(arguments);
}

static int fail(const char *action) {
    log_without_blocking("nimbot: cannot %s: %s\n", action, strerror(errno));
    return STATUS_ERROR;
}

// Plays until the game ends, and returns the exit status. Only if `aloud` are the replies sent.
// A turn's own time runs from the read to just before the write: once the write wakes the judge,
// the processor may go to others, whose time is not ours.
static int play(Session *session, bool aloud) {
    int64_t since_ns = 0;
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
        } else {
            log_without_blocking("nimbot: line %lld: %s\n", session->reader.line, session->text);
            if (event == SESSION_REFUSED)
                return STATUS_ERROR;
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
    log_without_blocking(
        "nimbot: turns %u, own time %.4f ms, charged %.0f ms, slowest turn %.4f ms\n",
        ledger->turns, (double)ledger->own_ns / NS_PER_MS, ledger->mine.charged_ms,
        (double)ledger->slowest_ns / NS_PER_MS);
}

static int print(const char *text) {
    return io_write(STDOUT_FILENO, text, strlen(text)) ? STATUS_OK : fail("write the output");
}

static int answer_flags(char **argv) {
    for (char **flag = argv + 1; *flag != NULL && strcmp(*flag, "--") != 0; flag++) {
        if (strcmp(*flag, "--help") == 0 || strcmp(*flag, "-h") == 0)
            return print(USAGE);
        if (strcmp(*flag, "--version") == 0)
            return print("nimbot " NIMBOT_VERSION "\n");
    }
    log_without_blocking("nimbot: unknown argument '%s'; try 'nimbot --help'\n", argv[1]);
    return STATUS_ERROR;
}

int main(int argc, char **argv) {
    io_prepare();
    if (argc > 1)
        return answer_flags(argv);
    Session session;
    session_init(&session);
    rehearse(&session);
    int status = play(&session, true);
    if (status == STATUS_OK)
        report_ledger(&session.game.ledger);
    return status;
}
