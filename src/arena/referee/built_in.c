#include "arena/referee/built_in.h"

#include "arena/referee/game.h"
#include "common/number.h"
#include "common/program.h"
#include "nim/strategy.h"

static bool prepare_sloppy(BotSpec *bot, const char *number) {
    char *end;
    bot->kind = BOT_SLOPPY;
    bot->slip = strtod(number, &end);
    return (end != number && *end == '\0' && bot->slip >= 0 && bot->slip <= 1) ||
           program_error("'%s' needs a probability from 0 to 1, as in @sloppy:0.05", bot->name);
}

static bool prepare_endgame(BotSpec *bot, const char *number) {
    uint64_t stones;
    if (!number_parse(number, strlen(number), MAX_STONES, &stones))
        return program_error("'%s' needs a number of stones from 0 to %d, as in @endgame:20",
                             bot->name, MAX_STONES);
    bot->kind = BOT_ENDGAME;
    bot->endgame = (int)stones;
    return true;
}

static bool prepare_kind(BotSpec *bot, const char *name) {
    static const char *const PLAIN[] = {[BOT_PERFECT] = "@perfect",
                                        [BOT_TEXTBOOK] = "@textbook",
                                        [BOT_TAKE_ONE] = "@take-one",
                                        [BOT_NEVER_EMPTIES] = "@never-empties",
                                        [BOT_HUMAN] = "@human"};
    for (BotKind kind = 0; kind < G_N_ELEMENTS(PLAIN); kind++)
        if (g_strcmp0(name, PLAIN[kind]) == 0) {
            bot->kind = kind;
            return true;
        }
    if (strcmp(name, "@random") == 0)
        return prepare_sloppy(bot, "1");
    if (g_str_has_prefix(name, "@sloppy:"))
        return prepare_sloppy(bot, name + strlen("@sloppy:"));
    if (g_str_has_prefix(name, "@endgame:"))
        return prepare_endgame(bot, name + strlen("@endgame:"));
    return program_error("unknown built-in '%s'; there are @perfect, @textbook, @sloppy:P, "
                         "@random, @take-one, @endgame:N, @never-empties and @human",
                         bot->name);
}

static bool prepare_pace(BotSpec *bot, const char *pace) {
    if (bot->kind == BOT_HUMAN)
        return program_error("@human has no clock, so it takes no +Nms");
    uint64_t ms;
    if (!g_str_has_suffix(pace, "ms") ||
        !number_parse(pace, strlen(pace) - strlen("ms"), LONGEST_MS, &ms))
        return program_error("'%s' needs a wait from 0 to %d whole ms, as in @perfect+18ms",
                             bot->name, LONGEST_MS);
    bot->pace_ms = (int64_t)ms;
    return true;
}

bool built_in_prepare(BotSpec *bot) {
    g_auto(GStrv) parts = g_strsplit(bot->name, "+", 2);
    return prepare_kind(bot, parts[0]) && (parts[1] == NULL || prepare_pace(bot, parts[1]));
}

// Won: the winning move that takes the most. Lost: one stone from a heap whose lowest set bit is
// the lowest. These are nimbot's rules written anew, so that a change to the bot cannot move the
// standard that it is measured by.
Move best_move(const Position *position) {
    Move best = {0, 0};
    int lowest_bit = INT_MAX;
    for (int heap = 0; heap < position->count; heap++) {
        int size = position->heaps[heap], take = size - (size ^ position->nim_sum);
        if (take > best.take) {
            best = (Move){heap, take};
        } else if (!position_is_won(position) && size > 0 && (size & -size) < lowest_bit) {
            best = (Move){heap, 1};
            lowest_bit = size & -size;
        }
    }
    return best;
}

// Returns how many there are.
static int list_winning_moves(const Position *position, Move moves[MAX_HEAPS]) {
    int count = 0;
    for (int heap = 0; heap < position->count; heap++) {
        int take = (int)strategy_winning_take(position->nim_sum, position->heaps[heap]);
        if (take > 0)
            moves[count++] = (Move){heap, take};
    }
    return count;
}

// Every legal move is equally likely: there is one for each stone.
static Move random_move(const Position *position, Rng *rng) {
    Move move = {0, rng_between(rng, 1, position->stones)};
    while (move.take > position->heaps[move.heap])
        move.take -= position->heaps[move.heap++];
    return move;
}

static Move one_from_largest(const Position *position) {
    Move move = {0, 1};
    for (int heap = 1; heap < position->count; heap++)
        if (position->heaps[heap] > position->heaps[move.heap])
            move.heap = heap;
    return move;
}

// The first winning move that it sees, or else one stone from the largest heap.
static Move textbook_move(const Position *position, bool may_empty) {
    Move winning[MAX_HEAPS];
    int count = list_winning_moves(position, winning);
    for (int i = 0; i < count; i++)
        if (may_empty || winning[i].take < position->heaps[winning[i].heap])
            return winning[i];
    return one_from_largest(position);
}

static Move sloppy_move(const Position *position, double slip, Rng *rng) {
    Move winning[MAX_HEAPS];
    int count = list_winning_moves(position, winning);
    if (count == 0 || rng_fraction(rng) < slip)
        return random_move(position, rng);
    return winning[rng_between(rng, 0, count - 1)];
}

Move built_in_move(const BotSpec *bot, const Position *position, Rng *rng) {
    switch (bot->kind) {
    case BOT_PERFECT:
        return best_move(position);
    case BOT_TEXTBOOK:
        return textbook_move(position, true);
    case BOT_NEVER_EMPTIES:
        return textbook_move(position, false);
    case BOT_TAKE_ONE:
        return one_from_largest(position);
    case BOT_ENDGAME:
        return position->stones <= bot->endgame ? textbook_move(position, true)
                                                : random_move(position, rng);
    default:
        return sloppy_move(position, bot->slip, rng);
    }
}
