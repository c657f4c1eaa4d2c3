#include "common/number.h"
#include "support/testing.h"

static bool parses(const char *text, uint64_t max, uint64_t *value) {
    return number_parse(text, strlen(text), max, value);
}

static void takes_digits_up_to_the_limit(void **state) {
    uint64_t value;
    assert_true(parses("0", 0, &value));
    assert_int_equal(value, 0);
    assert_true(parses("00100", 100, &value));
    assert_int_equal(value, 100);
    assert_true(parses("18446744073709551615", UINT64_MAX, &value));
    assert_int_equal(value, UINT64_MAX);
}

static void refuses_the_rest_and_keeps_the_value(void **state) {
    const char *texts[] = {"", "-1", "+1", " 1", "1 ", "1.0", "0x1", "1e2", "101", "1000"};
    uint64_t value = 7;
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_false(parses(texts[i], 100, &value));
    assert_false(parses("9", 5, &value));
    assert_false(parses("18446744073709551616", UINT64_MAX, &value));
    assert_int_equal(value, 7);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(takes_digits_up_to_the_limit),
        cmocka_unit_test(refuses_the_rest_and_keeps_the_value),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
