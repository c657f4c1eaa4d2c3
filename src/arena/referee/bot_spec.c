#include "arena/referee/bot_spec.h"

#include "common/program.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>
#include <unistd.h>
#include <wordexp.h>

static bool prepare_built_in(BotSpec *bot) {
    static const struct {
        const char *name;
        BotKind kind;
    } BUILT_INS[] = {{"@perfect", BOT_PERFECT},
                     {"@textbook", BOT_TEXTBOOK},
                     {"@random", BOT_SLOPPY},
                     {"@human", BOT_HUMAN}};
    bot->slip = 1;
    for (size_t i = 0; i < sizeof BUILT_INS / sizeof *BUILT_INS; i++)
        if (strcmp(bot->name, BUILT_INS[i].name) == 0) {
            bot->kind = BUILT_INS[i].kind;
            return true;
        }
    if (!g_str_has_prefix(bot->name, "@sloppy:"))
        return program_error("unknown built-in '%s'; there are @perfect, @textbook, @sloppy:P, "
                             "@random and @human",
                             bot->name);
    const char *number = bot->name + strlen("@sloppy:");
    char *end;
    bot->kind = BOT_SLOPPY;
    bot->slip = strtod(number, &end);
    return (end != number && *end == '\0' && bot->slip >= 0 && bot->slip <= 1) ||
           program_error("'%s' needs a probability from 0 to 1, as in @sloppy:0.05", bot->name);
}

static bool set_argv(BotSpec *bot, const char *const *words) {
    bot->argv = g_strdupv((char **)words);
    return true;
}

static bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

static bool no_such_file(const BotSpec *bot) {
    return program_error("cannot start '%s': no such file", bot->name);
}

// Runs a compiler, whose own messages go to stderr. The caller frees its stdout, in *answer.
static bool run_compiler(const char *const *argv, const char *source, char **answer) {
    g_autoptr(GError) error = NULL;
    int status;
    if (!g_spawn_sync(NULL, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, answer, NULL,
                      &status, &error))
        return program_error("cannot run %s for '%s': %s", argv[0], source, error->message);
    return status == 0 || program_error("cannot compile '%s' with %s", source, argv[0]);
}

static bool prepare_compiled(BotSpec *bot, const char *source) {
    g_autoptr(GError) error = NULL;
    int fd = g_file_open_tmp("nimarena-XXXXXX", &bot->compiled, &error);
    if (fd < 0)
        return program_error("cannot create a temporary file: %s", error->message);
    close(fd);
    const char *judges_line[] = {"g++", "-std=c++20", "-O2", source, "-o", bot->compiled, NULL};
    return run_compiler(judges_line, source, NULL) &&
           set_argv(bot, (const char *[]){bot->compiled, NULL});
}

// Checks the syntax, and finds the real python3: a version manager's shim can take 100 ms to start.
static bool prepare_python(BotSpec *bot, const char *source) {
    const char *probe = "import sys\n"
                        "sys.tracebacklimit = 0\n"
                        "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
                        "sys.stdout.write(sys.executable or 'python3')\n";
    g_autofree char *python = NULL;
    return run_compiler((const char *[]){"python3", "-c", probe, source, NULL}, source, &python) &&
           set_argv(bot, (const char *[]){python, source, NULL});
}

static bool prepare_word(BotSpec *bot, const char *word) {
    // With "./" in front, a file is not looked for on PATH, and cannot pass for an option.
    g_autofree char *path =
        g_strconcat(is_file(word) && !strchr(word, '/') ? "./" : "", word, NULL);
    bool cpp = g_str_has_suffix(path, ".cpp"), python = g_str_has_suffix(path, ".py");
    if (!cpp && !python)
        return set_argv(bot, (const char *[]){path, NULL});
    if (!is_file(path))
        return no_such_file(bot);
    return cpp ? prepare_compiled(bot, path) : prepare_python(bot, path);
}

static bool prepare_for_shell(BotSpec *bot) {
    return set_argv(bot, (const char *[]){"/bin/sh", "-c", bot->name, NULL});
}

// The script is the first argument, or for Python the first after its one-letter flags.
static bool lacks_script(char *const *words) {
    bool python = strstr(words[0], "python") != NULL || strstr(words[0], "pypy") != NULL;
    char *const *script = words + 1;
    while (python && script[1] != NULL && **script == '-' && strpbrk(*script, "cmWX") == NULL)
        script++;
    static const char *const SUFFIXES[] = {".py", ".sh", ".js", ".rb", ".pl"};
    for (size_t i = 0; i < sizeof SUFFIXES / sizeof *SUFFIXES; i++)
        if (**script != '-' && g_str_has_suffix(*script, SUFFIXES[i]))
            return !is_file(*script);
    return false;
}

// A shell costs start-up time, so only a line that needs one gets one.
static bool prepare_command_line(BotSpec *bot) {
    wordexp_t words;
    int error = strpbrk(bot->name, "$`") ? WRDE_BADCHAR : wordexp(bot->name, &words, WRDE_NOCMD);
    if (error == WRDE_BADCHAR)
        return prepare_for_shell(bot);
    if (error != 0)
        return program_error("cannot read the command line '%s'; check its quotes", bot->name);

    bool prepared;
    if (words.we_wordc == 0)
        prepared = program_error("a BOT cannot be empty");
    else if (words.we_wordc == 1)
        prepared = prepare_word(bot, words.we_wordv[0]);
    else if (strchr(words.we_wordv[0], '=') != NULL || strcmp(words.we_wordv[0], "exec") == 0)
        prepared = prepare_for_shell(bot);
    else if (lacks_script(words.we_wordv))
        prepared = no_such_file(bot); // its interpreter would start, and lose every game
    else
        prepared = set_argv(bot, (const char *const *)words.we_wordv);
    wordfree(&words);
    return prepared;
}

bool bot_prepare(BotSpec *bot, const char *name) {
    *bot = (BotSpec){.name = name};
    if (name[0] == '@')
        return prepare_built_in(bot);
    return is_file(name) ? prepare_word(bot, name) : prepare_command_line(bot);
}

void bot_destroy(BotSpec *bot) {
    if (bot->compiled != NULL)
        remove(bot->compiled);
    g_free(bot->compiled);
    g_strfreev(bot->argv);
}

bool bot_spawn(const BotSpec *bot, Process *process) {
    int error = process_spawn(process, bot->argv);
    return error == 0 || program_error("cannot start '%s': %s", bot->name, strerror(error));
}
