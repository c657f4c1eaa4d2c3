// What the releases give their users. The files beside this one came from fd32e6f, and those in a
// folder from the release that it names: never regenerate them.
//
// In outputs.txt, "$ " starts a command, its stdout follows, and "? " gives its exit status. Of the
// arena it holds only what programs read.
#include "support/arena.h"

#include <glob.h>

#define ON_PATH "PATH=$(realpath " BUILD "):$(realpath " BUILD "/tests/bots):$PATH; "
// The bot ignores such an argument, since a judge may pass one. The changelog says so.
#define WITHDRAWN "nimbot --unknown"

// JSON may gain fields.
static bool json_keeps(json_t *now, json_t *then) {
    const char *key;
    size_t index;
    json_t *value;
    bool kept = now != NULL && json_typeof(now) == json_typeof(then) &&
                json_array_size(now) == json_array_size(then);
    json_object_foreach(then, key, value) {
        kept &= json_keeps(json_object_get(now, key), value);
    }
    json_array_foreach(then, index, value) {
        kept &= json_keeps(json_array_get(now, index), value);
    }
    return json_is_object(then) || json_is_array(then) ? kept : json_equal(now, then);
}

// Text may gain lines, and words at a line's end.
static bool text_keeps(const char *now, const char *then) {
    for (; *now != '\0' && *then != '\0'; now = strchr(now, '\n') + 1) {
        size_t length = strcspn(then, "\n");
        if (strncmp(now, then, length) == 0 && (now[length] == '\n' || now[length] == ' '))
            then += length + 1;
    }
    return *then == '\0';
}

static bool output_keeps(const char *now, const char *then) {
    if (*then != '{')
        return text_keeps(now, then);
    json_t *json_now = json_loads(now, 0, NULL), *json_then = json_loads(then, 0, NULL);
    bool kept = json_then != NULL && json_keeps(json_now, json_then);
    json_decref(json_now);
    json_decref(json_then);
    return kept;
}

static void only_additions_are_allowed(void **state) {
    assert_true(output_keeps("a 1 more\nnew\nb\n", "a 1\nb\n"));
    assert_false(output_keeps("a 12\nb\n", "a 1\nb\n"));
    assert_false(output_keeps("b\na 1\n", "a 1\nb\n"));
    assert_true(output_keeps("{\"a\": [{\"b\": 1, \"c\": 2}]}", "{\"a\": [{\"b\": 1}]}"));
    assert_false(output_keeps("{\"a\": [{\"b\": 2}]}", "{\"a\": [{\"b\": 1}]}"));
    assert_false(output_keeps("{}", "{\"a\": null}"));
    assert_false(output_keeps("{}", "{\"a\": []}"));
    assert_false(output_keeps("{\"a\": 0}", "{\"a\": {}}"));
}

// Returns how many commands the file has.
static int run_pinned_commands(const char *path) {
    char *pinned = strdup(run("cat %s", path)->out), *next = pinned;
    int commands = 0;
    for (; *next == '$'; commands++) {
        const char *command = strsep(&next, "\n") + strlen("$ "), *expected = next;
        char *status = *next == '?' ? next : strstr(next, "\n? ") + 1;
        *status = '\0';
        long expected_status = strtol(status + 1, &next, 10);
        next++;
        if (strcmp(command, WITHDRAWN) == 0)
            continue;
        const Run *result = run(ON_PATH "%s", command);
        if (result->status != expected_status || !output_keeps(result->out, expected))
            fail_msg("%s\ngave status %d and:\n%s%s\nnot:\n%s", command, result->status,
                     result->out, result->err, expected);
    }
    free(pinned);
    return commands;
}

static void commands_of_fd32e6f_keep_their_output_and_status(void **state) {
    assert_int_equal(run_pinned_commands("tests/release/outputs.txt"), 18);
}

static void commands_of_80cec58_keep_their_output_and_status(void **state) {
    assert_int_equal(run_pinned_commands("tests/release/80cec58/outputs.txt"), 16);
}

static void every_stored_record_opens_whole(void **state) {
    glob_t records;
    assert_int_equal(glob("tests/release/{,*/}*.jsonl", GLOB_BRACE, NULL, &records), 0);
    for (char **path = records.gl_pathv; *path != NULL; path++) {
        int games = count_of(run("cat %s", *path)->out, "\n");
        assert_int_equal(json_at(run(ARENA "report %s --json", *path)->out, "games"), games);
        assert_status(run(ARENA "report %s && " ARENA "replay %s --game %d", *path, *path, games),
                      0);
        assert_status(run(ARENA "report %s --html $T/page", *path), 0);
        assert_int_equal(count_of(scratch_read("page"), "{\"number\":"), games);
    }
    globfree(&records);
}

