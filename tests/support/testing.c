#include "support/testing.h"

#include <ftw.h>
#include <glib.h>
#include <limits.h>
#include <sys/wait.h>
#include <unistd.h>

static char folder[] = "/tmp/nimbot-test-XXXXXX";

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    return remove(path);
}

static void remove_folder(void) {
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *scratch(const char *name) {
    static bool made;
    static char path[PATH_MAX];
    if (!made) {
        assert_non_null(mkdtemp(folder));
        setenv("T", folder, 1);
        atexit(remove_folder);
        made = true;
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t length) {
    const char *path = scratch(name);
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, length, file), length);
    assert_int_equal(fclose(file), 0);
    return path;
}

const char *scratch_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

const char *scratch_read(const char *name) {
    static char *text;
    g_free(text);
    if (!g_file_get_contents(scratch(name), &text, NULL, NULL))
        fail_msg("cannot read %s", scratch(name));
    return text;
}

static const Run *collect(int status, const char *out, const char *err) {
    static Run result;
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    g_strlcpy(result.out, scratch_read(out), sizeof result.out);
    g_strlcpy(result.err, scratch_read(err), sizeof result.err);
    return &result;
}

const Run *run(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    scratch_text(".command", command);
    // The time-out only turns a hang into a failure.
    int status = system("timeout -k 5 300 sh $T/.command </dev/null >$T/.out 2>$T/.err");
    return collect(status, ".out", ".err");
}

pid_t run_in_background(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *command = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    scratch("");
    g_autofree char *line = g_strdup_printf("exec %s >$T/.bg-out 2>$T/.bg-err", command);
    GPid pid;
    assert_true(g_spawn_async(NULL, (char *[]){"/bin/sh", "-c", line, NULL}, NULL,
                              G_SPAWN_DO_NOT_REAP_CHILD, NULL, NULL, &pid, NULL));
    return pid;
}

const Run *await_exit(pid_t pid) {
    int status;
    assert_int_equal(waitpid(pid, &status, 0), pid);
    return collect(status, ".bg-out", ".bg-err");
}

int count_of(const char *text, const char *part) {
    int count = 0;
    for (; (text = strstr(text, part)) != NULL; text += strlen(part))
        count++;
    return count;
}

Position position_of(const char *sizes) {
    Position position = {0};
    for (char *end; *sizes != '\0'; sizes = end)
        assert_null(position_add_heap(&position, strtol(sizes, &end, 10)));
    return position;
}
