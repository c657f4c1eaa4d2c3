#include "arena/starts/starts.h"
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

// Each case is a file, and part of its error.
static void assert_refused(const char *cases[][2], size_t count) {
    for (size_t i = 0; i < count; i++) {
        scratch_text("starts", cases[i][0]);
        assert_error(play_file("cat"), cases[i][1]);
    }
}

static void files_as_people_save_them(void **state) {
    const char *files[] = {
        "3 1 4\n10 5\n",
        "\uFEFF3,1,4\r\n10,5,\r\n,,\r\n",
        "3\t1\t4\r10\t5\t",
        "\t3\t1\t4\n\t10\t5\n",
        "\t[3, 1, 4]\n\t10\t5\n",
        "3 1 4\n\t10 5\n",
        "3 \t1\t 4\n10 5\t\n",
        "3,\t1, 4\n10 5\n",
        "3 1 4\n\t10 5\t# indented\n",
        "# a,b,c\n3,1,4\n10,5\n",
        "# No start here is lost\n3 1 4\n10 5\n",
        "# two starts\n\n[3, 1, 4]  # won\n(10, 5) // won too\n",
        "[\n  [3,1,4],\n  [10,5]\n]\n",
        "[[3, 1, 4],\n [10, 5]]\n",
        "sep=;\n\"3\";\"1\";\"4\"\n\"10\";\"5\";\"\"\n",
        "3.0,1.00,+4\n10.0,5.0,\n",
        "3,0;1,00;4\n10,0;5,0;\n",
        "\"3,1,4\"\n'10 5'\n",
        "3\u00A01\u30004\n\u201C10\uFF0C5\u201D\n",
        ",3,1,4\n,10,5,\n",
        "```\n3E+00 \uFF11 4\n\uFF11\uFF10 5\n```\n",
        "| 3 | 1 | 4 |\n| 10 | 5 |\n",
        "3\n3 1 4\n\n2\n10 5\n",
        "[3. 1. 4.]\n[10.  5.]\n",
        "#\tMy starts\n3 1 4\n10\u20035.\n",
        "3 1 4\n\uFEFF10 5 # caf\xE9\n",
    };
    for (size_t i = 0; i < COUNT(files); i++) {
        scratch_text("starts", files[i]);
        const Run *result = play_file("cat");
        assert_string_equal(result->err, "");
        assert_played(result, "[3,1,4][10,5]");
    }
}

static void a_byte_order_mark_names_the_encoding(void **state) {
    scratch_text("starts", "\uFEFF3\t1\t4 # 님 \U0001F642\r\n10\u00A05\r\n");
    const char *converts[] = {"iconv -f UTF-8 -t UTF-16LE", "iconv -f UTF-8 -t UTF-16BE",
                              "iconv -f UTF-8 -t UTF-32LE"};
    for (size_t i = 0; i < COUNT(converts); i++)
        assert_played(play_file(converts[i]), "[3,1,4][10,5]");
    scratch_text("starts", "3 1 4\n");
    for (size_t i = 0; i < COUNT(converts); i++)
        assert_error(play_file(converts[i]), "UTF-16 with no byte order mark");
}

