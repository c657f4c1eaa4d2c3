#include "support/testing.h"

#include <ftw.h>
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

static void scratch_read(const char *name, char *text, size_t room) {
    FILE *file = fopen(scratch(name), "r");
    assert_non_null(file);
    text[fread(text, 1, room - 1, file)] = '\0';
    fclose(file);
}

const Run *run(const char *format, ...) {
    static Run result;
    char command[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof command - 1);
    scratch_text(".command", command);

    // The time-out only turns a hang into a failure.
    int status = system("timeout -k 5 300 sh $T/.command </dev/null >$T/.out 2>$T/.err");
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    scratch_read(".out", result.out, sizeof result.out);
    scratch_read(".err", result.err, sizeof result.err);
    return &result;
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
