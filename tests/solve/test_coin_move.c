// The Coin Move Game against a search of the game tree, written from the rules alone.
#include "support/testing.h"

#include "common/rng.h"
#include "solve/coin_move/report.h"

#include <unistd.h>

enum { FARTHEST = 1000000 };

// Whether the player to move wins, by square and last slide (0 for none).
static bool wins[FARTHEST + 1][COIN_MAX_SLIDE + 1];

static bool landing_wins(const CoinGame *game, int square, int slide) {
    bool marked = square < 0 || (square > 0 && (uint64_t)square % game->block == 0);
    return !marked && !wins[square][slide];
}

static void search(const CoinGame *game, int top) {
    for (int square = 0; square <= top; square++) {
        bool slide_wins[COIN_MAX_SLIDE + 1];
        for (int slide = 1; slide <= game->max_slide; slide++)
            slide_wins[slide] = landing_wins(game, square - slide, slide);
        for (int last = 0; last <= game->max_slide; last++) {
            bool found = false;
            for (int slide = 1; slide <= game->max_slide && !found; slide++)
                found = slide != last && slide_wins[slide];
            wins[square][last] = found;
        }
    }
}

static void check_start(const CoinGame *game, int start) {
    int largest = -1, slides = 0;
    for (int slide = game->max_slide; slide >= 1; slide--)
        if (landing_wins(game, start - slide, slide)) {
            largest = start - slide;
            slides |= 1 << (slide - 1);
        }
    assert_int_equal(coin_solve(game, (uint64_t)start), slides);
    assert_int_equal(coin_answer(game, (uint64_t)start), largest);
}

static void every_small_case_agrees_with_the_search(void **state) {
    for (CoinGame game = {.block = 1}; game.block <= 40; game.block++)
        for (game.max_slide = 1; game.max_slide <= 7; game.max_slide++) {
            search(&game, 200);
            for (int start = 1; start <= 200; start++)
                check_start(&game, start);
        }
}

static void far_starts_agree_with_the_search(void **state) {
    static const int LARGEST_BLOCKS[] = {10, 300, 20000};
    Rng rng = {1};
    for (int k = 1; k <= COIN_MAX_SLIDE; k++) {
        CoinGame game = {(uint64_t)rng_between(&rng, 2, LARGEST_BLOCKS[k % 3]), k};
        search(&game, FARTHEST);
        for (int i = 0; i < 200; i++)
            check_start(&game, i == 0 ? FARTHEST : rng_between(&rng, 1, FARTHEST));
    }
}

// The first square from which the table, as far as `top`, repeats with this period.
static int lead_in_of(const CoinGame *game, int period, int top) {
    for (int square = top - period; square >= 0; square--)
        for (int slide = 1; slide <= game->max_slide; slide++)
            if (landing_wins(game, square, slide) != landing_wins(game, square + period, slide))
                return square + 1;
    return 0;
}

static void the_cycle_is_the_earliest_and_shortest(void **state) {
    for (CoinGame game = {.block = 1}; game.block <= 30; game.block++)
        for (game.max_slide = 1; game.max_slide <= COIN_MAX_SLIDE; game.max_slide++) {
            CoinCycle cycle = coin_find_cycle(&game);
            int period = (int)(cycle.blocks * game.block), lead_in = (int)cycle.lead_in;
            int top = lead_in + 3 * period + 2 * game.max_slide;
            search(&game, top);
            assert_int_equal(lead_in_of(&game, period, top), lead_in);
            for (int shorter = (int)game.block; shorter < period; shorter += (int)game.block)
                assert_true(lead_in_of(&game, shorter, top) > lead_in);
        }
}

// No search reaches 10^18, but a whole number of periods below it lies a start that one does.
static void huge_starts_match_their_place_in_the_cycle(void **state) {
    for (CoinGame game = {2, 3}; game.max_slide <= COIN_MAX_SLIDE;
         game.max_slide++, game.block += 7) {
        CoinCycle cycle = coin_find_cycle(&game);
        uint64_t far = UINT64_C(1000000000000000000), period = cycle.blocks * game.block;
        uint64_t near = far % period + 100 * period;
        search(&game, (int)near);
        check_start(&game, (int)near);
        assert_int_equal(coin_solve(&game, far), coin_solve(&game, near));
    }
}