static void a_header_is_skipped_aloud(void **state) {
    const char *files[] = {"heap 1,heap 2,\n3,1\n",
                           "My starts\n\nheaps\n3 1\n",
                           "\"더미1\";\"더미2\"\n3;1\n",
                           "1번 더미,2번 더미\n3,1\n",
                           "m,n\n3,1\n",
                           "1st\t2nd\n3\t1\n",
                           "| a | b |\n|---|:-:|\n| 3 | 1 |\n",
                           "left | right\n--- | ---\n3 | 1\n",
                           "Starts\n------\n3 1\n",
                           "Heap A,Heap B\n3,1\n",
                           "Heap A against heap B\n3 1\n",
                           "Set A, part B, hard\n3 1\n",
                           "min,mid,max\n3,1\n",
                           "가,나\n3,1\n",
                           "Heaps a b and more\n3 1\n"};
    for (size_t i = 0; i < COUNT(files); i++) {
        scratch_text("starts", files[i]);
        const Run *result = play_file("cat");
        assert_contains(result->err, "and every column for a heap");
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
        {"3\t1\t4\n\n3\t\t4\n", "line 3: two tabs leave an empty cell"},
        {"\"3\"\t\"\"\t\"4\"\n3\t1\t4\n", "line 1: two tabs leave an empty cell"},
        {"a\tb\tc\n3\t\t4\n", "line 2: two tabs leave an empty cell"},
        {"| 3 | 1 | 4 |\n|   | 1 | 4 |\n", "an empty cell in front"},
        {"[1,2],[3,4]\n", "more than one start"},
        {"[3, 1,\n 4]\n", "line 1: \"[3, 1,\": a start must open and close on one line"},
        {"[\n 3,\n 1\n]\n", "line 2: \" 3,\": a start must open and close on one line"},
        {"\"3 1\",\"4 5\"\n", "more than one start"},
        {"60 41\n", "more than 100 stones"},
        {"1 1 1 1 1 1 1 1 1 1 1\n", "more than 10 heaps"},
        {",a,b\n1,3,4\n", "every column must be a heap"},
        {"ID,a,b\n1,3,4\n", "every column must be a heap"},
        {"#,a,b,c\n1,3,1,4\n", "column 1, \"#\""},
        {"#\ta\tb\n1\t3\t1\n", "column 1, \"#\""},
        {"n,a,b,c\n3,3,1,4\n", "column 1, \"n\""},
        {"game_id,a,b\n1,3,4\n2,5,6\n",
         "line 1: every column must be a heap, and column 1, \"game_id\""},
        {"heap1,heap2,winner\n3,4,1\n", "column 3, \"winner\""},
        {"번호,더미1,더미2\n1,3,1\n", "column 1, \"번호\""},
        {"가,나,합계\n3,1,4\n", "column 3, \"합계\""},
        {"№;а;б\n1;3;1\n", "column 1, \"№\""},
        {"Anzahl,h1,h2,Summe\n2,3,1,4\n", "column 1, \"Anzahl\""},
        {"| a | b | won |\n|---|---|---|\n| 3 | 4 | 1 |\n", "column 3, \"won\""},
        {"left,right,Total\n3,1,4\n", "column 3, \"Total\""},
        {"Unnamed: 0,a,b\n1,3,4\n", "column 1, \"Unnamed: 0\""},
        {"id a b\n1 3 4\n", "column 1, \"id a b\""},
        {"a,b,c\n3,1,4\n1,3,1,4\n", "line 3: \"1,3,1,4\": more numbers than the header has names"},
        {"번호 1번 더미 2번 더미\n1 3 4\n", "line 1"},
        {"| # | a | b |\n| 1 | 3 | 4 |\n", "every column must be a heap"},
        {"1. 3 1 4\n2. 10 5 6\n", "numbered list"},
        {"1.\t3, 1, 4\n", "numbered list"},
        {"3 1\n\xA3\xB3 \xA3\xB1\n", "save the file as UTF-8"},
        {"3\2401\n", "save the file as UTF-8"},
        {"3\240,1\240\n2,2\n", "save the file as UTF-8"},
        {"# nothing\n", "holds no start"},
    };
    assert_refused(cases, COUNT(cases));
}

static void letters_may_label_the_heaps_in_a_header(void **state) {
    const char *cases[][2] = {
        {"Heap A,Heap B,Result\n3,4,1\n", "column 3, \"Result\""},
        {"heap_a;heap_b;won\n3;4;1\n", "column 3, \"won\""},
        {"Round\tpileA\tpileB\n1\t3\t4\n", "column 1, \"Round\""},
        {"A 더미,B 더미,결과\n3,4,1\n", "column 3, \"결과\""},
        {"# Heap A,Heap B,Result\n3,4,1\n", "column 3, \"Result\""},
    };
    assert_refused(cases, COUNT(cases));
}

static void a_tab_between_only_some_numbers_is_refused(void **state) {
    const char *cases[][2] = {
        {"7\t3 1 4\n", "line 1: \"7\\t3 1 4\": a tab parts only some"},
        {"3 1\n3 1 4 \t7\n", "the columns are ambiguous"},
        {"7\t3, 1, 4\n", "the columns are ambiguous"},
    };
    assert_refused(cases, COUNT(cases));
}

