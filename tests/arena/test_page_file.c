// Where `report --html` may write, and what is left when it cannot.
#include "support/arena.h"

#define RECORD "tests/release/version-1.jsonl"
#define PAGE   ARENA "report " RECORD " --html "

static void assert_is_page(const char *name) {
    assert_true(g_str_has_prefix(scratch_read(name), "<!DOCTYPE html>"));
    assert_true(g_str_has_suffix(scratch_read(name), "</html>\n"));
}

static void records_and_sources_are_never_replaced(void **state) {
    assert_status(run("cp " RECORD " $T/a.jsonl && cp " RECORD " $T/b.jsonl"), 0);
    assert_error(run(ARENA "report --html $T/*.jsonl"), "a.jsonl, which is no web page");
    assert_error(run(ARENA "report $T/a.jsonl --html $T/./a.jsonl"), "no web page");
    assert_status(run("cmp $T/a.jsonl " RECORD), 0);

    const char *source = "// prints <html>\nint main(void) {}\n";
    scratch_text("mine.c", source);
    assert_error(run(PAGE "$T/mine.c"), "no web page");
    assert_error(run("ln -s mine.c $T/mine.html && " PAGE "$T/mine.html"), "no web page");
    assert_string_equal(scratch_read("mine.c"), source);
}

static void an_empty_file_or_a_page_is_replaced_and_keeps_its_mode(void **state) {
    const char *texts[] = {"", "<!DOCTYPE html>\nold", "\xEF\xBB\xBF\r\n<HTML>old \xFF"};
    for (size_t i = 0; i < COUNT(texts); i++) {
        scratch_text("old", texts[i]);
        assert_output(run("chmod 600 $T/old && " PAGE "$T/old && stat -c %%a $T/old"), "600\n");
        assert_is_page("old");
    }
    assert_output(run("umask 022; chmod 664 $T/old && " PAGE "$T/old && stat -c %%a $T/old"),
                  "664\n");
}

static void a_failed_write_leaves_the_old_page_whole(void **state) {
    assert_status(run("mkdir $T/full && " PAGE "$T/full/p.html && cp $T/full/p.html $T/copy"), 0);
    assert_error(run("ulimit -f 8; " PAGE "$T/full/p.html"), "File too large");
    assert_error(run("ulimit -f 8; " PAGE "$T/full/new.html"), "File too large");
    assert_output(run("cmp $T/full/p.html $T/copy && ls -A $T/full"), "p.html\n");
    assert_error(run(PAGE "/dev/full"), "cannot write /dev/full");
    assert_error(run(PAGE "$T/full"), "Is a directory");
    assert_error(run(PAGE "$T/absent/p.html"), "No such file");
}

static void symlinks_are_followed(void **state) {
    assert_status(run("mkdir $T/site && ln -s site/p.html $T/near && ln -s $T/near $T/far"), 0);
    assert_status(run(PAGE "$T/far"), 0);
    assert_is_page("site/p.html");
    scratch_text("site/p.html", "<html>");
    assert_status(run(PAGE "$T/far && test -L $T/far && test -L $T/near"), 0);
    assert_is_page("site/p.html");
    assert_error(run("ln -s loop $T/loop && " PAGE "$T/loop"), "symbolic links");
}

static void a_pipe_and_a_descriptor_are_written_directly(void **state) {
    assert_status(run(PAGE "/dev/stdout | cat > $T/piped"), 0);
    assert_is_page("piped");
    assert_status(run("touch $T/held && ln $T/held $T/same && " PAGE "/dev/stdout > $T/held"), 0);
    assert_is_page("same");
    assert_status(run("exec 3> $T/gone && rm $T/gone && " PAGE "/dev/fd/3 && cp /dev/fd/3 $T/kept"),
                  0);
    assert_is_page("kept");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_and_sources_are_never_replaced),
        cmocka_unit_test(an_empty_file_or_a_page_is_replaced_and_keeps_its_mode),
        cmocka_unit_test(a_failed_write_leaves_the_old_page_whole),
        cmocka_unit_test(symlinks_are_followed),
        cmocka_unit_test(a_pipe_and_a_descriptor_are_written_directly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
