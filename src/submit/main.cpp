// The judge's words. Compare them with the command table on the problem's page, and correct here
// whatever differs. "Inferred" marks a guess, which has not been tried on the live judge.
// In a checkout, correct src/common/protocol.h and run "make refresh all": nimarena shares them.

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

// How this bot plays. The nim-sum is the XOR of the heaps. The player to move loses against best
// play exactly when it is zero (Bouton, 1901): that position is "lost", and any other is "won".
//
// The bot plays the move that a tablebase would: the fastest win, or the longest loss, which gives
// the opponent the most chances to slip. It departs from that in one case only. If the position is
// lost, and the judge charges so much for a turn that our clock would run out first, the bot
// shortens the game. A slip is worth nothing without the time to play out the win.
//
// A turn is one read, a table look-up for each heap, and one write. Below, in order:
//   strategy_*    the two rules, as a score for each heap
//   position_*    the heaps, and their nim-sum, which is kept from move to move
//   move_table_*  the choice of a move, given the turns that the clock can pay for
//   ledger_*      how many turns that is
//   then the reading of lines, the text of replies, the session that joins all these, and main.

// The two rules of play, for heaps of any size below 2^63.
//
//   Won: finish soonest. Of the moves that leave a zero nim-sum, play the one that takes the most.
//   Lost: last longest. Take one stone from a heap whose lowest set bit is the lowest. Every
//   winning reply then takes one stone too, so the game lasts one move for each stone.
//
// Both have one shape: score every heap, and move in the first heap with the highest score.

#include <stdint.h>

// The stones to take from this heap to leave a zero nim-sum, or 0 if no move in it does.
// The heap has to become `size ^ nim_sum`, which is a move only if that is smaller.
static inline uint64_t strategy_winning_take(uint64_t nim_sum, uint64_t size) {
    uint64_t wanted = size ^ nim_sum;
    uint64_t left = wanted < size ? wanted : size;
    return size - left;
}

// Every bit above the size's lowest set bit, so the lower that bit, the higher the score: an odd
// heap scores ...1110, then 2, 6 and 10 score ...1100, and so on. An empty heap scores 0.
static inline uint64_t strategy_losing_score(uint64_t size) {
    return size ^ -size;
}

// 0 for a heap that must not be chosen. For sizes below 128, the low byte ranks the heaps alike.
static inline uint64_t strategy_score(uint64_t nim_sum, uint64_t size) {
    return nim_sum != 0 ? strategy_winning_take(nim_sum, size) : strategy_losing_score(size);
}

// The stones to take from the heap with the highest score: the winning take, or 1 when lost.
// When lost, `wanted` is the size itself, so leaving at most `size - 1` covers both with no branch.
static inline uint64_t strategy_take(uint64_t nim_sum, uint64_t size) {
    uint64_t wanted = size ^ nim_sum;
    uint64_t left = wanted < size - 1 ? wanted : size - 1;
    return size - left;
}

// Choices that compile to no branch, so that they take the same instructions either way.
// For the same reason, their callers join conditions with & and |, where && and || would branch.

#include <stdbool.h>

static inline int int_select(bool condition, int if_true, int if_false) {
    int mask = -(int)condition; // all ones, or all zeros
    return if_false ^ ((if_true ^ if_false) & mask);
}

static inline int int_min(int a, int b) {
    return a < b ? a : b;
}

static inline int int_max(int a, int b) {
    return a > b ? a : b;
}

// A Nim position within the judge's limits, and the rules of a move.

#include <stddef.h>

enum { MAX_HEAPS = 10, MAX_STONES = 100 };

// All zero is the position with no heaps. Sizes past `count` stay 0, so loops can run to MAX_HEAPS.
typedef struct {
    uint8_t heaps[MAX_HEAPS];
    uint8_t count;
    uint8_t stones;  // the sum of the heaps
    uint8_t nim_sum; // their XOR, which each move keeps up to date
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
    bool heap_exists = move.heap >= 0 && move.heap < position->count;
    return heap_exists && move.take >= 1 && move.take <= position->heaps[move.heap];
}

// The move must be allowed.
static inline void position_play(Position *position, Move move) {
    int before = position->heaps[move.heap];
    int after = before - move.take;
    position->heaps[move.heap] = (uint8_t)after;
    position->stones = (uint8_t)(position->stones - move.take);
    position->nim_sum = (uint8_t)(position->nim_sum ^ before ^ after);
}

