// nimbot: connects a session to stdin, stdout and the clock.
#include "bot/session.h"
#include "common/clock.h"
#include "common/io.h"
#include "common/program.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static const char USAGE[] =
    "Usage: nimbot [--help | --version]\n"
    "\n"
    "Plays one game of Nim by the ALPHANO judge's line protocol, on stdin and stdout.\n"
    "For example:\n"
    "\n"
    "  printf '2\\n2 1\\nREADY FIRST\\nTURN 1000 1000\\nFINISH\\n' | nimbot\n"
    "\n"
    "Exit status: 0 when the game ends, 2 on input that cannot be played or any other error.\n";

// A judge may never read stderr, and waiting for room there would lose the game.
#define SAY_IF_HEARD(...) (io_has_room(STDERR_FILENO) ? program_say(__VA_ARGS__) : (void)0)

static int fail(const char *action) {
    const char *cause = strerror(errno);
    SAY_IF_HEARD("cannot %s: %s", action, cause);
    return STATUS_ERROR;
}

static void report_line(const Session *session) {
    SAY_IF_HEARD("line %" PRIu64 ": %s", session->reader.line, session->text);
}

static void report_ledger(const Ledger *ledger) {
    SAY_IF_HEARD("turns %" PRId64 ", own time %.4f ms, charged %" PRId64
                 " ms, slowest turn %.4f ms",
                 ledger->own.count, (double)ledger->own.total_ns / NS_PER_MS, ledger->charged_ms,
                 (double)ledger->own.worst_ns / NS_PER_MS);
}

static bool read_input(Reader *reader) {
    size_t room;
    char *space = reader_space(reader, &room);
    ssize_t count = io_read(STDIN_FILENO, space, room);
    if (count >= 0)
        reader_commit(reader, (size_t)count);
    return count >= 0;
}

// A turn's own time runs from the read to just before the write: once the write wakes the judge,
// the processor may go to others, whose time is not ours.
static int play(Session *session) {
    int64_t since_ns = 0;
    for (;;) {
        SessionEvent event = session_step(session);
        if (event == SESSION_MOVED) {
            int64_t now_ns = clock_now_ns();
            ledger_close_turn(&session->ledger, now_ns - since_ns);
            since_ns = now_ns;
        }
        switch (event) {
        case SESSION_WANTS_INPUT:
            if (!read_input(&session->reader))
                return fail("read the input");
            since_ns = clock_now_ns();
            break;
        case SESSION_GREETED:
        case SESSION_MOVED:
            if (!io_write(STDOUT_FILENO, session->text, session->length))
                return fail("write the output");
            break;
        case SESSION_SKIPPED:
            report_line(session);
            break;
        case SESSION_REFUSED:
            report_line(session);
            return STATUS_ERROR;
        case SESSION_FINISHED:
            report_ledger(&session->ledger);
            return STATUS_OK;
        }
    }
}

int main(int argc, char **argv) {
    program_start("nimbot");
    if (argc > 1) {
        if (program_answer_flags(argv, USAGE))
            return program_finish(STATUS_OK);
        program_say("unknown argument '%s'; try 'nimbot --help'", argv[1]);
        return STATUS_ERROR;
    }
    Session session;
    session_init(&session);
    return play(&session);
}
