// A record of every release resumes, whatever version this program calls itself. The records beside
// this file came from fd32e6f, and those in a folder from the release that it names.
#include "support/arena.h"

// Keeps the first game, resumes, and expects the games that the release itself played.
static void assert_resumes(const char *record, const char *command) {
    assert_status(run("cp tests/release/%s $T/whole && head -n 1 $T/whole > $T/part", record), 0);
    assert_status(run(ARENA "%s --record $T/part --resume", command), 0);
    assert_same_moves("part", "whole");
}

static void a_match_of_fd32e6f_resumes(void **state) {
    assert_resumes("version-1.jsonl", "match @sloppy:0.2 @random --games 6 --time 300 --lag 30");
}

static void a_tournament_of_each_later_release_resumes(void **state) {
    assert_resumes("80cec58/tournament.jsonl", "tournament @perfect @sloppy:0.2 --lag 1");
    assert_resumes("413f18b/tournament.jsonl", "tournament @textbook @sloppy:0.2 --lag 1");
    assert_resumes("481a793/tournament.jsonl", "tournament @textbook @sloppy:0.2");
    assert_resumes("3588c26/tournament.jsonl", "tournament @textbook @sloppy:0.2 --lag 1");
}

static void a_program_has_the_fingerprint_that_3588c26_gave_it(void **state) {
    assert_resumes("3588c26/rude.jsonl",
                   "match tests/release/80cec58/rude @perfect+1ms --heaps '2 1 2'" NO_HURRY);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_match_of_fd32e6f_resumes),
        cmocka_unit_test(a_tournament_of_each_later_release_resumes),
        cmocka_unit_test(a_program_has_the_fingerprint_that_3588c26_gave_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
