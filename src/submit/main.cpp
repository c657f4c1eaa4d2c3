// The judge's words. Compare them with the command table on the problem's page, and correct here
// whatever differs. "Inferred" marks a guess, which has not been tried on the live judge.

// From the judge, after the number of heaps and their sizes:
#define WORD_READY      "READY"  // READY FIRST, or READY SECOND (form inferred)
#define WORD_FIRST      "FIRST"  // inferred
#define WORD_SECOND     "SECOND" // inferred
#define WORD_TURN       "TURN"   // TURN my_time opponent_time, in ms remaining (form inferred)
#define WORD_OPP        "OPP"    // followed by one of the next two, on a line of its own
#define WORD_OPP_REMOVE "REMOVE" // REMOVE heap_number take opponent_time
#define WORD_OPP_PASS   "PASS"   // PASS opponent_time
#define WORD_FINISH     "FINISH" // inferred

// Where each clock stands among the numbers after TURN, from 0 (inferred):
#define TURN_FIELD_MY_TIME       0
#define TURN_FIELD_OPPONENT_TIME 1

// From the bot, each followed by a newline (all inferred):
#define REPLY_READY "OK"      // to READY
#define REPLY_MOVE  "REMOVE " // to TURN, followed by "heap_number take"; mind the space
#define REPLY_PASS  "PASS"    // to TURN, if no stone is left

// The longest line that we take, without its line end. The judge's own limit is not known.
#define JUDGE_LINE_BYTES 4096

// How this bot plays. The nim-sum is the XOR of the heaps, and the player to move loses against
// best play exactly when it is zero (Bouton, 1901).
//
// A won game it finishes soonest. A lost one it makes as long as its clock can pay for, so that the
// opponent has the most chances to slip. A turn is one read, a table look-up for each heap, and one
// write. Below come the strategy, the clock, the judge's lines, the session and main.

// The two rules of best play, for heaps of any size below 2^63.
//
//   Won: finish soonest. Of the moves that leave a zero nim-sum, take the most stones.
//   Lost: last longest. Take one stone from a heap whose lowest set bit is the lowest. Every
//   winning reply then takes one stone too, so the game lasts one move per stone.
//
// Both have one shape: score every heap, and move in the first heap with the highest score.

#include <stdint.h>

// The take from this heap that leaves a zero nim-sum, or 0 if there is none.
// With the minimum as a step of its own, compilers fill the table sixteen bytes at a time.
static inline uint64_t strategy_winning_take(uint64_t nim_sum, uint64_t size) {
    uint64_t left = (size ^ nim_sum) < size ? size ^ nim_sum : size;
    return size - left;
}

// 0 for a heap that must not be chosen. For sizes below 128 the low byte keeps the same order.
static inline uint64_t strategy_score(uint64_t nim_sum, uint64_t size) {
    uint64_t bits_above_lowest = size ^ (0 - size);
    return nim_sum != 0 ? strategy_winning_take(nim_sum, size) : bits_above_lowest;
}

// The stones to take from the heap with the best score: the winning take, or 1 when lost.
// As a minimum, so that no compiler makes a branch of it.
static inline uint64_t strategy_take(uint64_t nim_sum, uint64_t size) {
    return size - ((size ^ nim_sum) < size - 1 ? size ^ nim_sum : size - 1);
}

// A Nim position within the judge's limits, and the rules of a move.

#include <stdbool.h>
#include <stddef.h>

enum { MAX_HEAPS = 10, MAX_STONES = 100 };

// All zero is the position with no heaps. Sizes past `count` stay 0, so loops can run to MAX_HEAPS.
typedef struct {
    uint8_t heaps[MAX_HEAPS];
    uint8_t count;
    uint8_t stones;  // the sum of the heaps
    uint8_t nim_sum; // their XOR
} Position;

typedef struct {
    int heap; // from 0; the protocol counts from 1
    int take;
} Move;

