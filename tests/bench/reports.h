// What the suites of the benchmarks share.
#ifndef BENCH_REPORTS_H
#define BENCH_REPORTS_H

#include "support/testing.h"

#include <jansson.h>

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

#endif
