// What counts as a bot: source files, command lines, bots that never ran, and bots that change.
#include "support/arena.h"

#include <sys/stat.h>

static void source_files_and_command_lines_are_bots(void **state) {
    scratch_text("my bot.py",
                 "import sys\n"
                 "for line in sys.stdin:\n"
                 "    if line[0] in 'RT':\n"
                 "        print('OK' if line[0] == 'R' else 'REMOVE 1 9', flush=True)\n");
    const char *bots[] = {"\"$T/my bot.py\"", "\"python3 '$T/my bot.py'\"",
                          BUILD "/submit/nim/main.cpp", "'cd " BUILD " && ./nimbot 2>/dev/null'",
                          "'A=1 " BUILD "/nimbot'"};
    for (size_t i = 0; i < COUNT(bots); i++) {
        const Run *result = run("mkdir $T/tmp; TMPDIR=$T/tmp " MATCH
                                "%s @random --heaps 9 --games 1 --json" NO_HURRY "&& rmdir $T/tmp",
                                bots[i]);
        assert_status(result, 0);
        assert_int_equal(json_at(result->out, "bots.0.wins"), 1);
    }
    assert_status(run("cd " BUILD " && ./nimarena match nimbot nimbot --games 1"), 0);
}

static void a_bot_that_cannot_start_is_never_scored(void **state) {
    scratch_text("bad.cpp", "int main( {");
    scratch_text("bad.py", "def (:\n");
    scratch_text("plain", "not executable");
    chmod(scratch_text("java", "#!/bin/sh\necho Unable to access jarfile $2 >&2; exit 1\n"), 0755);
    chmod(scratch_text("node",
                       "#!/bin/sh\nprintf 'at load\\nCannot find module %s\\n' $1 >&2; exit 1\n"),
          0755);
    const char *cases[][2] = {
        {"no-such-bot", "cannot start 'no-such-bot': No such file"},
        {"$T/plain", "Permission denied"},
        {"'no-such-bot 2>&1'", "no-such-bot: not found"},
        {"absent.py", "no such file"},
        {"'python3 absent.py'", "No such file"},
        {"'python3 -W ignore absent.py'", "No such file"},
        {"'python3 -m absent'", "No module named absent"},
        {"\"python3 $T/bad.py\"", "SyntaxError"},
        {"'sh absent.sh'", "absent.sh"},
        {"'bot (1).py'", "Syntax error"},
        {"\"$T/java -jar nope.jar\"", "Unable to access jarfile nope.jar"},
        {"\"$T/node absent.mjs\"", "\n        Cannot find module absent.mjs\n"},
        {"true", "exited with status 0 before any reply"},
        {"$T/bad.cpp", "cannot compile"},
        {"$T/bad.py", "SyntaxError"},
        {"''", "cannot be empty"},
        {"\"it's\"", "check its quotes"},
        {"@best", "unknown built-in"},
        {"@sloppy:1.5", "a probability"},
        {"@sloppy:nan", "a probability"},
        {"@sloppy:", "a probability"},
        {"@endgame:", "a number of stones from 0 to 100"},
        {"@endgame:101", "a number of stones from 0 to 100"},
        {"@endgame", "there are @perfect"},
        {"@perfect+18", "as in @perfect+18ms"},
        {"@sloppy:0.2+1.5ms", "whole ms"},
        {"@random+ms", "whole ms"},
        {"@best+1ms", "unknown built-in '@best+1ms'"},
        {"@human+1ms", "@human has no clock"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result =
            run(MATCH "'" FAULTY "abort-at-start' %s --record $T/none --json", cases[i][0]);
        assert_error(result, cases[i][1]);
        assert_string_equal(result->out, "");
        assert_status(run("[ ! -s $T/none ]"), 0);
    }
}

static void c_and_cpp_files_are_compiled_whatever_their_suffix(void **state) {
    const char *c = "#include <stdio.h>\nint main(void) { int new = puts(\"OK\\nREMOVE 1 1\"); }\n";
    const char *cpp = "#include <cstdio>\nint main() { std::puts(\"OK\"); }\n";
    const char *files[][2] = {{"bot.c", c},   {"bot.cc", cpp},  {"bot.CPP", cpp},
                              {"bot.C", cpp}, {"bot.cxx", cpp}, {"bot.PY", "print('OK')\n"}};
    for (size_t i = 0; i < COUNT(files); i++) {
        scratch_text(files[i][0], files[i][1]);
        const Run *result =
            run(MATCH "@perfect $T/%s --heaps 1 --games 1 --json" NO_HURRY, files[i][0]);
        assert_status(result, 0);
        assert_true(json_at(result->out, "bots.1.startup_ns.max") > 0);
    }
    assert_status(run(ARENA "check" NO_HURRY "tests/bots/faulty_bot.c"), 0);
}

static void a_signal_or_an_exit_on_some_starts_is_a_crash(void **state) {
    const char *cases[][2] = {
        {FAULTY "abort-at-start", "3 4"},
        {FAULTY "abort-at-start; exit $?", "3 4"},
        {FAULTY "die-on-heap 3", "3 4"},
        {FAULTY "die-on-heap 1", "1"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        const Run *result = run(MATCH "'%s' @perfect --heaps '%s' --games 2 --json" NO_HURRY,
                                cases[i][0], cases[i][1]);
        assert_status(result, 0);
        assert_int_equal(json_at(result->out, "bots.0.forfeits.crash"), 2);
    }
    const Run *result = run(MATCH "'" FAULTY "die-when-first' @perfect --games 2 --json" NO_HURRY);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.crash"), 1);
}

static void a_bot_that_has_played_can_only_crash(void **state) {
    const Run *result = run(MATCH "\"mkdir $T/once && exec " SUBMITTED
                                  "\" @perfect --games 3 --jobs 1 --json" NO_HURRY);
    assert_status(result, 0);
    assert_int_equal(json_at(result->out, "bots.0.forfeits.crash"), 2);
}

static void nothing_inherited_hides_a_missing_flush(void **state) {
    const Run *result = run("PYTHONUNBUFFERED=1 _STDBUF_O=0 " MATCH
                            "'echo x$PYTHONUNBUFFERED${_STDBUF_O}x' @perfect --games 1" NO_HURRY);
    assert_contains(result->out, "stdout: \"xx\\n\"");
}

static void a_bot_that_changed_is_not_resumed(void **state) {
    assert_status(run("cp bench/peers/textbook.py $T/mine.py && cp " BUILD "/nimbot $T/mine"), 0);
    scratch_text("mine.c",
                 "#include <stdio.h>\n#include \"mine.h\"\nint main(void) { puts(WORD); }\n");
    scratch_text("mine.h", "#define WORD \"OK\"\nchar built[] = __TIME__;\n");
    const char *cases[][3] = {
        {"$T/mine.py", "mine.py", "# edited"},
        {"\"python3 -u $T/mine.py\"", "mine.py", "# again"},
        {"\"A=1 $T/mine 2>$T/log\"", "mine", "padding"},
        {"$T/mine.c", "mine.c", "// edited"},
        {"$T/mine.c", "mine.h", "#define puts printf"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        remove(scratch("r"));
        assert_status(run("TZ=UTC0 " MATCH "@random %s --record $T/r --games 1", cases[i][0]), 0);
        // In another time zone, __TIME__ would differ.
        assert_status(run("touch -d tomorrow $T/%s; TZ=KST-9 " MATCH
                          "@random %s --record $T/r --games 2 --resume",
                          cases[i][1], cases[i][0]),
                      0);
        assert_status(run("echo '%s' >> $T/%s", cases[i][2], cases[i][1]), 0);
        const Run *result = run(MATCH "@random %s --record $T/r --games 4 --resume", cases[i][0]);
        assert_error(result, "has changed");
        assert_contains(result->err, "/mine");
        assert_int_equal(json_array_size(read_record("r")), 2);
    }
}

static void saving_a_bot_stops_its_match(void **state) {
    const char *edits[] = {"echo '# saved' >> $T/live.py", "rm $T/live.py"};
    for (size_t i = 0; i < COUNT(edits); i++) {
        assert_status(run("rm -f $T/live; cp bench/peers/textbook.py $T/live.py"), 0);
        pid_t arena = run_in_background(MATCH "$T/live.py @random --games 100000 --record $T/live");
        await_lines("live", 2);
        assert_status(run("%s", edits[i]), 0);
        assert_error(await_exit(arena), "live.py changed while");
        assert_lacks(scratch_read("live"), "crash");
    }
}

static void a_file_that_the_bot_writes_is_no_change(void **state) {
    scratch_text("notes", "");
    assert_status(run(MATCH "\"" FAULTY "note-input $T/notes\" @random --games 4"), 0);
    assert_int_equal(count_of(scratch_read("notes"), "READY"), 4);
    const char *match =
        "PATH=" BUILD ":$PATH " MATCH "\"nimbot 2>> $T/notes\" @random --record $T/logged";
    assert_status(run("%s --games 2", match), 0);
    const Run *result = run("%s --games 4 --resume", match);
    assert_status(result, 0);
    assert_contains(result->err, "a change to it would go unseen");
}

// lld writes beside its output, and renames that.
static void a_linker_may_replace_its_output(void **state) {
    assert_status(run("mkdir $T/linker"), 0);
    chmod(
        scratch_text("linker/ld",
                     "#!/bin/sh\n"
                     "for word; do [ \"$last\" = -o ] && out=$word; last=$word; done\n"
                     "ld \"$@\" -o \"$out.new\" && mv \"$out.new\" \"$out\" && touch $T/linked\n"),
        0755);
    const Run *result = run("COMPILER_PATH=$T/linker " MATCH
                            "tests/bots/faulty_bot.c @perfect --heaps 1 --games 1 --json" NO_HURRY
                            "&& rm $T/linked");
    assert_status(result, 0);
    assert_int_equal(json_at(result->out, "bots.0.wins"), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(source_files_and_command_lines_are_bots),
        cmocka_unit_test(a_bot_that_cannot_start_is_never_scored),
        cmocka_unit_test(c_and_cpp_files_are_compiled_whatever_their_suffix),
        cmocka_unit_test(a_signal_or_an_exit_on_some_starts_is_a_crash),
        cmocka_unit_test(a_bot_that_has_played_can_only_crash),
        cmocka_unit_test(nothing_inherited_hides_a_missing_flush),
        cmocka_unit_test(a_bot_that_changed_is_not_resumed),
        cmocka_unit_test(saving_a_bot_stops_its_match),
        cmocka_unit_test(a_file_that_the_bot_writes_is_no_change),
        cmocka_unit_test(a_linker_may_replace_its_output),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
