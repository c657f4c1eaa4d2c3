#include "support/arena.h"

enum { POLL_US = 5000, MOST_POLLS = 12000 };

json_t *json_find(json_t *root, const char *path) {
    json_t *node = root;
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key != NULL; key++)
        node = json_is_array(node) ? json_array_get(node, strtoul(*key, NULL, 10))
                                   : json_object_get(node, *key);
    if (node == NULL)
        fail_msg("nothing at %s in:\n%s", path, json_dumps(root, 0));
    return node;
}

double json_at(const char *text, const char *path) {
    json_auto_t *root = json_loads(text, JSON_DISABLE_EOF_CHECK, NULL);
    json_t *node = json_find(root, path);
    assert_true(json_is_number(node) || json_is_boolean(node));
    return json_is_true(node) ? 1 : json_number_value(node);
}

static json_int_t number_of(json_t *game) {
    return json_integer_value(json_find(game, "game"));
}

json_t *read_record(const char *name) {
    static json_t *kept;
    json_t *games = json_array();
    json_array_append_new(kept != NULL ? kept : (kept = json_array()), games);
    for (const char *line = scratch_read(name), *end; *line != '\0'; line = end + 1) {
        end = strchrnul(line, '\n');
        json_t *game = json_loadb(line, (size_t)(end - line), 0, NULL);
        if (game == NULL || *end != '\n')
            fail_msg("not a whole line of JSON in %s: %.200s", name, line);
        size_t place = json_array_size(games);
        while (place > 0 && number_of(json_array_get(games, place - 1)) > number_of(game))
            place--;
        json_array_insert_new(games, place, game);
    }
    return games;
}

bool same_game(json_t *a, json_t *b) {
    json_t *moves = json_find(a, "moves"), *others = json_find(b, "moves");
    bool same = json_array_size(moves) == json_array_size(others);
    for (size_t i = 0; same && i < json_array_size(moves); i++) {
        json_t *move = json_array_get(moves, i), *other = json_array_get(others, i);
        same = json_equal(json_find(move, "heap"), json_find(other, "heap")) &&
               json_equal(json_find(move, "take"), json_find(other, "take"));
    }
    const char *keys[] = {"game", "heaps", "winner", "reason"};
    for (size_t i = 0; i < COUNT(keys); i++)
        same &= json_equal(json_find(a, keys[i]), json_find(b, keys[i])) != 0;
    return same;
}

bool same_moves(const char *record, const char *other) {
    json_t *games = read_record(record), *others = read_record(other);
    assert_true(json_array_size(games) > 0 && json_array_size(others) > 0);
    bool same = json_array_size(games) == json_array_size(others);
    for (size_t i = 0; same && i < json_array_size(games); i++)
        same = same_game(json_array_get(games, i), json_array_get(others, i));
    return same;
}

void await_lines(const char *name, int count) {
    for (int polls = 0; polls < MOST_POLLS; polls++, g_usleep(POLL_US))
        if (g_file_test(scratch(name), G_FILE_TEST_EXISTS) &&
            count_of(scratch_read(name), "\n") >= count)
            return;
    fail_msg("%s never had %d lines", name, count);
}

static bool is_running(const char *pid) {
    g_autofree char *path = g_strdup_printf("/proc/%s/stat", pid);
    g_autofree char *stat = NULL;
    return g_file_get_contents(path, &stat, NULL, NULL) && strstr(stat, ") Z ") == NULL;
}

void assert_all_end(const char *name) {
    g_auto(GStrv) pids = g_strsplit(scratch_read(name), "\n", -1);
    assert_true(g_strv_length(pids) > 1);
    for (char **pid = pids; pid[1] != NULL; pid++)
        for (int polls = 0; is_running(*pid); polls++, g_usleep(POLL_US))
            if (polls == MOST_POLLS)
                fail_msg("process %s still runs", *pid);
}