static void the_known_traps_are_answered_by_both_programs(void **state) {
    scratch_text("traps", "7\n6 3 15\n7 4 5\n2 6 5\n2 7 6\n5 3 5\n6 3 6\n6 6 6\n");
    const char *answers = "13\n-1\n0\n3\n4\n5\n3\n";
    assert_output(run(NIMSOLVE " coin-move $T/traps"), answers);
    assert_output(run(BUILD "/submit/coin-move/main < $T/traps"), answers);
    assert_output(run(NIMSOLVE " coin-move $T/traps --explain | grep -v '^ '"), answers);
}

static void the_submission_prefers_the_judges_files(void **state) {
    assert_status(run("mkdir $T/judge && cp " BUILD "/submit/coin-move/main $T/judge"), 0);
    scratch_text("judge/coinmove.inp", "1\r\n6 3 15");
    assert_output(run("cd $T/judge && echo 1 7 4 5 | ./main"), "");
    assert_output(run("cat $T/judge/coinmove.out"), "13\n");
    assert_error(run("cd $T/judge && ln -sf /dev/full coinmove.out && ./main"), "cannot write");
    assert_error(run("cd $T/judge && ln -sf . coinmove.out && ./main"),
                 "cannot write coinmove.out");
    assert_int_equal(remove(scratch("judge/coinmove.inp")), 0);
    assert_int_equal(symlink("coinmove.inp", scratch("judge/coinmove.inp")), 0);
    assert_error(run("cd $T/judge && ./main"), "cannot read coinmove.inp");
}

static void explain_gives_the_moves_the_cycle_and_the_table(void **state) {
    assert_output(run("echo 1 3 3 6 | " NIMSOLVE " coin-move --explain"),
                  "5\n"
                  "  winning first moves: slide 1 to 5, slide 2 to 4\n"
                  "  cycle: period 9 (3 x P), after a lead-in of 6\n"
                  "  W or L for the player to move, by the length of the last slide:\n"
                  "  square  none  1  2  3\n"
                  "       0     L  L  L  L\n"
                  "       1     W  L  W  W\n"
                  "       2     W  W  W  W\n"
                  "       3  marked\n"
                  "       4     L  L  L  L\n"
                  "       5     W  L  W  W\n"
                  "       6     W  marked\n");
    const Run *result = run("echo 3  6 3 6  7 4 5  6 3 101 | " NIMSOLVE " coin-move --explain");
    assert_contains(result->out, "moves: slide 1 to 5, slide 2 to 4, slide 3 to 3\n"
                                 "  cycle: period 12 (2 x P), after a lead-in of 8\n");
    assert_contains(result->out, "-1\n  winning first moves: none\n");
    assert_int_equal(count_of(result->out, "square  none"), 2);
}

static void a_period_may_pass_64_bits(void **state) {
    const uint64_t base = UINT64_C(1000000000000000000);
    for (CoinGame game = {base - 1, 16}; game.block > base - 1000; game.block--) {
        CoinCycle cycle = coin_find_cycle(&game);
        if (cycle.blocks < 19)
            continue;
        // (10^18 - x) times n is (n - 1) times 10^18, plus 10^18 - n x.
        char expected[64];
        snprintf(expected, sizeof expected, "period %" PRIu64 "%" PRIu64 " ", cycle.blocks - 1,
                 base - cycle.blocks * (base - game.block));
        const Run *result =
            run("echo 1 %" PRIu64 " 16 1000 | " NIMSOLVE " coin-move --explain", game.block);
        assert_contains(result->out, expected);
        return;
    }
    fail_msg("found no period that long");
}

static void the_submission_opens_with_its_game(void **state) {
    const Run *result = run("cat " BUILD "/submit/coin-move/main.cpp");
    assert_ptr_equal(strstr(result->out, "// The Coin Move Game"), result->out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_case_agrees_with_the_search),
        cmocka_unit_test(far_starts_agree_with_the_search),
        cmocka_unit_test(the_cycle_is_the_earliest_and_shortest),
        cmocka_unit_test(huge_starts_match_their_place_in_the_cycle),
        cmocka_unit_test(the_known_traps_are_answered_by_both_programs),
        cmocka_unit_test(the_submission_prefers_the_judges_files),
        cmocka_unit_test(explain_gives_the_moves_the_cycle_and_the_table),
        cmocka_unit_test(a_period_may_pass_64_bits),
        cmocka_unit_test(the_submission_opens_with_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
