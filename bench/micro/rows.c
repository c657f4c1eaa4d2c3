// The bot's parts, in process. This file is compiled as main.cpp is, so it is also C++.
#include "bot/session.h"
#include "common/clock.h"
#include "nim/move_choice.h"
#include "peers/in_process.h"
#include "samples.h"
#include "shim.h"

#include <stdio.h>

// Too many for a branch predictor to learn, and few enough for the second-level cache.
enum { SHUFFLED = 1 << 14 };

typedef struct {
    const Position *positions;
    int64_t mask;
} Positions;

static Session session;

// The peers' loop, on the same positions.
static Move textbook_move(const Position *position) {
    int sum = 0;
    for (int heap = 0; heap < position->count; heap++)
        sum ^= position->heaps[heap];
    for (int heap = 0; sum != 0 && heap < position->count; heap++)
        if ((position->heaps[heap] ^ sum) < position->heaps[heap]) {
            Move winning = {heap, position->heaps[heap] - (position->heaps[heap] ^ sum)};
            return winning;
        }
    Move move = {0, 1};
    for (int heap = 1; heap < position->count; heap++)
        move.heap = position->heaps[heap] > position->heaps[move.heap] ? heap : move.heap;
    return move;
}

// The bot keeps its nim-sum from move to move, so it has none to compute here. The textbook does.
static void choose_by_table(const void *input, int64_t iterations) {
    Positions from = *(const Positions *)input;
    int turns = UNLIMITED_TURNS;
    SHIM_FORGET(turns); // or the compiler would drop the clock rule, which the bot pays for
    for (int64_t i = 0; i < iterations; i++) {
        Move move = move_table_choose(&session.moves, &from.positions[i & from.mask], turns);
        SHIM_KEEP(move.heap + move.take);
    }
}

static void choose_by_textbook(const void *input, int64_t iterations) {
    Positions from = *(const Positions *)input;
    for (int64_t i = 0; i < iterations; i++) {
        Move move = textbook_move(&from.positions[i & from.mask]);
        SHIM_KEEP(move.heap + move.take);
    }
}

static void parse(const void *line, int64_t iterations) {
    for (int64_t i = 0; i < iterations; i++) {
        const char *at = (const char *)line;
        SHIM_KEEP(take_word(&at, WORD_TURN) || take_word(&at, WORD_OPP_REMOVE));
        while (!is_line_end(*at))
            SHIM_KEEP(take_number(&at));
    }
}

static void keep_ledger(const void *charge_ms, int64_t iterations) {
    session_restart(&session);
    for (int64_t i = 0; i < iterations; i++) {
        int left_ms = 1000 - (int)(i % 16) * *(const int *)charge_ms;
        ledger_open_turn(&session.game.ledger, left_ms, left_ms);
        SHIM_KEEP(ledger_affordable_turns(&session.game.ledger));
        ledger_close_turn(&session.game.ledger, 100);
    }
}

static void fill_tables(const void *unused, int64_t iterations) {
    (void)unused;
    for (int64_t i = 0; i < iterations; i++) {
        session_init(&session);
        SHIM_KEEP(&session);
    }
}

// As the bot's main does, with memcpy for read. Returns the bytes that it would have written.
static size_t replay(const Script *script) {
    session_restart(&session);
    size_t written = 0, sent = 0;
    int64_t since_ns = 0;
    for (const size_t *end = script->ends;;) {
        SessionEvent event = session_step(&session);
        if (event == SESSION_WANTS_INPUT) {
            size_t room;
            memcpy(reader_space(&session.reader, &room), script->bytes + sent, *end - sent);
            since_ns = clock_now_ns();
            reader_commit(&session.reader, *end - sent);
            sent = *end++;
            continue;
        }
        if (event == SESSION_MOVED)
            ledger_close_turn(&session.game.ledger, clock_now_ns() - since_ns);
        else if (event != SESSION_GREETED)
            return written;
        SHIM_KEEP(session.text);
        written += session.length;
    }
}

static void turns_of_nimbot(const void *script, int64_t games) {
    for (int64_t game = 0; game < games; game++)
        SHIM_KEEP(replay((const Script *)script));
}

static size_t replay_textbook(const Script *script, int64_t games) {
    return textbook_replay(script->bytes, script->ends[SCRIPT_TURNS + 1], games);
}

static void turns_of_iostream(const void *script, int64_t games) {
    SHIM_KEEP(replay_textbook((const Script *)script, games));
}

int main(int argc, char **argv) {
    static Position shuffled[SHUFFLED];
    static Script script;
    samples_shuffled(shuffled, SHUFFLED);
    samples_script(&script);
    session_init(&session);
    size_t whole_game = strlen(REPLY_READY "\n") + SCRIPT_TURNS * strlen(REPLY_MOVE "1 1\n");
    if (replay(&script) != whole_game || replay_textbook(&script, 1) != whole_game) {
        fputs("micro: a contender did not play the whole game\n", stderr);
        return 2;
    }

    Position fixed[] = {{{3, 1, 4}, 3, 8, 6},
                        {{6, 4, 3, 1}, 4, 14, 0},
                        {{100}, 1, 100, 100},
                        {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 10, 55, 11}};
    const Positions won = {&fixed[0], 0}, lost = {&fixed[1], 0}, one = {&fixed[2], 0},
                    ten = {&fixed[3], 0}, all = {shuffled, SHUFFLED - 1};
    const int fast_ms = 0, slow_ms = 40;
    const Benchmark benchmarks[] = {
        {"choose/won", choose_by_table, &won, 1, "as submitted"},
        {"choose/lost", choose_by_table, &lost, 1, "as submitted"},
        {"choose/one_heap", choose_by_table, &one, 1, "as submitted"},
        {"choose/ten_heaps", choose_by_table, &ten, 1, "as submitted"},
        {"choose/shuffled", choose_by_table, &all, 1, "as submitted"},
        {"textbook/choose/won", choose_by_textbook, &won, 1, ""},
        {"textbook/choose/lost", choose_by_textbook, &lost, 1, ""},
        {"textbook/choose/one_heap", choose_by_textbook, &one, 1, ""},
        {"textbook/choose/ten_heaps", choose_by_textbook, &ten, 1, ""},
        {"textbook/choose/shuffled", choose_by_textbook, &all, 1, ""},
        {"parse/turn", parse, WORD_TURN " 999 998\n", 1, ""},
        {"parse/remove", parse, WORD_OPP_REMOVE " 10 25 998\n", 1, ""},
        {"ledger/fast_judge", keep_ledger, &fast_ms, 1, ""},
        {"ledger/slow_judge", keep_ledger, &slow_ms, 1, ""},
        {"fill_tables", fill_tables, NULL, 1, ""},
        {"whole_turn", turns_of_nimbot, &script, SCRIPT_TURNS, "with the clock readings"},
        {"textbook/whole_turn", turns_of_iostream, &script, SCRIPT_TURNS, ""},
    };
    return shim_run(argc, argv, benchmarks, sizeof benchmarks / sizeof *benchmarks);
}
