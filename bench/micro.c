// Layer 1: the bot's parts, in process.
#include "arena/referee/wire.h"
#include "bot/session.h"
#include "common/clock.h"
#include "nim/move_table.h"
#include "peers/in_process.h"
#include "samples.h"
#include "shim.h"

#include <stdio.h>
#include <stdlib.h>

// Too many for a branch predictor to learn, and few enough for the second-level cache.
enum { SHUFFLED = 1 << 14, TURNS = 50 };

typedef struct {
    const Position *positions;
    int64_t mask;
} Positions;

// The judge's side of the longest game, from 50 50, cut into the messages that a pipe would carry.
typedef struct {
    char bytes[TURNS * 64];
    size_t ends[1 + TURNS + 1];
} Script;

static Session session;

// The peers' loop, on the same positions in C.
static Move textbook_move(const Position *position) {
    int sum = 0, largest = 0;
    for (int heap = 0; heap < position->count; heap++)
        sum ^= position->heaps[heap];
    for (int heap = 0; sum != 0 && heap < position->count; heap++)
        if ((position->heaps[heap] ^ sum) < position->heaps[heap])
            return (Move){heap, position->heaps[heap] - (position->heaps[heap] ^ sum)};
    for (int heap = 1; heap < position->count; heap++)
        largest = position->heaps[heap] > position->heaps[largest] ? heap : largest;
    return (Move){largest, 1};
}

static void choose_by_table(const void *input, int64_t iterations) {
    Positions from = *(const Positions *)input;
    for (int64_t i = 0; i < iterations; i++) {
        Move move = move_table_best(&session.moves, &from.positions[i & from.mask]);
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
        const char *at = line;
        SHIM_KEEP(take_word(&at, WORD_TURN) || take_word(&at, WORD_OPP_REMOVE));
        while (!is_line_end(*at))
            SHIM_KEEP(take_number(&at));
    }
}

static void keep_ledger(const void *charge_ms, int64_t iterations) {
    Ledger ledger = {0};
    for (int64_t i = 0; i < iterations; i++) {
        int left_ms = 1000 - (int)(i % 16) * *(const int *)charge_ms;
        ledger_open_turn(&ledger, left_ms, left_ms);
        SHIM_KEEP(ledger_affordable_turns(&ledger));
        ledger_close_turn(&ledger, 100);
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
    for (const size_t *end = script->ends;;) {
        SessionEvent event = session_step(&session);
        if (event == SESSION_WANTS_INPUT) {
            size_t room;
            memcpy(reader_space(&session.reader, &room), script->bytes + sent, *end - sent);
            reader_commit(&session.reader, *end - sent);
            sent = *end++;
            continue;
        }
        if (event == SESSION_MOVED)
            ledger_close_turn(&session.ledger, 100);
        else if (event != SESSION_GREETED)
            return written;
        SHIM_KEEP(session.text);
        written += session.length;
    }
}

static void turns_of_nimbot(const void *script, int64_t games) {
    for (int64_t game = 0; game < games; game++)
        SHIM_KEEP(replay(script));
}

static void turns_of_iostream(const void *input, int64_t games) {
    const Script *script = input;
    SHIM_KEEP(textbook_replay(script->bytes, script->ends[TURNS + 1], games));
}

static void write_script(Script *script) {
    size_t length = script->ends[0] =
        wire_opening(script->bytes, &(Position){{50, 50}, 2, 100, 0}, true);
    for (int turn = 1; turn <= TURNS; turn++) {
        const Move *last = turn > 1 ? &(Move){1, 1} : NULL;
        length += wire_turn(script->bytes + length, last, 999 * NS_PER_MS, 999 * NS_PER_MS);
        script->ends[turn] = length;
    }
    script->ends[TURNS + 1] = length + (size_t)sprintf(script->bytes + length, WORD_FINISH "\n");
}

int main(int argc, char **argv) {
    static Position shuffled[SHUFFLED];
    static Script script;
    samples_shuffled(shuffled, SHUFFLED);
    write_script(&script);
    session_init(&session);
    size_t whole_game = strlen(REPLY_READY "\n") + TURNS * strlen(REPLY_MOVE "1 1\n");
    if (replay(&script) != whole_game ||
        textbook_replay(script.bytes, script.ends[TURNS + 1], 1) != whole_game) {
        fputs("micro: a contender did not play the whole game\n", stderr);
        return 2;
    }

    const Position won = {{3, 1, 4}, 3, 8, 6}, lost = {{6, 4, 3, 1}, 4, 14, 0};
    const Position one = {{100}, 1, 100, 100}, ten = {{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}, 10, 55, 11};
    const Positions all = {shuffled, SHUFFLED - 1};
    const Benchmark benchmarks[] = {
        {"choose/won", choose_by_table, &(Positions){&won, 0}, 1},
        {"choose/lost", choose_by_table, &(Positions){&lost, 0}, 1},
        {"choose/one_heap", choose_by_table, &(Positions){&one, 0}, 1},
        {"choose/ten_heaps", choose_by_table, &(Positions){&ten, 0}, 1},
        {"choose/shuffled", choose_by_table, &all, 1},
        {"textbook/choose/won", choose_by_textbook, &(Positions){&won, 0}, 1},
        {"textbook/choose/lost", choose_by_textbook, &(Positions){&lost, 0}, 1},
        {"textbook/choose/one_heap", choose_by_textbook, &(Positions){&one, 0}, 1},
        {"textbook/choose/ten_heaps", choose_by_textbook, &(Positions){&ten, 0}, 1},
        {"textbook/choose/shuffled", choose_by_textbook, &all, 1},
        {"parse/turn", parse, WORD_TURN " 999 998\n", 1},
        {"parse/remove", parse, WORD_OPP_REMOVE " 10 25 998\n", 1},
        {"ledger/fast_judge", keep_ledger, &(int){0}, 1},
        {"ledger/slow_judge", keep_ledger, &(int){40}, 1},
        {"fill_tables", fill_tables, NULL, 1},
        {"whole_turn", turns_of_nimbot, &script, TURNS},
        {"textbook/whole_turn", turns_of_iostream, &script, TURNS},
    };
    return shim_run(argc, argv, benchmarks, sizeof benchmarks / sizeof *benchmarks);
}
