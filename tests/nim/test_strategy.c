#include "common/rng.h"
#include "nim/move_choice.h"
#include "support/testing.h"

static MoveTable table;

static int moves_to_the_end(Position position) {
    int moves = 0;
    for (; position.stones > 0; moves++) {
        Move move = move_table_choose(&table, &position, UNLIMITED_TURNS);
        assert_true(position_allows(&position, move));
        position_play(&position, move);
    }
    return moves;
}

static void assert_move(const char *sizes, int turns, int heap_number, int take) {
    Position position = position_of(sizes);
    Move move = move_table_choose(&table, &position, turns);
    assert_int_equal(move.heap + 1, heap_number);
    assert_int_equal(move.take, take);
}

static void won_takes_the_most_stones(void **state) {
    assert_move("100", 1, 1, 100);
    assert_move("36 64", 1, 2, 28);
    assert_move("37 63", 1, 2, 26);
    assert_move("3 1 4", 1, 3, 2);
    assert_move("4 7 6", 0, 2, 5);
    assert_move("1 1 1 1 1 1 1 1 1 91", 1, 10, 90);
}

static void lost_lasts_one_move_a_stone(void **state) {
    assert_move("6 4 3 1", 7, 3, 1);
    assert_int_equal(moves_to_the_end(position_of("6 4 3 1")), 14);
    assert_int_equal(moves_to_the_end(position_of("50 50")), 100);
}

static void lost_and_short_of_turns_takes_from_the_largest(void **state) {
    assert_move("4 6 3 1", 6, 2, 2);
    assert_move("4 6 3 1", 3, 2, 5);
    assert_move("4 6 3 1", 0, 2, 6);
}

static void heap_order_does_not_change_the_length(void **state) {
    Rng rng = {1};
    for (int round = 0; round < 20000; round++) {
        Position position = {0};
        for (int count = rng_between(&rng, 1, MAX_HEAPS); count > 0; count--)
            position_add_heap(&position, rng_between(&rng, 1, 30));
        Position shuffled = position;
        for (int heap = position.count - 1; heap > 0; heap--) {
            int other = rng_between(&rng, 0, heap);
            uint8_t size = shuffled.heaps[heap];
            shuffled.heaps[heap] = shuffled.heaps[other];
            shuffled.heaps[other] = size;
        }
        assert_int_equal(moves_to_the_end(shuffled), moves_to_the_end(position));
    }
}

static void only_legal_moves_are_allowed(void **state) {
    Position position = position_of("3 1");
    assert_true(position_allows(&position, (Move){0, 3}));
    Move illegal[] = {{0, 4}, {0, 0}, {0, -1}, {-1, 1}, {2, 1}, {MAX_HEAPS, 1}};
    for (size_t i = 0; i < COUNT(illegal); i++)
        assert_false(position_allows(&position, illegal[i]));
}

static void the_solver_agrees_and_catches_wrong_rules(void **state) {
    const Run *result = run(BUILD "/tests/verify/verify 40");
    assert_status(result, 0);
    assert_contains(result->out, " 0 mismatches");
    assert_status(run(BUILD "/tests/verify/verify 20 largest"), 1);
    assert_status(run(BUILD "/tests/verify/verify 20 greedy"), 1);
}

int main(void) {
    move_table_fill(&table);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(won_takes_the_most_stones),
        cmocka_unit_test(lost_lasts_one_move_a_stone),
        cmocka_unit_test(lost_and_short_of_turns_takes_from_the_largest),
        cmocka_unit_test(heap_order_does_not_change_the_length),
        cmocka_unit_test(only_legal_moves_are_allowed),
        cmocka_unit_test(the_solver_agrees_and_catches_wrong_rules),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