// Returns NULL, or the limit that the heap would break.
static inline const char *position_add_heap(Position *position, int64_t size) {
    if (position->count == MAX_HEAPS)
        return "more than 10 heaps";
    if (size < 1 || size > MAX_STONES)
        return "a heap must be a whole number from 1 to 100";
    if (position->stones + size > MAX_STONES)
        return "more than 100 stones in all";
    position->heaps[position->count++] = (uint8_t)size;
    position->stones = (uint8_t)(position->stones + size);
    position->nim_sum = (uint8_t)(position->nim_sum ^ size);
    return NULL;
}

// Whether the player to move wins against best play.
static inline bool position_is_won(const Position *position) {
    return position->nim_sum != 0;
}

static inline bool position_allows(const Position *position, Move move) {
    return move.heap >= 0 && move.heap < position->count && move.take >= 1 &&
           move.take <= position->heaps[move.heap];
}

// The move must be allowed.
static inline void position_play(Position *position, Move move) {
    int before = position->heaps[move.heap];
    int after = before - move.take;
    position->heaps[move.heap] = (uint8_t)after;
    position->stones = (uint8_t)(position->stones - move.take);
    position->nim_sum = (uint8_t)(position->nim_sum ^ before ^ after);
}

// A move from 4 KB of the strategy's scores, in the same instructions for every position.

#include <assert.h>

// A row for each nim-sum below 64 scores each size below 64. Only one heap can be larger, and then
// so is the nim-sum, and the move is in that heap: a last, longer row scores a heap by its size.
enum { MOVE_TABLE_ROW = 64, MOVE_TABLE_BY_SIZE = MOVE_TABLE_ROW * MOVE_TABLE_ROW };
static_assert(MAX_STONES < 2 * MOVE_TABLE_ROW, "two heaps must not outgrow a row");

typedef struct {
    uint8_t scores[MOVE_TABLE_BY_SIZE + 2 * MOVE_TABLE_ROW]; // all even
} MoveTable;

static inline void move_table_fill(MoveTable *table) {
    for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_ROW; size++)
        table->scores[size] = (uint8_t)strategy_score(0, size);
    for (uint8_t sum = 1; sum < (uint8_t)MOVE_TABLE_ROW; sum++)
        for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_ROW; size++)
            table->scores[sum * MOVE_TABLE_ROW + size] = (uint8_t)(2 * strategy_score(sum, size));
    for (int size = 0; size < 2 * MOVE_TABLE_ROW; size++)
        table->scores[MOVE_TABLE_BY_SIZE + size] = (uint8_t)(2 * size);
}

// The best move, unless the position is lost and its longest game needs more turns than we have.
// Then it takes from the largest heap, a stone more for each turn too many. A stone must be left.
static inline Move move_table_choose(const MoveTable *table, const Position *position, int turns) {
    int too_many = position->stones / 2 - turns;
    int shorten = !position_is_won(position) & (too_many > 0);
    int row = position->nim_sum * MOVE_TABLE_ROW + shorten * MOVE_TABLE_BY_SIZE;
    const uint8_t *scores = table->scores + (row < MOVE_TABLE_BY_SIZE ? row : MOVE_TABLE_BY_SIZE);
    // An even score times 8 has four free bits, for the heap's number: counted down, to break ties.
    enum { HEAP_MASK = 15 };
    int best = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int key = scores[position->heaps[heap]] * 8 + (HEAP_MASK - heap);
        best = key > best ? key : best;
    }
    int heap = HEAP_MASK - (best & HEAP_MASK);
    uint8_t size = position->heaps[heap];
    int take = (int)strategy_take(position->nim_sum, size) + shorten * too_many;
    Move move = {heap, take < size ? take : size};
    return move;
}

// The clock. A move costs nanoseconds, but a judge may charge its own overhead to every turn, so
// the ledger keeps what each player was charged, beside the time that the bot measured itself.
// It uses arithmetic in place of branches, so that every turn runs the same instructions.

#include <string.h>

