// A library to preload, which marks when a program's own initialisers begin and when main does.
//
// NIMBENCH_MARKS names a file of zeros with room for a Marks. It is mapped, so that a mark costs no
// system call. Only the first process to find it writes there, though it may exec many programs.
#include "common/clock.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct {
    int64_t pid;
    int64_t first_loaded_ns;    // of the first program, which may be a wrapper
    int64_t loaded_ns, main_ns; // of the last
} Marks;

typedef int Main(int argc, char **argv, char **environment);
typedef int StartMain(Main *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
                      void *stack_end);
StartMain __libc_start_main;

static Main *real_main;
static Marks *marks;

static Marks *claim_marks(void) {
    const char *path = getenv("NIMBENCH_MARKS");
    int fd = path != NULL ? open(path, O_RDWR) : -1;
    if (fd < 0)
        return NULL;
    Marks *shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    if (shared == MAP_FAILED || (shared->pid != 0 && shared->pid != getpid()))
        return NULL;
    shared->pid = getpid();
    return shared;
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
    real_main = main;
    marks = claim_marks();
    if (marks != NULL) {
        marks->loaded_ns = clock_now_ns();
        if (marks->first_loaded_ns == 0)
            marks->first_loaded_ns = marks->loaded_ns;
    }
    return start_main(marks != NULL ? marked_main : main, argc, argv, init, fini, loader_fini,
                      stack_end);
}
