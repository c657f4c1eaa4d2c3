#include "arena/entrant.h"

#include "arena/toolchain.h"
#include "common/program.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wordexp.h>

static bool prepare_built_in(Entrant *entrant) {
    static const struct {
        const char *name;
        EntrantKind kind;
    } BUILT_INS[] = {{"@perfect", ENTRANT_PERFECT},
                     {"@textbook", ENTRANT_TEXTBOOK},
                     {"@random", ENTRANT_SLOPPY},
                     {"@human", ENTRANT_HUMAN}};
    entrant->slip = 1;
    for (size_t i = 0; i < sizeof BUILT_INS / sizeof *BUILT_INS; i++)
        if (strcmp(entrant->name, BUILT_INS[i].name) == 0) {
            entrant->kind = BUILT_INS[i].kind;
            return true;
        }
    if (strncmp(entrant->name, "@sloppy:", strlen("@sloppy:")) != 0)
        return program_error("unknown built-in '%s'; there are @perfect, @textbook, @sloppy:P, "
                             "@random and @human",
                             entrant->name);
    const char *number = entrant->name + strlen("@sloppy:");
    char *end;
    entrant->kind = ENTRANT_SLOPPY;
    entrant->slip = strtod(number, &end);
    return (end != number && *end == '\0' && entrant->slip >= 0 && entrant->slip <= 1) ||
           program_error("'%s' needs a probability from 0 to 1, as in @sloppy:0.05", entrant->name);
}

static bool set_argv(Entrant *entrant, const char *const *words, size_t count) {
    entrant->argv = calloc(count + 1, sizeof *entrant->argv);
    bool copied = entrant->argv != NULL;
    for (size_t i = 0; copied && i < count; i++)
        copied = (entrant->argv[i] = strdup(words[i])) != NULL;
    return copied || program_error("out of memory");
}

static bool is_file(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 && S_ISREG(info.st_mode);
}

static bool has_suffix(const char *path, const char *suffix) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcmp(dot, suffix) == 0;
}

static bool no_such_file(const Entrant *entrant) {
    return program_error("cannot start '%s': no such file", entrant->name);
}

static bool prepare_word(Entrant *entrant, const char *word) {
    // With "./" in front, a file is not looked for on PATH, and cannot pass for an option.
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", is_file(word) && !strchr(word, '/') ? "./" : "", word);
    bool cpp = has_suffix(path, ".cpp"), python = has_suffix(path, ".py");
    if ((cpp || python) && !is_file(path))
        return no_such_file(entrant);
    if (cpp)
        return toolchain_compile(path, &entrant->compiled) &&
               set_argv(entrant, (const char *[]){entrant->compiled}, 1);
    char interpreter[PATH_MAX];
    if (python)
        return toolchain_check_python(path, interpreter) &&
               set_argv(entrant, (const char *[]){interpreter, path}, 2);
    return set_argv(entrant, (const char *[]){path}, 1);
}

static bool prepare_for_shell(Entrant *entrant) {
    return set_argv(entrant, (const char *[]){"/bin/sh", "-c", entrant->name}, 3);
}

// The script is the first argument, or for Python the first after its one-letter flags.
static bool lacks_script(char *const *words) {
    bool python = strstr(words[0], "python") != NULL || strstr(words[0], "pypy") != NULL;
    char *const *script = words + 1;
    while (python && script[1] != NULL && **script == '-' && strpbrk(*script, "cmWX") == NULL)
        script++;
    static const char *const SUFFIXES[] = {".py", ".sh", ".js", ".rb", ".pl"};
    for (size_t i = 0; i < sizeof SUFFIXES / sizeof *SUFFIXES; i++)
        if (**script != '-' && has_suffix(*script, SUFFIXES[i]))
            return !is_file(*script);
    return false;
}

// A shell costs start-up time, so only a line that needs one gets one.
static bool prepare_command_line(Entrant *entrant) {
    wordexp_t words;
    int error =
        strpbrk(entrant->name, "$`") ? WRDE_BADCHAR : wordexp(entrant->name, &words, WRDE_NOCMD);
    if (error == WRDE_BADCHAR)
        return prepare_for_shell(entrant);
    if (error != 0)
        return program_error("cannot read the command line '%s'; check its quotes", entrant->name);

    bool prepared;
    if (words.we_wordc == 0)
        prepared = program_error("a BOT cannot be empty");
    else if (words.we_wordc == 1)
        prepared = prepare_word(entrant, words.we_wordv[0]);
    else if (strchr(words.we_wordv[0], '=') != NULL || strcmp(words.we_wordv[0], "exec") == 0)
        prepared = prepare_for_shell(entrant);
    else if (lacks_script(words.we_wordv))
        prepared = no_such_file(entrant); // its interpreter would start, and lose every game
    else
        prepared = set_argv(entrant, (const char *const *)words.we_wordv, words.we_wordc);
    wordfree(&words);
    return prepared;
}

bool entrant_prepare(Entrant *entrant, const char *name) {
    *entrant = (Entrant){.name = name};
    if (name[0] == '@')
        return prepare_built_in(entrant);
    return is_file(name) ? prepare_word(entrant, name) : prepare_command_line(entrant);
}

void entrant_destroy(Entrant *entrant) {
    if (entrant->compiled != NULL)
        remove(entrant->compiled);
    free(entrant->compiled);
    for (char **word = entrant->argv; word != NULL && *word != NULL; word++)
        free(*word);
    free(entrant->argv);
}

bool entrant_start(const Entrant *entrant, Process *process) {
    int error = process_start(process, entrant->argv);
    return error == 0 || program_error("cannot start '%s': %s", entrant->name, strerror(error));
}