// Our cost of a turn is the cheapest of this many. A stall makes some turns dear; only a slow judge
// makes them all so.
enum { LEDGER_WINDOW = 7 };

typedef struct {
    int left_ms;                      // as last reported; below 1 if unknown
    double charged_turns, charged_ms; // as doubles, their products with a clock cannot overflow
} PlayerClock;

// All zero is a new ledger.
typedef struct {
    PlayerClock mine, theirs;
    int recent_ms[LEDGER_WINDOW]; // our last charges, the oldest first
    unsigned turns;
    int64_t own_ns, slowest_ns;
} Ledger;

// Returns the charge for the last turn: 0 if the clock rose, or either reading is unknown.
static inline int player_clock_update(PlayerClock *player, int left_ms) {
    int ran = (left_ms > 0) & (left_ms <= player->left_ms);
    int charge_ms = ran * (player->left_ms - left_ms);
    player->charged_turns += ran;
    player->charged_ms += charge_ms;
    player->left_ms = left_ms;
    return charge_ms;
}

// Enters the clocks that came with a TURN.
static inline void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms) {
    ledger->turns++;
    memmove(ledger->recent_ms, ledger->recent_ms + 1, (LEDGER_WINDOW - 1) * sizeof(int));
    ledger->recent_ms[LEDGER_WINDOW - 1] = player_clock_update(&ledger->mine, my_ms);
    player_clock_update(&ledger->theirs, opponent_ms);
}

// Enters the time that the bot itself spent on that turn.
static inline void ledger_close_turn(Ledger *ledger, int64_t own_ns) {
    ledger->own_ns += own_ns;
    ledger->slowest_ns = own_ns > ledger->slowest_ns ? own_ns : ledger->slowest_ns;
}

// The turns that we can pay for, this one included. More than any game needs if turns are free, or
// if the opponent, at its mean cost, runs out first: a long game then wins on time.
static inline int ledger_affordable_turns(const Ledger *ledger) {
    int cost_ms = ledger->recent_ms[0];
#pragma GCC unroll 7
    for (int i = 1; i < LEDGER_WINDOW; i++)
        cost_ms = ledger->recent_ms[i] < cost_ms ? ledger->recent_ms[i] : cost_ms;
    const PlayerClock *mine = &ledger->mine, *theirs = &ledger->theirs;
    int outlasts =
        mine->left_ms * theirs->charged_ms > theirs->left_ms * theirs->charged_turns * cost_ms;
    int is_free = cost_ms == 0;
    int unlimited = is_free | (outlasts & (theirs->left_ms > 0));
    return (mine->left_ms - 1) / (cost_ms + is_free) + unlimited * MAX_STONES;
}

// The words and numbers of a line, in any spacing and letter case. Each function moves a cursor,
// and none moves it past the line end, which the line must have.

enum {
    FIELD_MAX = 999999999,
    NO_NUMBER = -1, // a field that is missing, malformed, negative or too large
};

static inline bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

