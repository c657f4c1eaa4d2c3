#include "arena/referee/bot_spec.h"

#include "arena/os/folder.h"
#include "arena/os/interrupt.h"
#include "arena/referee/built_in.h"
#include "common/program.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>
#include <wordexp.h>

static bool set_argv(BotSpec *bot, const char *const *words) {
    bot->argv = g_strdupv((char **)words);
    return true;
}

static bool is_file(const char *path) {
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

// Adds a file's bytes to the fingerprint.
static void add_fingerprint(char fingerprint[FINGERPRINT_ROOM], const char *path) {
    g_autoptr(GChecksum) sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(sum, (const guchar *)fingerprint, -1);
    guchar bytes[1 << 16];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    for (ssize_t count; (count = read(fd, bytes, sizeof bytes)) > 0;)
        g_checksum_update(sum, bytes, count);
    close(fd);
    g_strlcpy(fingerprint, g_checksum_get_string(sum), FINGERPRINT_ROOM);
}

// The file that holds the bot: of the files among the words, the first that is executable, or else
// the first. The others may be logs that it writes. A program on PATH counts only if it stands
// alone, since with arguments it may be an interpreter.
static char *find_own_file(char *const *words) {
    const char *script = NULL;
    for (char *const *word = words; *word != NULL; word++) {
        g_autofree char *name = g_path_get_basename(*word);
        g_autofree char *installed = g_find_program_in_path(name);
        bool is_output = word > words && g_str_has_suffix(word[-1], ">");
        if (!is_file(*word) || installed != NULL || is_output)
            continue;
        if (access(*word, X_OK) == 0)
            return g_strdup(*word);
        script = script != NULL ? script : *word;
    }
    return script != NULL || words[1] != NULL ? g_strdup(script) : g_find_program_in_path(words[0]);
}

static void watch_file(BotSpec *bot, char *const *words) {
    bot->file = find_own_file(words);
    if (bot->file != NULL && stat(bot->file, &bot->file_status) == 0)
        add_fingerprint(bot->fingerprint, bot->file);
}

static bool copy_alone(BotSpec *bot, const char *source, const char *upload) {
    bot->folder = folder_new();
    if (bot->folder == NULL)
        return false;
    g_autofree char *copy = g_build_filename(bot->folder, upload, NULL), *text = NULL;
    g_autoptr(GError) error = NULL;
    gsize length;
    if (!g_file_get_contents(source, &text, &length, &error) ||
        !g_file_set_contents(copy, text, (gssize)length, &error))
        return program_error("cannot copy '%s': %s", source, error->message);
    bot->upload = upload;
    bot->environment = g_environ_setenv(g_get_environ(), JUDGE_MACRO, "1", TRUE);
    bot->environment = g_environ_unsetenv(bot->environment, "PYTHONPATH"); // an IDE may set it
    return true;
}

// Runs a compiler, whose own messages go to stderr. The caller frees its stdout, in *answer.
// With the date fixed, even a source that uses __TIME__ always gives the same program.
static bool run_compiler(const BotSpec *bot, const char *const *argv, char **answer) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) environment = g_environ_setenv(g_get_environ(), "SOURCE_DATE_EPOCH", "0", TRUE);
    bool is_quiet = bot->preparation == PREPARE_QUIETLY;
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | (is_quiet ? G_SPAWN_STDERR_TO_DEV_NULL : 0);
    int status;
    if (!g_spawn_sync(bot->folder, (char **)argv, environment, flags, NULL, NULL, answer, NULL,
                      &status, &error))
        return program_error("cannot run %s for '%s': %s", argv[0], bot->name, error->message);
    if (interrupt_is_raised())
        return program_error("stopped before the first game");
    if (status != 0 && !is_quiet)
        program_say("cannot compile '%s' with %s%s", bot->name, argv[0],
                    bot->upload != NULL ? ", alone and named " UPLOAD_CPP " as on a judge" : "");
    return status == 0;
}

// A linker needs a real name to write to. The program loses it at once, so that not even a kill -9
// during the games can leave it behind. The fingerprint covers the program, and with it any header.
static bool prepare_compiled(BotSpec *bot, const char *source, bool cpp) {
    bool alone = cpp && bot->preparation == PREPARE_ALONE;
    if (alone && !copy_alone(bot, source, UPLOAD_CPP))
        return false;
    char *folder = folder_new();
    if (folder == NULL)
        return false;
    g_autofree char *output = g_build_filename(folder, "bot", NULL);
    const char *input = alone ? UPLOAD_CPP : source, *macro = alone ? "-D" JUDGE_MACRO : NULL;
    const char *as_cpp[] = {"g++", "-std=c++20", "-O2",  "-x",  "c++",
                            input, "-o",         output, macro, NULL};
    const char *as_c[] = {"gcc", "-O2", source, "-o", output, "-lm", NULL};
    add_fingerprint(bot->fingerprint, source);
    bool compiled = run_compiler(bot, cpp ? as_cpp : as_c, NULL);
    bot->compiled = open(output, O_RDONLY | O_CLOEXEC);
    folder_remove(folder);
    if (!compiled)
        return false;
    g_autofree char *program = g_strdup_printf("/proc/%d/fd/%d", getpid(), bot->compiled);
    add_fingerprint(bot->fingerprint, program);
    return set_argv(bot, (const char *[]){program, NULL});
}

