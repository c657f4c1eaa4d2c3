#include "common/text.h"
#include "support/testing.h"

#include <errno.h>
#include <glib.h>

// The file's text, with "!" after it if reading failed.
static char *read_bytes(const char *bytes, size_t length, bool *decoded) {
    FILE *file = text_open(scratch_write("text", bytes, length), decoded);
    assert_non_null(file);
    GString *text = g_string_new("");
    for (int c; (c = getc(file)) != EOF;)
        g_string_append_c(text, (char)c);
    g_string_append(text, ferror(file) ? "!" : "");
    fclose(file);
    return g_string_free(text, FALSE);
}

static void a_mark_names_the_encoding_and_other_bytes_pass(void **state) {
    const struct {
        const char *bytes, *text;
        size_t length;
        bool decoded;
    } cases[] = {
        {"", "", 0, false},
        {"7", "7", 1, false},
        {"\xB4\xF5 7", "\xB4\xF5 7", 4, false},
        {"\uFEFF\xB4", "\uFEFF\xB4", 4, false},
        {"a\0b\0", "a", 4, false},
        {"\0a\0b", "", 4, false},
        {"\xFF\xFE", "", 2, true},
        {"\xFF\xFE\xD8\xB2", "님", 4, true},
        {"\xFE\xFF\0\n\0b", "\nb", 6, true},
        {"\xFF\xFE\0\0\xD8\xB2\0\0", "님", 8, true},
        {"\0\0\xFE\xFF\0\0\xB2\xD8", "님", 8, true},
        {"\xFE\xFF\0a\0", "a!", 5, true},
        {"\xFE\xFF\0a\xDC\0", "a!", 6, true},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        bool decoded;
        g_autofree char *text = read_bytes(cases[i].bytes, cases[i].length, &decoded);
        assert_string_equal(text, cases[i].text);
        assert_int_equal(decoded, cases[i].decoded);
    }
}

static void a_character_may_span_two_reads(void **state) {
    g_autoptr(GString) expected = g_string_new("a");
    for (int i = 0; i < 10000; i++)
        g_string_append(expected, "\U0001F642");
    gsize length;
    g_autofree char *bytes = g_convert(expected->str, -1, "UTF-16", "UTF-8", NULL, &length, NULL);
    g_autofree char *text = read_bytes(bytes, length, NULL);
    assert_string_equal(text, expected->str);
}

static void a_failure_to_open_sets_errno(void **state) {
    assert_null(text_open(scratch("absent"), NULL));
    assert_int_equal(errno, ENOENT);
    assert_null(text_open(scratch(""), NULL));
    assert_int_equal(errno, EISDIR);
}

// glibc takes the first module that is listed for an encoding, and this one does not exist.
static void a_missing_decoder_is_named(void **state) {
    scratch_text("gconv-modules", "module UTF-16// INTERNAL absent 1\n");
    scratch_write("text", "\xFF\xFE\x33\0", 4);
    assert_error(run("GCONV_PATH=$T " NIMSOLVE " pebbles $T/text"), "gconv modules");
    assert_error(run("GCONV_PATH=$T " BUILD "/nimarena match @random @random --starts $T/text"),
                 "gconv modules");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mark_names_the_encoding_and_other_bytes_pass),
        cmocka_unit_test(a_character_may_span_two_reads),
        cmocka_unit_test(a_failure_to_open_sets_errno),
        cmocka_unit_test(a_missing_decoder_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
