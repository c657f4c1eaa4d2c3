#include "arena/referee/starts.h"
#include "support/arena.h"

// Plays $T/starts as the command `convert` saves it.
static const Run *play_file(const char *convert) {
    remove(scratch("r"));
    assert_status(run("%s < $T/starts > $T/saved", convert), 0);
    return run(MATCH "@random @random --starts $T/saved --record $T/r");
}

// The first game of each pair must have these starts, written as "[3,1,4][10,5]".
static void assert_played(const Run *result, const char *expected) {
    assert_status(result, 0);
    g_autoptr(GString) starts = g_string_new("");
    json_t *games = read_record("r");
    for (size_t i = 0; i < json_array_size(games); i += 2) {
        g_autofree char *heaps =
            json_dumps(json_find(json_array_get(games, i), "heaps"), JSON_COMPACT);
        g_string_append(starts, heaps);
    }
    assert_string_equal(starts->str, expected);
}

static void files_as_people_save_them(void **state) {
    const char *files[] = {
        "3 1 4\n10 5\n",
        "\uFEFF3,1,4\r\n10,5,\r\n,,\r\n",
        "3\t1\t4\r10\t\t5",
        "# two starts\n\n[3, 1, 4]  # won\n(10, 5) // won too\n\x1A",
        "[\n  [3,1,4],\n  [10,5]\n]\n",
        "[[3, 1, 4],\n [10, 5]]\n",
        "sep=;\n\"3\";\"1\";\"4\"\n\"10\";\"5\";\"\"\n",
        "3.0,1.00,+4\n10.0,5.0,\n",
        "3,0;1,00;4\n10,0;5,0;\n",
        "\"3,1,4\"\n'10 5'\n",
        "3\u00A01\2404\n\u201C10\uFF0C5\u201D\n",
        ",3,1,4\n,10,5,\n",
        "```\n3E+00 \uFF11 4\n\uFF11\uFF10 5\n```\n",
        "| 3 | 1 | 4 |\n| 10 | 5 |\n",
        "3 1 4\n\uFEFF10 5 # caf\xE9\n",
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        scratch_text("starts", files[i]);
        const Run *result = play_file("cat");
        assert_string_equal(result->err, "");
        assert_played(result, "[3,1,4][10,5]");
    }
}

static void utf16_with_or_without_a_mark(void **state) {
    scratch_text("starts", "3\t1\t4 # 님 \U0001F642\r\n10\u00A05\r\n");
    const char *converts[] = {"iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-16BE",
                              "iconv -f UTF-8 -t UTF-16LE"};
    for (size_t i = 0; i < COUNT(converts); i++)
        assert_played(play_file(converts[i]), "[3,1,4][10,5]");
}

static void a_header_is_skipped_aloud(void **state) {
    const char *files[] = {"heap 1,heap 2,\n3,1\n", "My starts\n\nheaps\n3 1\n",
                           "\"더미1\";\"더미2\"\n3;1\n"};
    for (size_t i = 0; i < COUNT(files); i++) {
        scratch_text("starts", files[i]);
        const Run *result = play_file("cat");
        assert_contains(result->err, "for a header");
        assert_played(result, "[3,1]");
    }
}

static void doubtful_files_are_refused_with_the_line(void **state) {
    const char *cases[][2] = {
        {"3 1\r\n\r\nthree\r\n", "line 3: \"three\": a heap must be"},
        {"x 1 4\n3 1\n", "line 1: \"x 1 4\""},
        {"x,1,4\n3,1\n", "line 1: \"x,1,4\""},
        {"3 1.5\n", "a heap must be"},
        {"3 1.05\n", "a heap must be"},
        {"3 -1\n", "a heap must be"},
        {"3 0\n", "a heap must be"},
        {"1,000\n", "a heap must be"},
        {"0x10\n", "a heap must be"},
        {"3,1\n#DIV/0!,1\n", "line 2"},
        {"3,#N/A\n", "a heap must be"},
        {"3,1,4\n,1,4\n", "line 2: \",1,4\": an empty cell in front"},
        {"3-Jan\n", "a heap must be"},
        {"18446744073709551617\n", "a heap must be"},
        {"1,5;2\n", "decimal comma"},
        {"\"1,5\",\"2\"\n", "decimal comma"},
        {"\"1,5\",2\n", "decimal comma"},
        {"3,,4\n", "an empty cell"},
        {"[1,2],[3,4]\n", "more than one start"},
        {"[3, 1,\n 4]\n", "line 1: \"[3, 1,\": a start must open and close on one line"},
        {"[\n 3,\n 1\n]\n", "line 2: \" 3,\": a start must open and close on one line"},
        {"\"3 1\",\"4 5\"\n", "more than one start"},
        {"60 41\n", "more than 100 stones"},
        {"1 1 1 1 1 1 1 1 1 1 1\n", "more than 10 heaps"},
        {",a,b\n1,3,4\n", "every column must be a heap"},
        {"ID,a,b\n1,3,4\n", "every column must be a heap"},
        {"# nothing\n", "holds no start"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("starts", cases[i][0]);
        assert_error(play_file("cat"), cases[i][1]);
    }
    scratch_write("starts", "PK\3\4\0\0", 6);
    assert_error(play_file("cat"), "not a text file");
    assert_error(play_file("printf '%2000000s' 1"), "line 1: the line is longer than");
}

static void random_starts_are_uniform_and_paired(void **state) {
    enum { PAIRS = 100000 };
    Starts starts;
    assert_true(starts_from_source(&starts, "random"));
    int by_count[MAX_HEAPS + 1] = {0}, lost = 0, first_heaps = 0, last_heaps = 0, full = 0;
    for (int number = 1; number < 2 * PAIRS; number += 2) {
        Position start = starts_for_game(&starts, 3, number);
        Position again = starts_for_game(&starts, 3, number + 1);
        assert_memory_equal(&start, &again, sizeof start);
        by_count[start.count]++;
        lost += !position_is_won(&start);
        full += start.stones == MAX_STONES;
        first_heaps += start.heaps[0];
        last_heaps += start.heaps[start.count - 1];
    }
    for (int count = 1; count <= MAX_HEAPS; count++)
        assert_in_range(by_count[count], 9600, 10400);
    assert_in_range(lost, 3950, 4450);
    assert_in_range(full, 900, 1200);
    assert_in_range(first_heaps, last_heaps * 0.98, last_heaps * 1.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them),
        cmocka_unit_test(utf16_with_or_without_a_mark),
        cmocka_unit_test(a_header_is_skipped_aloud),
        cmocka_unit_test(doubtful_files_are_refused_with_the_line),
        cmocka_unit_test(random_starts_are_uniform_and_paired),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