static inline bool is_space(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

// Steps over blanks. Returns whether more follows on this line.
static inline bool find_field(const char **at) {
    for (; is_space(**at); ++*at)
        if (is_line_end(**at))
            return false;
    return true;
}

// Steps over the word if it comes next. Unrolled, it compares with constants.
static inline bool take_word(const char **at, const char *word) {
    enum { CASE_BIT = 'a' - 'A' };
    size_t length = strlen(word);
#pragma GCC unroll 8
    for (size_t i = 0; i < length; i++)
        if (((*at)[i] | CASE_BIT) != (word[i] | CASE_BIT))
            return false;
    if (!is_space((*at)[length]))
        return false;
    *at += length;
    return true;
}

// Steps over the next field, whatever it holds.
static inline int take_number(const char **at) {
    if ((*at)[0] == ' ' && is_digit((*at)[1]))
        ++*at; // the usual gap needs no loop
    else if (!find_field(at))
        return NO_NUMBER;
    int value = 0;
    for (; is_digit(**at) && value <= FIELD_MAX / 10; ++*at)
        value = value * 10 + (**at - '0');
    for (; !is_space(**at); ++*at)
        value = NO_NUMBER;
    return value;
}

static inline int count_fields(const char *at) {
    int count = 0;
    for (; find_field(&at); count++)
        take_number(&at);
    return count;
}

// Turns bytes into lines, however they were split over reads. Lines end in LF, CRLF or CR.

// bytes[next, whole) are whole lines not yet parsed; bytes[whole, filled) is part of a line.
typedef struct {
    size_t next, whole, filled;
    long long line; // the number of the line last opened
    bool after_cr, ended;
    char bytes[JUDGE_LINE_BYTES + 1];
} Reader;

// Once the whole lines are parsed: where to put new bytes, and how many fit.
static inline char *reader_space(Reader *reader, size_t *room) {
    size_t partial = reader->filled - reader->whole;
    if (partial > 0)
        memmove(reader->bytes, reader->bytes + reader->whole, partial);
    reader->next = reader->whole = 0;
    reader->filled = partial;
    *room = sizeof reader->bytes - partial;
    return reader->bytes + partial;
}

// Takes the bytes just put into the space. A count of 0 ends the input.
static inline void reader_commit(Reader *reader, size_t count) {
    size_t old = reader->filled;
    reader->filled += count;
    reader->ended = count == 0;
    if (reader->ended)
        reader->bytes[reader->filled++] = '\n'; // the last line may lack its own
    size_t whole = reader->filled;
    while (whole > old && !is_line_end(reader->bytes[whole - 1]))
        whole--;
    reader->whole = whole > old ? whole : 0;
}

// The next whole line, less any byte order mark. There must be one.
static inline const char *reader_open_line(Reader *reader) {
    const char *line = reader->bytes + reader->next;
    bool rest_of_crlf = reader->after_cr && *line == '\n';
    reader->line += !rest_of_crlf;
    return line[0] == '\xEF' && line[1] == '\xBB' && line[2] == '\xBF' ? line + 3 : line;
}

// Skips what is left of that line, from `at`.
static inline void reader_close_line(Reader *reader, const char *at) {
    while (!is_line_end(*at))
        at++;
    reader->after_cr = *at == '\r';
    reader->next = (size_t)(at + 1 - reader->bytes);
}

// The text of every move, in two halves, so that a reply is two fixed-size copies.
// Whole replies would take four more pages, and each page costs start-up time.

typedef struct {
    char text[sizeof REPLY_MOVE "100\n" + 3]; // room for the word and one number, then padding
    uint8_t length;
} ReplyHalf;

typedef struct {
    ReplyHalf heaps[MAX_HEAPS];      // "REMOVE 3 "
    ReplyHalf takes[MAX_STONES + 1]; // "17\n"
} ReplyTable;

enum { REPLY_ROOM = 2 * sizeof(ReplyHalf) };

// Without snprintf, which would have to be paged in at start-up.
static inline void reply_half_fill(ReplyHalf *half, const char *word, int number, char end) {
    memset(half, 0, sizeof *half);
    while (*word != '\0')
        half->text[half->length++] = *word++;
    if (number >= 100)
        half->text[half->length++] = (char)('0' + number / 100);
    if (number >= 10)
        half->text[half->length++] = (char)('0' + number / 10 % 10);
    half->text[half->length++] = (char)('0' + number % 10);
    half->text[half->length++] = end;
}

static inline void reply_table_fill(ReplyTable *table) {
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        reply_half_fill(&table->heaps[heap], REPLY_MOVE, heap + 1, ' ');
    for (int take = 1; take <= MAX_STONES; take++)
        reply_half_fill(&table->takes[take], "", take, '\n');
}

// Writes the move's line, without a NUL, and returns its length.
static inline size_t reply_table_copy(const ReplyTable *table, Move move, char line[REPLY_ROOM]) {
    const ReplyHalf *heap = &table->heaps[move.heap];
    const ReplyHalf *take = &table->takes[move.take];
    memcpy(line, heap, sizeof *heap);
    memcpy(line + heap->length, take, sizeof *take);
    return (size_t)heap->length + take->length;
}

// One game as the bot plays it: bytes in, bytes out. It touches no descriptor and no clock.
// The caller steps it, feeds `reader` when asked, and passes each move's time to ledger_close_turn.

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

#include <time.h>

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S  INT64_C(1000000000)

// Monotonic time. Linux answers from the vDSO, without a system call.
static inline int64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}

