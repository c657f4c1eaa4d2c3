#include "support/arena.h"

double json_at(const char *text, const char *path) {
    json_t *root = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL), *node = root;
    for (const char *at = path; *at != '\0'; at += *at == '.') {
        size_t length = strcspn(at, ".");
        node = json_is_array(node) ? json_array_get(node, strtoul(at, NULL, 10))
                                   : json_object_getn(node, at, length);
        at += length;
    }
    if (!json_is_number(node) && !json_is_boolean(node))
        fail_msg("no number at %s in:\n%s", path, text);
    double value = json_is_true(node) ? 1 : json_number_value(node);
    json_decref(root);
    return value;
}