// Chooses a move from a table of the strategy's scores, in the same instructions in every position.

#include <assert.h>
#include <limits.h>

// A row of the table gives the score of each heap size. There is a row for each nim-sum below 64,
// with the sizes below 64. That is enough, because at most one heap can hold 64 stones or more. If
// one does, the nim-sum is 64 or more too, and the only winning move is in that heap, the largest.
// So one last row, which has every size, serves to find the largest heap: its score is the size.
enum { ROW_LENGTH = 64, LARGEST_HEAP_ROW = 64 };
static_assert(MAX_STONES < 2 * ROW_LENGTH, "at most one heap may be too large for a row");

typedef struct {
    uint8_t scores[LARGEST_HEAP_ROW * ROW_LENGTH + MAX_STONES + 1]; // row after row
} MoveTable;

static inline void move_table_fill(MoveTable *table) {
    // With the lost row apart, and counters of one byte, compilers fill sixteen scores at a time.
    for (uint8_t size = 0; size < (uint8_t)ROW_LENGTH; size++)
        table->scores[size] = (uint8_t)strategy_score(0, size);
    for (uint8_t nim_sum = 1; nim_sum < (uint8_t)LARGEST_HEAP_ROW; nim_sum++)
        for (uint8_t size = 0; size < (uint8_t)ROW_LENGTH; size++)
            table->scores[nim_sum * ROW_LENGTH + size] = (uint8_t)strategy_score(nim_sum, size);
    for (int size = 0; size <= MAX_STONES; size++)
        table->scores[LARGEST_HEAP_ROW * ROW_LENGTH + size] = (uint8_t)size;
}

// The first heap with the highest score in that row.
static inline int move_table_top_heap(const MoveTable *table, int row, const Position *position) {
    static_assert(MAX_HEAPS <= 16, "a heap's number must fit in four bits");
    const uint8_t *scores = &table->scores[row * ROW_LENGTH];
    // A key holds the score, and below it the heap's number, counted down so that the first wins.
    int top_key = 0;
#pragma GCC unroll 10
    for (int heap = 0; heap < MAX_HEAPS; heap++) {
        int score = scores[position->heaps[heap]];
        top_key = int_max(top_key, score << 4 | (15 - heap));
    }
    return 15 - (top_key & 15);
}

enum { UNLIMITED_TURNS = INT_MAX };

// The move for a player whose clock can pay for so many turns, this one included. A stone must be
// left. It is the strategy's move, unless the position is lost and the turns are too few for its
// longest game, which needs one for every two stones. Then the game is shortened at once: the move
// is in the largest heap, and takes the usual stone and one more for each turn that is lacking.
// The opponent's reply usually takes as many, which leaves a game that the clock can pay for.
static inline Move move_table_choose(const MoveTable *table, const Position *position, int turns) {
    int turns_lacking = position->stones / 2 - turns;
    bool shorten = !position_is_won(position) & (turns_lacking > 0);

    int usual_row = int_min(position->nim_sum, LARGEST_HEAP_ROW);
    int row = int_select(shorten, LARGEST_HEAP_ROW, usual_row);
    int heap = move_table_top_heap(table, row, position);

    uint8_t size = position->heaps[heap];
    int usual_take = (int)strategy_take(position->nim_sum, size);
    int take = int_select(shorten, int_min(1 + turns_lacking, size), usual_take);
    Move move = {heap, take};
    return move;
}

// How many turns our clock can pay for. A move costs nanoseconds, but a judge may charge its own
// overhead to every turn. So the ledger notes how far each player's clock falls from turn to turn.

enum { LEDGER_WINDOW = 7 }; // how many of our last turns say what a turn costs

typedef struct {
    int left_ms; // as last reported; 0 or less if unknown
    // Totals for the game. They are doubles so that their products with a clock cannot overflow.
    double charged_turns, charged_ms;
} PlayerClock;

// All zero is a new ledger.
typedef struct {
    PlayerClock mine, theirs;
    int recent_ms[LEDGER_WINDOW]; // what our last turns were charged, the oldest first
    // Only for the line that the bot prints after the game:
    unsigned turns;
    int64_t own_ns, slowest_ns;
} Ledger;

