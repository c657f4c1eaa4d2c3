// What the suites of the benchmarks share.
#ifndef BENCH_REPORTS_H
#define BENCH_REPORTS_H

#include "support/testing.h"

#include <jansson.h>

#define NIMBENCH BUILD "/nimbench"
#define FAULTY   BUILD "/tests/bots/faulty_bot"

// In front of a command, this hides every tool from it but Python.
#define PYTHON_ALONE "PATH=$T/bare "

static inline int build_the_samples(void **state) {
    const Run *result =
        run("make -s -j2 " NIMBENCH " BUILD=" BUILD
            " && cc -O2 -Isrc tests/bench/bots/sample.c -o $T/sample && mkdir $T/bare"
            " && ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" $T/bare/python3");
    fputs(result->err, stderr);
    return result->status;
}

// The JSON on a command's stdout. Holds until the next call.
static inline json_t *report_of(const Run *result, int status) {
    static json_t *report;
    assert_status(result, status);
    json_decref(report);
    report = json_loads(result->out, 0, NULL);
    if (report == NULL)
        fail_msg("no JSON in:\n%s%s", result->out, result->err);
    return report;
}

// Follows keys that are joined by slashes, and must be there.
static inline json_t *at(json_t *json, const char *path) {
    char keys[256];
    snprintf(keys, sizeof keys, "%s", path);
    for (char *rest = keys; rest != NULL;)
        json = json_object_get(json, strsep(&rest, "/"));
    if (json == NULL)
        fail_msg("no %s", path);
    return json;
}

static inline double number_at(json_t *json, const char *path) {
    assert_true(json_is_number(at(json, path)));
    return json_number_value(at(json, path));
}

static inline const char *text_at(json_t *json, const char *path) {
    assert_true(json_is_string(at(json, path)));
    return json_string_value(at(json, path));
}

// The first object in the list whose `key` holds the text.
static inline json_t *item(json_t *list, const char *key, const char *text) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strstr(text_at(json_array_get(list, i), key), text) != NULL)
            return json_array_get(list, i);
    fail_msg("no %s with \"%s\" in %s", key, text, json_dumps(list, 0));
    return NULL;
}

static inline json_t *bot(json_t *report, const char *name) {
    return item(at(report, "bots"), "name", name);
}

// As report_of, for a comparison whose times may fall either way: its verdicts give its status.
static inline json_t *comparison_of(const Run *result) {
    return report_of(result, strstr(result->out, "\"verdict\": \"slower\"") != NULL ? 1 : 0);
}

#endif
