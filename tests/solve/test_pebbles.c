// Pebbles against a search of the game tree, written from the rules alone.
#include "support/testing.h"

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

typedef void Visit(FILE *file, int *piles, int count);

static void write_case(FILE *file, int *piles, int count) {
    fprintf(file, "\n%d", count);
    for (int i = 0; i < count; i++)
        fprintf(file, " %d", piles[i]);
}

static void check_answer(FILE *file, int *piles, int count) {
    char answer[4], reason[80];
    assert_int_equal(fscanf(file, "%3s %*[^:]: %79[^\n]", answer, reason), 2);
    bool wins = search_wins(piles, count);
    assert_string_equal(answer, wins ? "TAK" : "NIE");
    if (!wins) {
        assert_string_equal(reason, "no move wins");
        return;
    }
    int take, place, left;
    assert_int_equal(sscanf(reason, "take %d from pile %d, leaving %d", &take, &place, &left), 3);
    assert_in_range(place, 1, count);
    int *pile = &piles[place - 1];
    assert_in_range(take, 1, *pile - (place > 1 ? pile[-1] : 0));
    *pile -= take;
    assert_int_equal(*pile, left);
    assert_false(search_wins(piles, count));
    *pile += take;
}

static void visit_extensions(Visit *visit, FILE *file, int *piles, int count) {
    visit(file, piles, count);
    for (int size = count > 0 ? piles[count - 1] : 0; count < PILES && size <= LARGEST; size++) {
        piles[count] = size;
        visit_extensions(visit, file, piles, count + 1);
    }
}

static void every_small_position_agrees_with_the_search(void **state) {
    int piles[PILES];
    FILE *file = fopen(scratch("all"), "w");
    assert_non_null(file);
    fputs("11440", file); // 16 choose 7
    visit_extensions(write_case, file, piles, 0);
    assert_int_equal(fclose(file), 0);

    assert_status(run(NIMSOLVE " pebbles --explain $T/all > $T/explained"), 0);
    file = fopen(scratch("explained"), "r");
    assert_non_null(file);
    visit_extensions(check_answer, file, piles, 0);
    fclose(file);

    assert_status(run(BUILD "/submit/pebbles/main < $T/all > $T/answers"), 0);
    assert_status(run("grep -v '^ ' $T/explained | cmp - $T/answers"), 0);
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
    assert_status(result, 0);
    assert_contains(result->out, "NIE\n");
    assert_contains(result->out, "take 999999999999999999 from pile 2, leaving 1\n");
}

// Piles of 1 with a last pile of 2 have one gap of 1, and a second if their number is odd.
static const Run *solve_long_case(int count, const char *program) {
    return run("(echo 1 %d; yes '1 ' | tr -d '\\n' | head -c %d; echo 2) | (%s)", count,
               2 * (count - 1), program);
}

static void the_most_piles_and_many_cases_are_streamed(void **state) {
    assert_output(solve_long_case(10000000, NIMSOLVE " pebbles"), "TAK\n");
    assert_output(solve_long_case(2000001, "ulimit -v 16000; " BUILD "/submit/pebbles/main"),
                  "NIE\n");
    assert_output(run("{ echo 200000; yes '2 1 5' | head -n 200000; } | " BUILD
                      "/submit/pebbles/main | grep -c TAK"),
                  "200000\n");
}

static void the_submission_opens_with_its_game(void **state) {
    const Run *result = run("cat " BUILD "/submit/pebbles/main.cpp");
    assert_ptr_equal(strstr(result->out, "// Pebbles"), result->out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_small_position_agrees_with_the_search),
        cmocka_unit_test(the_sample_is_answered_by_both_programs),
        cmocka_unit_test(the_largest_piles_are_exact),
        cmocka_unit_test(the_most_piles_and_many_cases_are_streamed),
        cmocka_unit_test(the_submission_opens_with_its_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