// Returns what the player's last turn was charged: 0 if the clock rose or a reading is unknown.
static inline int player_clock_update(PlayerClock *player, int left_ms) {
    bool known = (left_ms > 0) & (left_ms <= player->left_ms);
    int charge_ms = int_select(known, player->left_ms - left_ms, 0);
    player->charged_turns += known;
    player->charged_ms += charge_ms;
    player->left_ms = left_ms;
    return charge_ms;
}

// Enters the clocks that came with a TURN.
static inline void ledger_open_turn(Ledger *ledger, int my_ms, int opponent_ms) {
    ledger->turns++;
#pragma GCC unroll 6
    for (int i = 0; i < LEDGER_WINDOW - 1; i++)
        ledger->recent_ms[i] = ledger->recent_ms[i + 1];
    ledger->recent_ms[LEDGER_WINDOW - 1] = player_clock_update(&ledger->mine, my_ms);
    player_clock_update(&ledger->theirs, opponent_ms);
}

// Enters the time that the bot itself spent on that turn.
static inline void ledger_close_turn(Ledger *ledger, int64_t own_ns) {
    ledger->own_ns += own_ns;
    ledger->slowest_ns = own_ns > ledger->slowest_ns ? own_ns : ledger->slowest_ns;
}

// What a turn costs us: the cheapest of the last seven, and so 0 until seven have been charged.
// A stall slows a few turns and is no reason to cut the game short. A slow judge slows them all.
static inline int ledger_turn_cost_ms(const Ledger *ledger) {
    int cost_ms = ledger->recent_ms[0];
#pragma GCC unroll 7
    for (int i = 1; i < LEDGER_WINDOW; i++)
        cost_ms = int_min(cost_ms, ledger->recent_ms[i]);
    return cost_ms;
}

// Whether our clock lasts for more turns than the opponent's, whose turns cost their mean:
//     our time / our cost  >  their time / (their charged ms / their charged turns)
// It is multiplied out, since any of those divisors may be 0.
static inline bool ledger_outlasts_opponent(const Ledger *ledger, int cost_ms) {
    const PlayerClock *mine = &ledger->mine, *theirs = &ledger->theirs;
    bool lasts_longer =
        mine->left_ms * theirs->charged_ms > theirs->left_ms * theirs->charged_turns * cost_ms;
    return lasts_longer & (theirs->left_ms > 0);
}

// The turns that we can pay for, this one included, with a millisecond to spare. There is no limit
// if turns are free, or if the opponent's clock runs out first: a long game then wins on time.
static inline int ledger_affordable_turns(const Ledger *ledger) {
    int cost_ms = ledger_turn_cost_ms(ledger);
    bool unlimited = (cost_ms == 0) | ledger_outlasts_opponent(ledger, cost_ms);
    int turns = (ledger->mine.left_ms - 1) / int_max(cost_ms, 1);
    return int_select(unlimited, UNLIMITED_TURNS, turns);
}

// The words and numbers of a line, in any spacing and letter case. `at` is a cursor into the line.
// The line must have a line end, and no function moves the cursor past it.

#include <string.h>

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

// Steps over the word if it comes next, as a whole field and in either case.
// The loop is unrolled so that each letter is compared with a constant.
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

// Steps over the next field, whatever it holds. Returns its value, or NO_NUMBER.
static inline int take_number(const char **at) {
    if ((*at)[0] == ' ' && is_digit((*at)[1]))
        ++*at; // the usual gap needs no loop
    else if (!find_field(at))
        return NO_NUMBER;
    int value = 0;
    for (; is_digit(**at) && value <= FIELD_MAX / 10; ++*at)
        value = value * 10 + (**at - '0');
    if (is_space(**at))
        return value;
    while (!is_space(**at)) // not a digit, or one digit too many
        ++*at;
    return NO_NUMBER;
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
    bool after_cr;  // that line ended in CR, so an LF that comes next belongs to it
    bool ended;     // no more bytes will come
    char bytes[JUDGE_LINE_BYTES + 1];
} Reader;

static inline void reader_reset(Reader *reader) {
    reader->next = reader->whole = reader->filled = 0;
    reader->line = 0;
    reader->after_cr = reader->ended = false;
}

static inline bool reader_has_line(const Reader *reader) {
    return reader->next < reader->whole;
}

static inline size_t reader_partial_length(const Reader *reader) {
    return reader->filled - reader->whole;
}

