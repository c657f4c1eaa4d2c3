#include "arena/cli/options.h"

#include "common/escape.h"
#include "common/number.h"
#include "common/program.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>

#define TRY_HELP "; try 'nimarena --help'"

enum { MAX_OPTIONS = 16, FIRST_CODE = 256 };

static bool store(const Option *option, const char *argument) {
    uint64_t value;
    if (option->flag != NULL)
        *option->flag = true;
    else if (option->text != NULL)
        *option->text = argument;
    else if (option->list != NULL)
        g_ptr_array_add(option->list, (char *)argument);
    else if (number_parse(argument, strlen(argument), (uint64_t)option->max, &value) &&
             value >= (uint64_t)option->min)
        *option->number = (int64_t)value;
    else
        return program_error("--%s takes a whole number from %" PRId64 " to %" PRId64 ", not '%s'",
                             option->name, option->min, option->max, argument);
    return true;
}

// getopt_long refuses three different mistakes alike.
static bool refuse_long_option(const Option *options, const char *word) {
    if (optopt >= FIRST_CODE)
        return program_error("--%s takes no value" TRY_HELP, options[optopt - FIRST_CODE].name);
    g_autofree char *name = g_strndup(word + 2, strcspn(word + 2, "="));
    g_autoptr(GString) meanings = g_string_new("");
    for (const Option *option = options; option->name != NULL; option++)
        if (g_str_has_prefix(option->name, name))
            g_string_append_printf(meanings, "%s--%s", meanings->len > 0 ? " or " : "",
                                   option->name);
    return meanings->len > 0
               ? program_error("'--%s' is ambiguous: it could be %s", name, meanings->str)
               : program_error("unknown option '%s'" TRY_HELP, word);
}

// An abbreviation may be another command's option, as --game is.
static void note_abbreviation(const Option *option, char **argv) {
    bool value_stands_apart = optarg == argv[optind - 1];
    const char *word = value_stands_apart ? argv[optind - 2] : argv[optind - 1];
    int length = (int)strcspn(word, "=");
    if ((size_t)length != strlen("--") + strlen(option->name))
        program_say("note: took %.*s for --%s", length, word, option->name);
}

static bool read_options(int argc, char **argv, const Option *options) {
    struct option known[MAX_OPTIONS + 1] = {0};
    for (int i = 0; options[i].name != NULL; i++) {
        assert(i < MAX_OPTIONS);
        int argument = options[i].flag != NULL ? no_argument : required_argument;
        known[i] = (struct option){options[i].name, argument, NULL, FIRST_CODE + i};
    }
    for (int code; (code = getopt_long(argc, argv, ":", known, NULL)) != -1;) {
        if (code == ':')
            return program_error("%s needs a value" TRY_HELP, argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_CODE)
            return program_error("unknown option '-%c'" TRY_HELP, optopt);
        if (code == '?')
            return refuse_long_option(options, argv[optind - 1]);
        const Option *option = &options[code - FIRST_CODE];
        if (optarg == argv[optind - 1] && g_str_has_prefix(optarg, "--"))
            return program_error("--%s needs a value; if '%s' is one, write --%s=%s", option->name,
                                 optarg, option->name, optarg);
        note_abbreviation(option, argv);
        if (!store(option, optarg))
            return false;
    }
    return true;
}

char **options_parse(int argc, char **argv, const Option *options, int min, int max,
                     const char *wanted) {
    if (!read_options(argc, argv, options))
        return NULL;
    int count = argc - optind;
    if (count >= min && count <= max)
        return argv + optind;
    program_say("%s takes %s, and got %d; quote anything with a space in it" TRY_HELP, argv[0],
                wanted, count);
    return NULL;
}

// What cannot be printed goes in $'...', which most shells read.
static char *quote(const char *word) {
    if (strcmp(escaped(word).text, word) != 0) {
        Escaped bytes;
        escape_bytes(bytes.text, sizeof bytes.text, word, strlen(word));
        g_autoptr(GString) text = g_string_new(bytes.text);
        g_string_replace(text, "'", "\\'", 0);
        return g_strdup_printf("$'%s'", text->str);
    }
    bool plain = word[strspn(word, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "@%+:,./_-")] == '\0';
    return plain && *word != '\0' ? g_strdup(word) : g_shell_quote(word);
}

GString *command_new(const char *name) {
    g_autofree char *program = quote(program_invocation_name);
    GString *command = g_string_new("");
    g_string_printf(command, "%s %s", program, name);
    return command;
}

void command_add_option(GString *command, const char *option, const char *value) {
    if (value == NULL)
        return;
    g_autofree char *quoted = quote(value);
    g_string_append_printf(command, " %s%c%s", option, *value == '-' ? '=' : ' ', quoted);
}

// The caller adds options after it, so "--" cannot shield a word that begins with "-". A file
// takes "./" in front instead, and a command line a space.
void command_add_operand(GString *command, const char *word) {
    const char *shield = g_file_test(word, G_FILE_TEST_EXISTS) ? "./" : " ";
    g_autofree char *operand = g_strconcat(*word == '-' ? shield : "", word, NULL);
    g_autofree char *quoted = quote(operand);
    g_string_append_printf(command, " %s", quoted);
}

bool file_lasts(const char *path) {
    bool is_descriptor = g_regex_match_simple("^/(dev/(fd/|std)|proc/)", path, G_REGEX_RAW, 0);
    return !is_descriptor && g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

char *command_to_replay(const char *path) {
    GString *command = command_new("replay");
    command_add_operand(command, file_lasts(path) ? path : "YOUR_RECORD_FILE");
    return g_string_free(g_string_append(command, " --game"), FALSE);
}
