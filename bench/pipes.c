// Layers 2 and 3: contenders play first against @perfect, under the arena's own referee.
//
// Usage: pipes ROUNDS HEAPS ARGV..., where each ARGV is a contender's command as a JSON list.
// Prints one line of JSON a game: [contender, start-up ns, clock ns, forfeit, [ns of each turn]].
#include "arena/os/interrupt.h"
#include "arena/referee/referee.h"
#include "arena/referee/starts.h"
#include "common/clock.h"
#include "common/number.h"
#include "common/program.h"

#include <jansson.h>
#include <string.h>

// A contender whose game takes longer than this sits out some rounds, to keep the run short.
enum {
    GAME_BUDGET_MS = 3,
    WARM_UP_GAMES = 3,
    FEWEST_GAMES = 10,
    MAX_CONTENDERS = 64,
    MAX_WORDS = 64
};

typedef struct {
    int index;
    json_t *words;
    char *argv[MAX_WORDS + 1];
    BotSpec entrant;
    int64_t stride; // plays every so many rounds; 0 once it has forfeited
} Contender;

static bool read_contender(Contender *contender, const char *argument) {
    contender->words = json_loads(argument, 0, NULL);
    size_t count = json_array_size(contender->words);
    for (size_t i = 0; i < count && i < MAX_WORDS; i++)
        contender->argv[i] = (char *)json_string_value(json_array_get(contender->words, i));
    contender->entrant = (BotSpec){.name = contender->argv[0], .argv = contender->argv};
    return (contender->argv[0] != NULL && count <= MAX_WORDS) ||
           program_error("not a command: %s", argument);
}

static bool play(const Contender *contender, Game *game) {
    static const BotSpec PERFECT = {.name = "@perfect", .kind = BOT_PERFECT};
    const BotSpec *seats[SEATS] = {&contender->entrant, &PERFECT};
    return referee_play(game, seats, &(GameSettings){.time_ms = JUDGE_GAME_MS}) == PLAY_DONE;
}

static bool warm_up(Contender *contender, Game *game, int64_t rounds) {
    int64_t fastest_ns = INT64_MAX;
    for (int i = 0; i < WARM_UP_GAMES; i++) {
        int64_t began_ns = clock_now_ns();
        if (!play(contender, game))
            return false;
        int64_t ns = clock_now_ns() - began_ns;
        fastest_ns = ns < fastest_ns ? ns : fastest_ns;
        if (game->reason != REASON_LAST_STONE)
            break;
    }
    int64_t stride = fastest_ns / (GAME_BUDGET_MS * NS_PER_MS), widest = rounds / FEWEST_GAMES;
    contender->stride = 1 + (stride < widest ? stride : widest);
    return true;
}

static void print_game(const Contender *contender, const Game *game) {
    json_t *turns = json_array();
    for (int i = SEAT_FIRST; i < game->ply_count; i += SEATS)
        json_array_append_new(turns, json_integer(game->plies[i].ns));
    json_t *forfeit = game->reason == REASON_LAST_STONE
                          ? json_null()
                          : json_sprintf("%s: %s", REASON_NAMES[game->reason], game->forfeit.cause);
    json_t *line =
        json_pack("[i I I o o]", contender->index, (json_int_t)game->startup_ns[SEAT_FIRST],
                  (json_int_t)game->clock_ns[SEAT_FIRST], forfeit, turns);
    json_dumpf(line, stdout, JSON_COMPACT);
    putchar('\n');
    json_decref(line);
}

// In a new order each round, so that nobody always follows an interpreter into cold caches.
static bool play_round(Contender *contenders, int count, int64_t round, Game *game, Rng *rng) {
    int order[MAX_CONTENDERS] = {0};
    for (int i = 0; i < count; i++) {
        int other = rng_between(rng, 0, i);
        order[i] = order[other];
        order[other] = i;
    }
    for (int i = 0; i < count; i++) {
        Contender *contender = &contenders[order[i]];
        if (contender->stride == 0 || round % contender->stride != 0)
            continue;
        if (!play(contender, game))
            return false;
        print_game(contender, game);
        if (game->reason != REASON_LAST_STONE)
            contender->stride = 0;
    }
    return true;
}

static bool run(int64_t rounds, const Position *start, char **arguments, int count) {
    static Contender contenders[MAX_CONTENDERS];
    Game game = {.number = 1, .start = *start};
    for (int i = 0; i < count; i++) {
        contenders[i].index = i;
        if (!read_contender(&contenders[i], arguments[i]) ||
            !warm_up(&contenders[i], &game, rounds))
            return false;
    }
    Rng rng = {1};
    for (int64_t round = 0; round < rounds; round++)
        if (!play_round(contenders, count, round, &game, &rng))
            return false;
    return true;
}

int main(int argc, char **argv) {
    program_start("pipes");
    uint64_t rounds;
    if (argc < 4 || argc - 3 > MAX_CONTENDERS ||
        !number_parse(argv[1], strlen(argv[1]), INT32_MAX, &rounds)) {
        program_say("usage: pipes ROUNDS HEAPS ARGV..., with up to %d of those", MAX_CONTENDERS);
        return STATUS_ERROR;
    }
    Starts starts;
    bool ran = starts_from_heaps(&starts, argv[2]) && interrupt_init() &&
               run((int64_t)rounds, starts.list, argv + 3, argc - 3);
    starts_destroy(&starts);
    return program_finish(ran ? STATUS_OK : STATUS_ERROR);
}
