// src/submit/main.cpp beside its sources, in a copy of the checkout: which is newer, and that no
// hand edit is lost.
#include "support/testing.h"

#define UPLOAD  "src/submit/main.cpp"
#define WORDS   "src/common/protocol.h"
#define MAKE    "make -s BUILD=build "
#define COMPARE MAKE "compare-upload"

static int copy_the_checkout(void **state) {
    return run("cp -r Makefile src bench tests scripts $T")->status;
}

static int restore_the_files(void **state) {
    return run("cp " UPLOAD " $T/" UPLOAD " && cp " WORDS " $T/" WORDS)->status;
}

// The file is then dated long ago, since no answer may rest on its time.
static void replace_word(const char *file, const char *old, const char *new) {
    assert_status(run("cd $T && sed -i 's/\"%s\"/\"%s\"/' %s && touch -t 200101010000 %s", old, new,
                      file, file),
                  0);
}

static void assert_told(const char *text) {
    const Run *result = run("cd $T && " COMPARE);
    assert_status(result, 0);
    assert_contains(result->err, text);
}

static void assert_agree(void) {
    assert_output(run("cd $T && " COMPARE " 2>&1"), "");
}

static void assert_refresh_keeps(const char *text) {
    assert_error(run("cd $T && " MAKE "refresh"), "your edit is not lost");
    assert_contains(scratch_read(UPLOAD), text);
}

static void other_line_ends_are_no_edit(void **state) {
    assert_status(run("sed -i 's/$/\\r/' $T/" UPLOAD), 0);
    assert_agree();
}

static void newer_sources_are_named_and_refresh_brings_them_in(void **state) {
    replace_word(WORDS, "TURN", "GO");
    assert_told("The sources are newer than " UPLOAD);
    assert_status(run("cd $T && " MAKE "refresh"), 0);
    assert_contains(scratch_read(UPLOAD), "\"GO\"");
    assert_agree();
}

static void a_hand_edit_stays_until_the_sources_have_it(void **state) {
    replace_word(UPLOAD, "TURN", "GO");
    assert_told("edited by hand, and is newer than the sources");
    assert_refresh_keeps("\"GO\"");
    replace_word(WORDS, "TURN", "GO");
    assert_agree();
    assert_status(run("cd $T && " MAKE "refresh"), 0);
}

static void when_both_changed_the_user_moves_the_file_away(void **state) {
    replace_word(UPLOAD, "TURN", "GO");
    replace_word(WORDS, "OK", "YES");
    assert_told("edited by hand, and the sources have changed too");
    assert_refresh_keeps("\"GO\"");
    assert_status(run("cd $T && mv " UPLOAD " mine.cpp && " MAKE "refresh"), 0);
    assert_contains(scratch_read(UPLOAD), "\"YES\"");
}

static void a_file_with_no_checksum_counts_as_edited(void **state) {
    scratch_text(UPLOAD, "// mine\n");
    assert_told("either may be newer");
    assert_refresh_keeps("// mine\n");
}

static void install_takes_the_edited_file_and_keeps_an_edited_copy(void **state) {
    const char *install = "cd $T && " MAKE "install-uploads PREFIX=$T/usr";
    const char *installed = "usr/share/nimbot/nim/main.cpp";
    assert_status(run("%s", install), 0);
    replace_word(UPLOAD, "TURN", "GO");
    assert_contains(run("%s", install)->err, "newer than the sources");
    assert_contains(scratch_read(installed), "\"GO\"");
    assert_output(run("ls $T/usr/share/nimbot/nim"), "main.cpp\n");

    replace_word(installed, "OK", "YES");
    assert_contains(run("%s", install)->err, "so it is kept as ");
    assert_status(run("grep -q YES $T/usr/share/nimbot/nim/main-*.cpp"), 0);
    assert_status(run("cd $T && cmp " UPLOAD " %s", installed), 0);
}

#define AFRESH(test) cmocka_unit_test_setup(test, restore_the_files)

int main(void) {
    const struct CMUnitTest tests[] = {
        AFRESH(other_line_ends_are_no_edit),
        AFRESH(newer_sources_are_named_and_refresh_brings_them_in),
        AFRESH(a_hand_edit_stays_until_the_sources_have_it),
        AFRESH(when_both_changed_the_user_moves_the_file_away),
        AFRESH(a_file_with_no_checksum_counts_as_edited),
        AFRESH(install_takes_the_edited_file_and_keeps_an_edited_copy),
    };
    return cmocka_run_group_tests(tests, copy_the_checkout, NULL);
}