static void a_default_tournament_of_481a793_resumes_with_its_own_field(void **state) {
    const char *resume = ARENA "tournament @textbook @sloppy:0.2 --record $T/part --resume --json";
    assert_status(run("cp tests/release/481a793/tournament.jsonl $T/whole"), 0);
    assert_status(run("head -n 3 $T/whole > $T/part && %s", resume), 0);
    assert_same_moves("part", "whole");
    assert_int_equal(json_at(run("%s --games 4", resume)->out, "games"), 4 * 7);
}

static void a_stored_record_of_programs_grows_and_stays_whole(void **state) {
    assert_status(run("cp tests/release/version-1-forfeit.jsonl $T/grown"), 0);
    assert_status(run(ON_PATH "nimarena match 'faulty_bot abort' nimbot --games 6 --time 200000 "
                              "--record $T/grown --resume"),
                  0);
    assert_status(run("head -n 4 $T/grown | cmp - tests/release/version-1-forfeit.jsonl"), 0);
    assert_contains(run(BUILD "/nimarena replay $T/grown --game 6")->out, "wins: crash");
}

static void records_on_files_of_lost_starts_resume(void **state) {
    const char *cases[][2] = {
        {"version-1-lost-starts.jsonl", "a,b,c\n1,2,3\n2,4,6\n1,4,5\n"},
        {"80cec58/lost-starts.jsonl", "a,b,c\n1,2,3\n2,4,6\n1,4,5\n"},
        {"version-1-equal-heaps.jsonl", "left,right\n1,1\n2,2\n3,3\n"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("starts", cases[i][1]);
        assert_status(run("cp tests/release/%s $T/lost", cases[i][0]), 0);
        assert_status(run(BUILD "/nimarena match @perfect @sloppy:0.3 --games 6 --starts $T/starts "
                                "--record $T/lost --resume"),
                      0);
        assert_int_equal(count_of(scratch_read("lost"), "\n"), 6);
    }
}

// A dry run, from nothing built, must get as far as the command that does the target's job.
static void make_keeps_its_targets(void **state) {
    const char *targets[][2] = {
        {"all", "-o $T/dry/nimarena"},
        {"bench", "scripts/bench --build"},
        {"bench-check", "scripts/bench --build $T/dry --check"},
        {"bench-compare", "nimbench.suite.revision"},
        {"bench-solve", "scripts/bench-solve --build"},
        {"bench-tools", "-o $T/dry/bench/micro"},
        {"coverage", "gcovr --filter"},
        {"dist", "tar -czf"},
        {"format", "clang-format -i"},
        {"fuzz", "-max_total_time"},
        {"install", "/share/man/man1"},
        {"lint", "scripts/lint"},
        {"portability", "scripts/portability"},
        {"refresh", " src/submit/main.cpp"},
        {"run", "scripts/show-submission"},
        {"startup-tools", "-o $T/dry/bench/nimbot-glibc"},
        {"static", "-o $T/dry/nimbot-static"},
        {"suites", "run-suite $T/dry/tests/scripts/test_release"},
        {"test", "run-suite $T/dry/tests/arena/test_match"},
        {"test-all", "run-suite $T/dry/sanitized/tests/arena/test_match"},
        {"test-page", "tests/page/run"},
        {"uninstall", "rm -f"},
        {"verify", "tests/verify/turns.py"},
    };
    for (size_t i = 0; i < COUNT(targets); i++) {
        const Run *result = run("make -n %s BUILD=$T/dry > $T/plan && grep -F -- \"%s\" $T/plan",
                                targets[i][0], targets[i][1]);
        if (result->status != 0)
            fail_msg("make %s would not run \"%s\":\n%s", targets[i][0], targets[i][1],
                     result->err);
    }
    assert_contains(run("make help")->out, "  make run ");
    assert_status(run("mkdir $T/built && make clean BUILD=$T/built && test ! -e $T/built"), 0);
    assert_output(run("make -s submission BUILD=" BUILD),
                  BUILD "/submit/nim/main.cpp\n" BUILD "/submit/pebbles/main.cpp\n" BUILD
                        "/submit/coin-move/main.cpp\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_additions_are_allowed),
        cmocka_unit_test(commands_of_fd32e6f_keep_their_output_and_status),
        cmocka_unit_test(commands_of_80cec58_keep_their_output_and_status),
        cmocka_unit_test(every_stored_record_opens_whole),
        cmocka_unit_test(a_default_tournament_of_481a793_resumes_with_its_own_field),
        cmocka_unit_test(a_stored_record_of_programs_grows_and_stays_whole),
        cmocka_unit_test(records_on_files_of_lost_starts_resume),
        cmocka_unit_test(make_keeps_its_targets),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
