// Pebbles against a search of the game tree, written from the rules alone.
#include "support/testing.h"

#include "solve/pebbles.h"

enum { PILES = 7, LARGEST = 8, KEYS = 9 * 9 * 9 * 9 * 9 * 9 * 9 };

// Empty piles in front change no move, so one table serves every count.
static bool search_wins(int *piles, int count) {
    static signed char known[KEYS];
    int key = 0;
    for (int i = 0; i < count; i++)
        key = key * (LARGEST + 1) + piles[i];
    if (known[key] == 0) {
        bool wins = false;
        for (int i = 0; i < count; i++) {
            int size = piles[i];
            for (piles[i] = i > 0 ? piles[i - 1] : 0; piles[i] < size; piles[i]++)
                wins |= !search_wins(piles, count);
        }
        known[key] = wins ? 1 : -1;
    }
    return known[key] > 0;
}

static void check_position(int *piles, int count) {
    Pebbles pebbles;
    pebbles_start(&pebbles, (uint64_t)count);
    for (int i = 0; i < count; i++)
        pebbles_add(&pebbles, (uint64_t)piles[i]);
    assert_int_equal(pebbles_is_won(&pebbles), search_wins(piles, count));
    if (!pebbles_is_won(&pebbles))
        return;
    PebblesMove move = pebbles_winning_move(&pebbles);
    assert_in_range(move.pile, 1, count);
    int *pile = &piles[move.pile - 1];
    assert_in_range(move.take, 1, *pile - (move.pile > 1 ? pile[-1] : 0));
    *pile -= (int)move.take;
    assert_int_equal(*pile, move.left);
    assert_false(search_wins(piles, count));
    *pile += (int)move.take;
}

static int check_extensions(int *piles, int count) {
    check_position(piles, count);
    int checked = 1;
    for (int size = count > 0 ? piles[count - 1] : 0; count < PILES && size <= LARGEST; size++) {
        piles[count] = size;
        checked += check_extensions(piles, count + 1);
    }
    return checked;
}

static void every_small_position_agrees_with_the_search(void **state) {
    int piles[PILES];
    assert_int_equal(check_extensions(piles, 0), 11440); // 16 choose 7
}

static void the_sample_is_answered_by_both_programs(void **state) {
    scratch_text("sample", "2\n2\n2 2\n3\n1 2 4\n");
    assert_output(run(NIMSOLVE " pebbles $T/sample"), "NIE\nTAK\n");
    assert_output(run(NIMSOLVE " pebbles - < $T/sample"), "NIE\nTAK\n");
    assert_output(run(BUILD "/submit/pebbles/main < $T/sample"), "NIE\nTAK\n");
    assert_output(run(NIMSOLVE " pebbles --explain $T/sample"),
                  "NIE\n  the gaps within pairs XOR to 0: no move wins\n"
                  "TAK\n  the gaps within pairs XOR to 3: take 1 from pile 3, leaving 3\n");
}

static void the_largest_piles_are_exact(void **state) {
    const Run *result = run("echo 2  3 1 999999999999999999 1000000000000000000"
                            "  2 1 1000000000000000000 | " NIMSOLVE " pebbles --explain");
    assert_contains(result->out, "NIE\n");
    assert_contains(result->out, "take 999999999999999999 from pile 2, leaving 1\n");
}

// 1 to n in order has n / 2 gaps of 1, and one more if n is odd.
static void the_most_piles_and_many_cases_are_streamed(void **state) {
    assert_output(run("{ echo 2; for n in 10000000 9999997; do echo $n; seq $n; done; } |"
                      "(ulimit -v 16000; " BUILD "/submit/pebbles/main)"),
                  "NIE\nTAK\n");
    assert_output(run("{ echo 200000; yes '2 1 5' | head -n 200000; } | " BUILD
                      "/submit/pebbles/main | grep -c TAK"),
                  "200000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_position_agrees_with_the_search),
        cmocka_unit_test(the_sample_is_answered_by_both_programs),
        cmocka_unit_test(the_largest_piles_are_exact),
        cmocka_unit_test(the_most_piles_and_many_cases_are_streamed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
