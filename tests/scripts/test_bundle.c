#include "support/testing.h"

#define NIM BUILD "/submit/nim/main.cpp"

static const char *const SUBMISSIONS[] = {"nim", "pebbles", "coin-move"};

static void each_file_comes_once_and_after_its_headers(void **state) {
    scratch_text("a.h", "#include \"b.h\"\nA_H\n");
    scratch_text("b.h", "B_H\n");
    scratch_text("b.c", "#include \"b.h\"\n# include \"c.h\" // why\nB_C\n");
    scratch_text("c.h", "#include \"c.h\"\nC_H");
    scratch_text("main.c", "#include \"a.h\"\n#include \"b.h\"\n#include <stdio.h>\nMAIN\n");
    const Run *result = run("scripts/bundle $T main.c | grep -v -e '^//' -e '^$'");
    assert_string_equal(result->out, "B_H\nA_H\n#include <stdio.h>\nMAIN\nC_H\nB_C\n");
}

static void a_missing_header_is_a_clear_error(void **state) {
    scratch_text("broken.c", "#include \"absent.h\"\n");
    const Run *result = run("scripts/bundle $T broken.c");
    assert_error(result, "absent.h, included from broken.c");
    assert_string_equal(result->out, "");
}

static void submissions_are_small_stable_and_plain(void **state) {
    assert_status(run("make submission BUILD=$T/again"), 0);
    for (size_t i = 0; i < COUNT(SUBMISSIONS); i++) {
        setenv("NAME", SUBMISSIONS[i], 1);
        assert_status(run("cmp " BUILD "/submit/$NAME/main.cpp $T/again/submit/$NAME/main.cpp"), 0);
        const Run *size = run("wc -c < " BUILD "/submit/$NAME/main.cpp");
        assert_in_range(strtol(size->out, NULL, 10), 1000, 65536);
        // Linking with gcc leaves libstdc++ out.
        assert_status(run("gcc -std=c++20 -O2 -Wall -Wextra -Werror -static " BUILD
                          "/submit/$NAME/main.cpp -o $T/static"),
                      0);
    }
}

static void the_words_come_first_and_can_be_corrected_there(void **state) {
    assert_status(run("head -n 30 " NIM " | sed 's/\"TURN\"/\"go\"/; s/\"REMOVE \"/\"\"/;"
                      "s/\"OK\"/\"HELLO JUDGE\"/' > $T/edited.cpp && tail -n +31 " NIM
                      " >> $T/edited.cpp && g++ -std=c++20 $T/edited.cpp -o $T/edited"),
                  0);
    const Run *result = run("printf '1\\n7\\nREADY\\nGO 9 9\\n' | $T/edited");
    assert_string_equal(result->out, "HELLO JUDGE\n1 7\n");
}

static void the_arena_follows_clocks_that_are_moved(void **state) {
    const Run *result =
        run("mkdir $T/moved && cp -r Makefile src bench tests scripts $T/moved && cd $T/moved &&"
            "sed -i 's/MY_TIME  *0/MY_TIME 2/' src/common/protocol.h && make -s run BUILD=build");
    assert_status(result, 0);
    assert_contains(result->out, "> TURN 0 1000 1000\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_comes_once_and_after_its_headers),
        cmocka_unit_test(a_missing_header_is_a_clear_error),
        cmocka_unit_test(submissions_are_small_stable_and_plain),
        cmocka_unit_test(the_words_come_first_and_can_be_corrected_there),
        cmocka_unit_test(the_arena_follows_clocks_that_are_moved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
