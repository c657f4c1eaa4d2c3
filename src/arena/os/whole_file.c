#include "arena/os/whole_file.h"

#include "common/program.h"

#include <errno.h>
#include <glib.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool write_error(const char *path) {
    return program_error("cannot write %s: %s", path, strerror(errno));
}

bool whole_file_check(const char *path, const FileKind *kind) {
    struct stat info;
    if (stat(path, &info) != 0 || !S_ISREG(info.st_mode) || info.st_size == 0)
        return true;
    FILE *file = fopen(path, "r+e"); // for writing too, since a rename would ignore "read-only"
    if (file == NULL)
        return write_error(path);
    char beginning[1024];
    beginning[fread(beginning, 1, sizeof beginning - 1, file)] = '\0';
    fclose(file);
    return g_regex_match_simple(kind->beginning, beginning, G_REGEX_CASELESS | G_REGEX_RAW, 0) ||
           program_error("%s would overwrite %s, which is no %s; move it, or name another place",
                         kind->option, path, kind->name);
}

// Linux shows each open descriptor as a link in /proc, which /dev/stdout and /dev/fd/3 lead to.
static bool is_descriptor(const char *link) {
    struct stat own, proc;
    return lstat(link, &own) == 0 && lstat("/proc/self", &proc) == 0 && own.st_dev == proc.st_dev;
}

static bool write_directly(const char *path, const char *text) {
    FILE *file = fopen(path, "we");
    if (file == NULL)
        return write_error(path);
    bool written = fputs(text, file) != EOF;
    return (fclose(file) == 0 && written) || write_error(path);
}

// Unlike realpath, it follows a link to a file that has yet to be made. The links must not loop.
// NULL if they lead to a descriptor, whose holder would miss a file that replaced its own.
static char *follow_links(const char *path) {
    g_autofree char *target = g_file_read_link(path, NULL);
    if (target == NULL)
        return g_strdup(path);
    if (is_descriptor(path))
        return NULL;
    if (g_path_is_absolute(target))
        return follow_links(target);
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *beside = g_build_filename(folder, target, NULL);
    return follow_links(beside);
}

bool whole_file_write(const char *path, const char *text) {
    signal(SIGXFSZ, SIG_IGN); // a limit on a file's size is then a failed write like any other
    struct stat info;
    bool exists = stat(path, &info) == 0;
    if (!exists && errno != ENOENT)
        return write_error(path);
    g_autofree char *target = follow_links(path);
    if (target == NULL || (exists && !S_ISREG(info.st_mode)))
        return write_directly(path, text);
    g_autoptr(GError) error = NULL;
    int mode = exists ? (int)(info.st_mode & 0777) : 0666;
    // Only a file that replaces another waits for the disk: a run may write thousands of new logs.
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING;
    if (!g_file_set_contents_full(target, text, -1, flags, mode, &error))
        return program_error("cannot write %s: %s", path, error->message);
    if (exists)
        chmod(target, (mode_t)mode); // gives back what the umask took
    return true;
}
