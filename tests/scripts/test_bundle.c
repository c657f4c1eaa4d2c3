#include "support/testing.h"

#define NIM BUILD "/submit/nim/main.cpp"

static const char *const SUBMISSIONS[] = {"nim", "pebbles", "coin-move"};

#define GUARDED(name, text) "#ifndef " name "\n#define " name "\n" text "#endif\n"
#define CLOSING             "\n// Bundled from the nimbot sources by `make submission`.\n"

static const Run *bundle(const char *main_text) {
    scratch_text("main.c", main_text);
    return run("scripts/bundle $T main.c");
}

static void each_file_comes_once_and_main_last(void **state) {
    scratch_text("a.h", "// About a.\n" GUARDED("A_H", "#include \"b.h\"\n#include <time.h>\nA\n"));
    scratch_text("b.h", GUARDED("B_H", "#include <time.h>\n#if X\nB\n#else\n#endif\n"));
    scratch_text("d.h", "#include \"b.h\"\r\n# include \"c.h\" // why\r\nD\r\n");
    scratch_text("c.h", "#pragma once\n#include \"c.h\"\nC");
    assert_output(bundle("#include \"a.h\"\n#include \"d.h\"\nMAIN\n"),
                  "#include <time.h>\n#if X\nB\n#else\n#endif\n\n// About a.\nA\n\n"
                  "C\n\nD\n\nMAIN\n" CLOSING);
}

static void files_come_in_the_order_given(void **state) {
    scratch_text("one.h", GUARDED("ONE_H", "ONE\n"));
    scratch_text("one.c", "#include \"one.h\"\nONE_C\n");
    scratch_text("two.c", "TWO_C\n");
    assert_output(run("scripts/bundle $T one.h one.c two.c"), "ONE\n\nONE_C\n\nTWO_C\n" CLOSING);
    assert_output(run("scripts/bundle $T one.h two.c one.c"), "ONE\n\nTWO_C\n\nONE_C\n" CLOSING);
}

static void a_macro_stays_before_the_include_that_it_steers(void **state) {
    scratch_text("size.h", "#ifndef SIZE\n#define SIZE 1\n#endif\n");
    assert_output(bundle("#define SIZE 2\n#include \"size.h\"\n"),
                  "#define SIZE 2\n\n#ifndef SIZE\n#define SIZE 1\n#endif\n" CLOSING);
}

static void includes_in_comments_and_conditions_stay_as_they_are(void **state) {
    const char *texts[] = {
        "/*\n#include \"absent.h\"\n#include <time.h>\n*/\n#include <time.h>\n",
        "// continued \\\n#include \"absent.h\"\n",
        "char c = '\"'; /* \"\n#include \"absent.h\"\n*/\n",
        "#ifdef X\n#include <time.h>\n#else\n#include <poll.h>\n#endif\n#include <time.h>\n",
    };
    for (size_t i = 0; i < COUNT(texts); i++) {
        char expected[256];
        snprintf(expected, sizeof expected, "%s" CLOSING, texts[i]);
        assert_output(bundle(texts[i]), expected);
    }
    assert_error(bundle("char *s = \"/*\"; // /*\n#include \"absent.h\"\n"), "cannot read");
}