// Once the whole lines are parsed: where to put new bytes, and how many fit.
static inline char *reader_space(Reader *reader, size_t *room) {
    size_t partial = reader_partial_length(reader);
    if (partial > 0)
        memmove(reader->bytes, reader->bytes + reader->whole, partial);
    reader->next = reader->whole = 0;
    reader->filled = partial;
    *room = sizeof reader->bytes - partial;
    return reader->bytes + partial;
}

// Takes the bytes just put into the space. A count of 0 ends the input.
static inline void reader_commit(Reader *reader, size_t count) {
    size_t first_new = reader->filled;
    reader->filled += count;
    reader->ended = count == 0;
    if (reader->ended)
        reader->bytes[reader->filled++] = '\n'; // the last line may lack its own
    // The whole lines reach to the last line end, which can only be among the new bytes.
    for (size_t end = reader->filled; end > first_new; end--) {
        if (is_line_end(reader->bytes[end - 1])) {
            reader->whole = end;
            return;
        }
    }
}

// The next whole line, less any byte order mark. There must be one.
static inline const char *reader_open_line(Reader *reader) {
    const char *line = reader->bytes + reader->next;
    bool rest_of_crlf = reader->after_cr && *line == '\n';
    if (!rest_of_crlf)
        reader->line++;
    bool has_mark = line[0] == '\xEF' && line[1] == '\xBB' && line[2] == '\xBF';
    return has_mark ? line + 3 : line;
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
    char text[sizeof REPLY_MOVE "100\n" + 3]; // the 3 pads a half to 16 bytes, one quick copy
    uint8_t length;
} ReplyHalf;

typedef struct {
    ReplyHalf heaps[MAX_HEAPS];      // "REMOVE 3 "
    ReplyHalf takes[MAX_STONES + 1]; // "17\n"
} ReplyTable;

enum { REPLY_ROOM = 2 * sizeof(ReplyHalf) };

// Writes the word, the number and the end. snprintf would have to be paged in at start-up.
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

// Writes the move's line, without a NUL, and returns its length. Each half is copied whole, padding
// and all, and the second overwrites the padding of the first.
static inline size_t reply_table_copy(const ReplyTable *table, Move move, char line[REPLY_ROOM]) {
    const ReplyHalf *heap = &table->heaps[move.heap];
    const ReplyHalf *take = &table->takes[move.take];
    memcpy(line, heap, sizeof *heap);
    memcpy(line + heap->length, take, sizeof *take);
    return (size_t)heap->length + take->length;
}

// One game as the bot plays it: bytes in, bytes out. It touches no descriptor and no clock.
// The caller calls session_step again and again, and does what each event asks.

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

// Monotonic time, in nanoseconds.

#include <time.h>
#ifdef _WIN32
#include <windows.h>
#endif

#define NS_PER_MS INT64_C(1000000)
#define NS_PER_S  INT64_C(1000000000)

#ifdef _WIN32
// MinGW has clock_gettime only in its threads library, which is a DLL that Windows lacks.
static inline int64_t clock_now_ns(void) {
    LARGE_INTEGER ticks, ticks_per_s;
    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&ticks_per_s);
    return (int64_t)((double)ticks.QuadPart * NS_PER_S / (double)ticks_per_s.QuadPart);
}
#else
// Linux answers from the vDSO, without a system call.
static inline int64_t clock_now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * NS_PER_S + now.tv_nsec;
}
#endif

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
static inline void io_wait(int, bool) {}
#else
#include <poll.h>

static inline void io_prepare(void) {}

// Waits until the descriptor is ready. Some judges forbid poll, so call this only after a
// descriptor has proved to be non-blocking.
static inline void io_wait(int fd, bool to_write) {
    struct pollfd wanted = {fd, (short)(to_write ? POLLOUT : POLLIN), 0};
    poll(&wanted, 1, -1);
}
#endif

// After a failed call: whether to try again, having waited if the descriptor was not ready.
static inline bool io_should_retry(int fd, bool to_write) {
    if (errno != EAGAIN)
        return errno == EINTR;
    io_wait(fd, to_write);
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

#define NIMBOT_VERSION "2.0.0"

// nimbot: connects a session to stdin, stdout and the clock. A judge's sandbox may kill a program
// for any system call that a beginner's bot does not make, so this one only reads, writes, asks the
// time and exits.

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

// Bundled from the nimbot sources by `make submission`.
// Checksum, by which make notices a hand edit: 49287dd9cf9bf6a0