// Reads and writes that outlast signals, short counts and non-blocking descriptors.

#include <errno.h>
#include <unistd.h>

#ifdef _WIN32
#include <fcntl.h>

// Keeps Windows from writing each newline as CRLF.
static inline void io_prepare(void) {
    _setmode(STDOUT_FILENO, _O_BINARY);
}

// Windows cannot poll a pipe, but its reads and writes wait by themselves.
static inline bool io_wait(int, bool, int) {
    return true;
}
#else
#include <poll.h>
#include <signal.h>

// Makes a closed pipe a failed write like any other.
static inline void io_prepare(void) {
    signal(SIGPIPE, SIG_IGN);
}

// Whether the descriptor is ready within the time. A negative time has no limit.
static inline bool io_wait(int fd, bool to_write, int timeout_ms) {
    struct pollfd wanted = {fd, (short)(to_write ? POLLOUT : POLLIN), 0};
    return poll(&wanted, 1, timeout_ms) == 1 && wanted.revents == wanted.events;
}
#endif

// After a failed call: whether to try again, having waited if the descriptor was not ready.
static inline bool io_should_retry(int fd, bool to_write) {
    if (errno != EAGAIN)
        return errno == EINTR;
    io_wait(fd, to_write, -1);
    return true;
}

// Waits for at least one byte. Returns the count, 0 at the end of input, or -1 with errno set.
static inline ssize_t io_read(int fd, char *bytes, size_t room) {
    for (;;) {
        ssize_t count = read(fd, bytes, room);
        if (count >= 0 || !io_should_retry(fd, false))
            return count;
    }
}

// Writes every byte, or returns false with errno set.
static inline bool io_write(int fd, const char *bytes, size_t length) {
    for (size_t done = 0; done < length;) {
        ssize_t count = write(fd, bytes + done, length - done);
        if (count >= 0)
            done += (size_t)count;
        else if (!io_should_retry(fd, true))
            return false;
    }
    return true;
}

#define NIMBOT_VERSION "1.0.0"

// nimbot: connects a session to stdin, stdout and the clock.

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

// A turn's own time runs from the read to just before the write: once the write wakes the judge,
// the processor may go to others, whose time is not ours.
static int play(Session *session, bool aloud) {
    int64_t since_ns = 0;
    for (SessionEvent event; (event = session_step(session)) != SESSION_FINISHED;) {
        if (event == SESSION_MOVED) {
            int64_t now_ns = clock_now_ns();
            ledger_close_turn(&session->ledger, now_ns - since_ns);
            since_ns = now_ns;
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
        } else {
            log_without_blocking("nimbot: line %lld: %s\n", session->reader.line, session->text);
            if (event == SESSION_REFUSED)
                return STATUS_ERROR;
        }
    }
    return STATUS_OK;
}

// The time before OK is not charged, so a silent turn warms the code and data for the first one.
static void rehearse(Session *session) {
    const char *game = "2\n9 9\n" WORD_OPP "\n" WORD_OPP_REMOVE " 1 1 999\n" WORD_TURN " 999 999\n";
    memcpy(session->reader.bytes, game, strlen(game));
    reader_commit(&session->reader, strlen(game));
    session->reader.ended = true;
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
        report_ledger(&session.ledger);
    return status;
}

// Bundled from the nimbot sources by `make submission`.