static void what_would_change_its_meaning_is_refused(void **state) {
    scratch_text("bare.h", "BARE\n");
    scratch_text("kept.h", GUARDED("KEPT_H", ""));
    scratch_text("twin.h", GUARDED("KEPT_H", ""));
    const char *cases[][2] = {
        {"#include <time.h>\n#define NDEBUG\n#include <assert.h>\n", "main.c:2: this macro"},
        {"#ifdef X\n#include \"kept.h\"\n#endif\n", "main.c:2: kept.h is first included under"},
        {"#include \"bare.h\"\n#include \"bare.h\"\n", "main.c:2: bare.h is included twice"},
        {"#include \"kept.h\"\n#ifdef KEPT_H\n#endif\n", "main.c:2: the guard KEPT_H"},
        {"#include \"kept.h\"\n#include \"twin.h\"\n", "twin.h:1: another header"},
        {"#include \"kept.h\" /* and\nmore */\n", "main.c:1: a comment"},
        {"A \\\nB\n#include NAME\n", "main.c:3: an #include must name"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = bundle(cases[i][0]);
        assert_error(result, cases[i][1]);
        assert_string_equal(result->out, "");
    }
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

static void the_committed_copy_is_fresh(void **state) {
    if (run("cmp " NIM " src/submit/main.cpp")->status != 0)
        fail_msg(
            "src/submit/main.cpp differs from the sources; `make refresh` mends or explains it");
}

static void the_bot_has_nothing_unused(void **state) {
    const char *text = run("cat " NIM)->out;
    assert_int_equal(count_of(text, "#ifndef"), 0);
    assert_int_equal(count_of(text, "#include <string.h>"), 1);
    // The compiler warns of an unused function only if it is not inline.
    assert_status(run("g++ -std=c++20 -Dinline= -Wunused -Werror -c " NIM " -o $T/plain.o"), 0);
}

// Replaces text that stands in the file's first 1,500 bytes, about a screen.
static void correct(const char *name, const char *old, const char *new) {
    char *text = strdup(scratch_read(name)), *at = strstr(text, old), *edited;
    assert_non_null(at);
    assert_in_range(at - text, 0, 1500);
    assert_true(asprintf(&edited, "%.*s%s%s", (int)(at - text), text, new, at + strlen(old)) > 0);
    scratch_text(name, edited);
    free(edited);
    free(text);
}

static void the_words_come_first_and_can_be_corrected_there(void **state) {
    assert_status(run("cp " NIM " $T/edited.cpp"), 0);
    correct("edited.cpp", "\"TURN\"", "\"go\"");
    correct("edited.cpp", "\"REMOVE \"", "\"\"");
    correct("edited.cpp", "\"OK\"", "\"HELLO JUDGE\"");
    correct("edited.cpp", "MY_TIME       0", "MY_TIME 2");
    assert_status(run("g++ -std=c++20 $T/edited.cpp -o $T/edited"), 0);
    scratch_text("game", "1\n7\nREADY\nGO 0 9 9\nGO 0 9 4\n");
    const Run *result = run("$T/edited < $T/game");
    assert_output(result, "HELLO JUDGE\n1 7\nPASS\n");
    assert_contains(result->err, "charged 5 ms");
}

static void make_run_follows_a_corrected_guess(void **state) {
    assert_status(run("mkdir $T/moved && cp -r Makefile src bench tests scripts $T/moved"), 0);
    correct("moved/src/common/protocol.h", "MY_TIME       0", "MY_TIME 2");
    correct("moved/src/common/protocol.h", "\"TURN\"", "\"GO\"");
    // So that a busy machine loses no game on time.
    correct("moved/src/common/judge.h", "GAME_MS = 1000", "GAME_MS = 200000");
    const Run *result = run("make -s -C $T/moved refresh run BUILD=build CFLAGS=-O0");
    assert_status(result, 0);
    assert_contains(result->out, "> GO 0 200000 200000\n");
    assert_contains(result->out, "== Upload src/submit/main.cpp as C++20\n");
    assert_lacks(result->out, "the sources differ");

    // It plays that very file, even if a hand edit is dated before the last build.
    correct("moved/src/submit/main.cpp", "\"OK\"", "\"EDITED\"");
    result = run("touch -t 200101010000 $T/moved/src/submit/main.cpp && "
                 "make -s -C $T/moved run BUILD=build CFLAGS=-O0");
    assert_error(result, "src/submit/main.cpp did not play every game");
    assert_contains(result->out, "EDITED");
    assert_contains(result->out, "edited by hand, and is newer than the sources");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_comes_once_and_main_last),
        cmocka_unit_test(files_come_in_the_order_given),
        cmocka_unit_test(a_macro_stays_before_the_include_that_it_steers),
        cmocka_unit_test(includes_in_comments_and_conditions_stay_as_they_are),
        cmocka_unit_test(what_would_change_its_meaning_is_refused),
        cmocka_unit_test(a_missing_header_is_a_clear_error),
        cmocka_unit_test(submissions_are_small_stable_and_plain),
        cmocka_unit_test(the_committed_copy_is_fresh),
        cmocka_unit_test(the_bot_has_nothing_unused),
        cmocka_unit_test(the_words_come_first_and_can_be_corrected_there),
        cmocka_unit_test(make_run_follows_a_corrected_guess),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