// Checks the syntax, and finds the real python3: a version manager's shim can take 100 ms to start.
static bool prepare_python(BotSpec *bot, const char *source) {
    const char *probe = "import sys\n"
                        "sys.tracebacklimit = 0\n"
                        "compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')\n"
                        "sys.stdout.write(sys.executable or 'python3')\n";
    g_autofree char *python = NULL;
    if (!run_compiler(bot, (const char *[]){"python3", "-c", probe, source, NULL}, &python))
        return false;
    if (bot->preparation != PREPARE_ALONE)
        return set_argv(bot, (const char *[]){python, source, NULL});
    return copy_alone(bot, source, UPLOAD_PYTHON) &&
           set_argv(bot, (const char *[]){python, UPLOAD_PYTHON, NULL});
}

static bool prepare_word(BotSpec *bot, const char *word) {
    static const char *const CPP[] = {".cpp", ".cc", ".cxx", ".c++", ".c", NULL}; // the last as .C
    // With "./" in front, a file is not looked for on PATH, and cannot pass for an option.
    g_autofree char *path =
        g_strconcat(is_file(word) && !strchr(word, '/') ? "./" : "", word, NULL);
    const char *dot = strrchr(path, '.');
    g_autofree char *suffix = g_ascii_strdown(dot != NULL ? dot : "", -1);
    bool compiled = g_strv_contains(CPP, suffix), python = strcmp(suffix, ".py") == 0;
    if ((compiled || python) && !is_file(path))
        return program_error("cannot start '%s': no such file", bot->name);
    if (compiled)
        return prepare_compiled(bot, path, !g_str_has_suffix(path, ".c"));
    watch_file(bot, (char *[]){path, NULL});
    return python ? prepare_python(bot, path) : set_argv(bot, (const char *[]){path, NULL});
}

static bool prepare_for_shell(BotSpec *bot) {
    g_auto(GStrv) words = NULL;
    if (g_shell_parse_argv(bot->name, NULL, &words, NULL))
        watch_file(bot, words);
    return set_argv(bot, (const char *[]){"/bin/sh", "-c", bot->name, NULL});
}

static bool prepare_words(BotSpec *bot, char **words) {
    if (words[0] == NULL)
        return program_error("a BOT cannot be empty");
    if (words[1] == NULL)
        return prepare_word(bot, words[0]);
    if (strchr(words[0], '=') != NULL || strcmp(words[0], "exec") == 0)
        return prepare_for_shell(bot);
    watch_file(bot, words);
    return set_argv(bot, (const char *const *)words);
}

// A shell costs start-up time, so only a line that needs one gets one.
static bool prepare_command_line(BotSpec *bot) {
    wordexp_t words;
    int error = strpbrk(bot->name, "$`") ? WRDE_BADCHAR : wordexp(bot->name, &words, WRDE_NOCMD);
    if (error == WRDE_BADCHAR)
        return prepare_for_shell(bot);
    if (error != 0)
        return program_error("cannot read the command line '%s'; check its quotes", bot->name);
    bool prepared = prepare_words(bot, words.we_wordv);
    wordfree(&words);
    return prepared;
}

bool bot_prepare(BotSpec *bot, const char *name) {
    return bot_prepare_as(bot, name, PREPARE_IN_PLACE);
}

bool bot_prepare_as(BotSpec *bot, const char *name, Preparation preparation) {
    // Inherited, these would hide a missing flush that a judge punishes. stdbuf sets the second.
    unsetenv("PYTHONUNBUFFERED");
    unsetenv("_STDBUF_O");
    *bot = (BotSpec){.name = name, .preparation = preparation};
    if (name[0] == '@')
        return built_in_prepare(bot);
    return is_file(name) ? prepare_word(bot, name) : prepare_command_line(bot);
}

void bot_destroy(BotSpec *bot) {
    if (bot->compiled > 0)
        close(bot->compiled);
    folder_remove(bot->folder);
    g_free(bot->file);
    g_strfreev(bot->argv);
    g_strfreev(bot->environment);
}

bool bot_spawn(const BotSpec *bot, Process *process) {
    int error = process_spawn_in(process, bot->folder, bot->argv, bot->environment);
    return error == 0 || program_error("cannot start '%s': %s", bot->name, strerror(error));
}

void bot_note_run(const BotSpec *bot) {
    ((BotSpec *)bot)->has_run = true;
}

bool bot_is_unchanged(const BotSpec *bot) {
    const struct stat *then = &bot->file_status;
    struct stat now;
    if (bot->file == NULL ||
        (stat(bot->file, &now) == 0 && now.st_ino == then->st_ino && now.st_size == then->st_size &&
         memcmp(&now.st_ctim, &then->st_ctim, sizeof now.st_ctim) == 0))
        return true;
    char fingerprint[FINGERPRINT_ROOM] = "";
    add_fingerprint(fingerprint, bot->file);
    return strcmp(fingerprint, bot->fingerprint) == 0 ||
           program_error("%s changed while '%s' was playing; the games so far are of its old text",
                         bot->file, bot->name);
}