static void any_line_may_show_that_a_tab_ends_a_cell(void **state) {
    const char *cases[][2] = {
        {"3\t1\t4\n\t1\t4\n", "line 2"},
        {"a\tb\n\t4\n10\t5\n", "line 3"},
        {"\t4\n7\n10\t5\n", "line 2: an empty"},
        {"7\n\t4\t5\n", "line 2"},
        {"a\tb\n7\n\t4\n", "line 3"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("starts", cases[i][0]);
        const Run *result = play_file("cat");
        assert_error(result, "an empty cell in front");
        assert_contains(result->err, cases[i][1]);
    }
}

static void what_is_no_text_or_too_long_is_refused(void **state) {
    scratch_write("starts", "PK\3\4\0\0", 6);
    assert_error(play_file("cat"), "not a text file");
    assert_error(run("yes 1 | " MATCH "@random @random --starts /dev/stdin"),
                 "line 1000001: a starts file may have at most");
    assert_error(run("yes \uFF11 | head -n 300000 | tr -d '\\n' | " MATCH
                     "@random @random --starts /dev/stdin"),
                 "a heap must be");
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

static void no_file_is_refused_for_its_values(void **state) {
    const char *cases[][2] = {
        {"a,b,c\n1,2,3\n2,4,6\n1,4,5\n", "[1,2,3][2,4,6][1,4,5]"},
        {"left,right\n1,1\n2,2\n3,3\n", "[1,1][2,2][3,3]"},
        {"3\t\t1\n10\t5\n", "[3,1][10,5]"},
        {"2\n3\t\t1\n2\n10\t\t5\n", "[3,1][10,5]"},
        {"2\n\t3\t1\n", "[3,1]"},
        {"3 1\n\t5\n", "[3,1][5]"},
        {"1 5\n2 5\n3 5\n", "[1,5][2,5][3,5]"},
        {"heap1,heap2\n1,5\n2,5\n3,5\n", "[1,5][2,5][3,5]"},
        {"My three starts\n1 5\n2 5\n3 5\n", "[1,5][2,5][3,5]"},
        {"1번 더미,2번 더미,3번 더미\n1,2,3\n2,4,6\n1,4,5\n", "[1,2,3][2,4,6][1,4,5]"},
        {"Round 1,,\n5,2\n6,4\n7,4\n", "[5,2][6,4][7,4]"},
        {"heap1,heap2\n2,\n1,1\n", "[2][1,1]"},
        {"Lost starts\n1 1\n2 2\n3 3\n", "[1,1][2,2][3,3]"},
        {"h9,h10\n5,1\n5,2\n5,3\n", "[5,1][5,2][5,3]"},
        {"#\theap1\theap2\n3 1\n", "[3,1]"},
        {"l,m,n\n3,1,4\n", "[3,1,4]"},
        {"heaps\n1\n2\n3\n", "[1][2][3]"},
        {"7\n3 1 4\n", "[7][3,1,4]"},
        {"1\n5\n", "[1][5]"},
        {"2\n1 1\n3 4\n", "[2][1,1][3,4]"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("starts", cases[i][0]);
        assert_played(play_file("cat"), cases[i][1]);
    }
}

static void a_likely_misreading_is_played_with_a_note(void **state) {
    const char *cases[][3] = {
        {"3\n3 1 4\n2\n5 5\n3\n1 2\n", "[3][3,1,4][2][5,5][3][1,2]", "line 5 does not count"},
        {"# one\n4\n3 1 4\n", "[4][3,1,4]", "line 2 does not count"},
        {"2\n1 1\n3 4\n", "[2][1,1][3,4]", "line 3 does not count"},
        {"1\n3\n3 1 4\n", "[1][3][3,1,4]", "line 3 does not count"},
        {"Nr A B\n7 3 1\n8 10 5\n9 7 7\n", "[7,3,1][8,10,5][9,7,7]", "column 1 counts up"},
        {"case,heaps\n1,3 1\n2,10 5\n3,7 7\n", "[1,3,1][2,10,5][3,7,7]", "column 1 counts up"},
        {"i,a\n1,3\n2,10\n3,7\n", "[1,3][2,10][3,7]", "column 1 counts up"},
        {"1 1\n2 2\n3 3\n", "[1,1][2,2][3,3]", "column 1 counts up"},
        {"Monday, hard ones\n2\n5 5\n", "[2][5,5]", "if they are counts, delete the header"},
        {"a b total\n3 4 7\n", "[3,4,7]", "for a title"},
        {"# game id,a,b\n7,3,4\n", "[7,3,4]", "line 1 is a comment; if \"game id\" names a column"},
        {"# id left right\n7 3 4\n", "[7,3,4]", "if \"id\" names a column"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("starts", cases[i][0]);
        const Run *result = play_file("cat");
        assert_contains(result->err, cases[i][2]);
        assert_played(result, cases[i][1]);
    }
    scratch_text("starts", "3 1\n7\n10 5\n2 2\n");
    assert_string_equal(play_file("cat")->err, "");
}

static void a_header_in_a_comment_is_a_header(void **state) {
    const char *cases[][2] = {
        {"# id,a,b\n7,3,4\n", "line 1: every column must be a heap, and column 1, \"id\""},
        {"\"# id\",\"a\",\"b\"\n7,3,4\n", "column 1, \"id\""},
        {"// id; a; b\n7;3;4\n", "column 1, \"id\""},
        {"#\tid\ta\tb\n7\t3\t4\n", "column 1, \"id\""},
        {"# id  a b\n# by NumPy\n7.0e+00 3.0e+00 4.0e+00\n", "column 1, \"id\""},
        {"# id, heap 1, heap 2\n1, 3\n2, 3, 4\n", "column 1, \"id\""},
        {"# left,right,total\n3 4 7\n", "column 3, \"total\""},
        {"Starts\n#heap1,heap2,winner\n3,4,1\n",
         "line 2: every column must be a heap, and column 3"},
    };
    assert_refused(cases, COUNT(cases));
}

static void plain_words_stay_a_comment(void **state) {
    const char *comments[] = {"No easy wins",
                              "game one,,",
                              "No wins, just losses, sorry",
                              "columns: a,b,c",
                              "heaps a b",
                              "a, b, c.",
                              "Round 1, day 2, game 3",
                              "No, not these, please",
                              "id,a,b,c",
                              "\xC7\xD1\xB1\xDB \xFF\xFE\x1B"};
    for (size_t i = 0; i < COUNT(comments); i++) {
        g_autofree char *file = g_strdup_printf("# %s\n3,1,4\n", comments[i]);
        scratch_text("starts", file);
        assert_played(play_file("cat"), "[3,1,4]");
    }
}

static void no_reading_is_silent(void **state) {
    scratch_text("starts", "\xB4\xF5\xB9\xCC"
                           "1,\xB4\xF5\xB9\xCC"
                           "2\n3,1\n10,5\n");
    const Run *result = play_file("cat");
    assert_contains(result->err, "save the file as UTF-8");
    assert_contains(result->out, "read 2 starts; the first is 3 1\n");
    assert_contains(run(MATCH "@random @random --starts $T/starts --json")->err, "read 2 starts");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(files_as_people_save_them),
        cmocka_unit_test(a_byte_order_mark_names_the_encoding),
        cmocka_unit_test(a_header_is_skipped_aloud),
        cmocka_unit_test(doubtful_files_are_refused_with_the_line),
        cmocka_unit_test(letters_may_label_the_heaps_in_a_header),
        cmocka_unit_test(a_tab_between_only_some_numbers_is_refused),
        cmocka_unit_test(any_line_may_show_that_a_tab_ends_a_cell),
        cmocka_unit_test(what_is_no_text_or_too_long_is_refused),
        cmocka_unit_test(random_starts_are_uniform_and_paired),
        cmocka_unit_test(no_file_is_refused_for_its_values),
        cmocka_unit_test(a_likely_misreading_is_played_with_a_note),
        cmocka_unit_test(a_header_in_a_comment_is_a_header),
        cmocka_unit_test(plain_words_stay_a_comment),
        cmocka_unit_test(no_reading_is_silent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
