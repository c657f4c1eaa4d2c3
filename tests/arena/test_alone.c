// check tries a C++ or Python file as a judge has it. The other commands run it where it lies.
#include "support/arena.h"

// In $T, which is on Python's path too, with a temporary folder that must be empty afterwards.
static const Run *arena(const char *arguments) {
    return run("arena=$(realpath " ARENA
               "); cd $T; mkdir tmp; TMPDIR=tmp PYTHONPATH=$T $arena %s" NO_HURRY
               "; status=$?; rmdir tmp && exit $status; exit 99",
               arguments);
}

// It makes the only move from one stone, and so fails only in a later game.
#define PYTHON_BOT                                                                                 \
    "import sys\n"                                                                                 \
    "for line in sys.stdin:\n"                                                                     \
    "    if line.startswith(('READY', 'TURN')):\n"                                                 \
    "        print('OK' if line[0] == 'R' else 'REMOVE 1 1', flush=True)\n"

#define CPP_BOT(first_statement)                                                                   \
    "#include <stdio.h>\n"                                                                         \
    "int main() {\n" first_statement "\n"                                                          \
    "    for (char line[99]; fgets(line, sizeof line, stdin); fflush(stdout))\n"                   \
    "        if (line[0] == 'T' || (line[0] == 'R' && line[2] == 'A'))\n"                          \
    "            puts(line[0] == 'R' ? \"OK\" : \"REMOVE 1 1\");\n"                                \
    "}\n"

#define PASSES_THE_FIRST_GAMES "FAIL    plays second from 1 1 against @perfect: illegal_move"

static void a_header_beside_it_is_missing(void **state) {
    scratch_text("helper.h", "");
    scratch_text("split.cpp", "#include \"helper.h\"\n" CPP_BOT(""));
    const Run *result = arena("check split.cpp");
    assert_status(result, 1);
    assert_contains(result->err, "helper.h");
    assert_contains(result->out, "It compiles in its folder, but not alone.\n");

    scratch_text("broken.cpp", "#error just once\n");
    result = arena("check broken.cpp");
    assert_error(result, "cannot compile 'broken.cpp'");
    assert_int_equal(count_of(result->err, "error: #error"), 1);
}

static void a_module_or_a_file_beside_it_is_missing(void **state) {
    const char *cases[][2] = {
        {"import helper\n" PYTHON_BOT, "No module named 'helper'"},
        {"open('book.txt')\n" PYTHON_BOT, "FileNotFoundError"},
    };
    scratch_text("helper.py", "");
    scratch_text("book.txt", "");
    scratch_text("game", "> 1\n> 1\n> READY FIRST\n< OK\n");
    for (size_t i = 0; i < COUNT(cases); i++) {
        scratch_text("split.py", cases[i][0]);
        const Run *result = arena("check split.py");
        assert_status(result, 1);
        assert_contains(result->out, cases[i][1]);
        assert_contains(result->out, "It works in its folder, but not alone.\n");
        assert_contains(result->out, "nimarena check split.py");
        assert_status(arena("check split.py --transcript game"), 0);
    }
}

static void it_has_the_judges_name_and_what_it_writes_is_removed(void **state) {
    assert_status(run("mkdir $T/kept && touch $T/kept/file"), 0);
    scratch_text("named.py", "import os\n"
                             "assert os.path.basename(__file__) == 'main.py'\n"
                             "if not os.path.exists('made'):\n"
                             "    assert os.listdir() == ['main.py']\n"
                             "    os.mkdir('made')\n"
                             "    os.symlink(os.environ['T'] + '/kept', 'made/link')\n" PYTHON_BOT);
    const Run *result = arena("check named.py");
    assert_status(result, 1);
    assert_contains(result->out, PASSES_THE_FIRST_GAMES);
    assert_lacks(result->out, "warning");
    assert_status(run("test -e $T/kept/file"), 0);
}

static void modules_outside_the_standard_library_are_named(void **state) {
    scratch_text("pip.py", "import os.path\n"
                           "def unused():\n"
                           "    import numpy as np, json\n"
                           "    from scipy.special import comb\n" PYTHON_BOT);
    const Run *result = arena("check pip.py");
    assert_contains(result->out, "standard library, and the judge may lack: numpy, scipy\n");
    assert_contains(result->out, "nimarena match pip.py @perfect");
}

// `match` would not define the macro, and so would show another fault.
static void the_macro_is_defined_with_a_warning(void **state) {
    scratch_text("local.cpp", CPP_BOT("#ifndef ONLINE_JUDGE\n"
                                      "    if (!freopen(\"input.txt\", \"r\", stdin)) return 0;\n"
                                      "#endif"));
    const Run *result = arena("check local.cpp");
    assert_contains(result->out, "warning it uses ONLINE_JUDGE, which the judge may not define");
    assert_contains(result->out, PASSES_THE_FIRST_GAMES);
    assert_contains(result->out, "nimarena check local.cpp");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_header_beside_it_is_missing),
        cmocka_unit_test(a_module_or_a_file_beside_it_is_missing),
        cmocka_unit_test(it_has_the_judges_name_and_what_it_writes_is_removed),
        cmocka_unit_test(modules_outside_the_standard_library_are_named),
        cmocka_unit_test(the_macro_is_defined_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
