// A library to preload, which marks when a program's own initialisers begin, when main does, and
// which process says OK.
//
// NIMBENCH_MARKS names a file of zeros with room for a Marks. It is mapped, so that a mark costs no
// system call.
#include "common/clock.h"
#include "common/protocol.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    // The first process to find the file. It may exec many programs.
    int64_t pid;
    int64_t first_loaded_ns;    // of the first program, which may be a wrapper
    int64_t loaded_ns, main_ns; // of the last
    // The first process to pass OK to write(), as Python does and stdio does not. This tells a
    // bot from its launcher and from its workers.
    int64_t speaker_pid, speaker_loaded_ns;
} Marks;

typedef int Main(int argc, char **argv, char **environment);
typedef int StartMain(Main *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end);
typedef ssize_t Write(int fd, const void *buf, size_t n);
StartMain __libc_start_main;

static Main *real_main;
static Marks *marks;
static int64_t loaded_ns;

static Marks *map_marks(void) {
    const char *path = getenv("NIMBENCH_MARKS");
    int fd = path != NULL ? open(path, O_RDWR) : -1;
    if (fd < 0)
        return NULL;
    Marks *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    return shared != MAP_FAILED ? shared : NULL;
}

static int marked_main(int argc, char **argv, char **environment) {
    marks->main_ns = clock_now_ns();
    return real_main(argc, argv, environment);
}

// glibc's loader has relocated the program and run its libraries' initialisers. The real function
// runs the program's, and then main.
int __libc_start_main(Main *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end) {
    StartMain *start_main = __extension__(StartMain *) dlsym(RTLD_NEXT, "__libc_start_main");
    marks = map_marks();
    if (marks != NULL && marks->pid == 0)
        marks->pid = getpid();
    loaded_ns = clock_now_ns();
    if (marks != NULL && marks->pid == getpid()) {
        if (marks->first_loaded_ns == 0)
            marks->first_loaded_ns = loaded_ns;
        marks->loaded_ns = loaded_ns;
        real_main = main;
        main = marked_main;
    }
    return start_main(main, argc, argv, init, fini, loader_fini, stack_end);
}

ssize_t write(int fd, const void *buf, size_t n) {
    static Write *real_write;
    if (real_write == NULL)
        real_write = __extension__(Write *) dlsym(RTLD_NEXT, "write");
    size_t length = strlen(REPLY_READY);
    if (marks != NULL && marks->speaker_pid == 0 && fd == STDOUT_FILENO && n >= length &&
        memcmp(buf, REPLY_READY, length) == 0) {
        marks->speaker_pid = getpid();
        marks->speaker_loaded_ns = loaded_ns;
    }
    return real_write(fd, buf, n);
}
