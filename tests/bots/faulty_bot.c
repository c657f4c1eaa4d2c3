// A bot that takes one stone from the first heap it can, and misbehaves as its argument says.
//
// Usage: faulty_bot MODE [TEXT]. Some modes take TEXT for a file, to note ids or lines in.
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

static const char *mode, *text;
static long heaps[10];

static bool is(const char *name) {
    return strcmp(mode, name) == 0;
}

// For a mode that misbehaves only where the first heap is TEXT.
static bool is_on_heap(const char *name) {
    return is(name) && heaps[0] == strtol(text, NULL, 10);
}

static void hang(void) {
    for (;;)
        pause();
}

// The arena sees at once that it waits for input, and so spends no time on a late reply.
static void hang_on_input(void) {
    while (getchar() != EOF) {
    }
    hang();
}

static void note(const char *line) {
    FILE *file = fopen(text, "a");
    if (file == NULL)
        exit(3);
    fputs(line, file);
    fclose(file);
}

static void note_pid(pid_t pid) {
    char line[16];
    snprintf(line, sizeof line, "%d\n", pid);
    note(line);
}

// The child keeps all three pipes open, and ignores polite signals.
static void leave_child(void) {
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    pid_t pid = fork();
    if (pid == 0)
        hang();
    note_pid(getpid());
    note_pid(pid);
}

// A negative count never ends.
static void flood(FILE *stream, const char *piece, long times) {
    while (times < 0 || times-- > 0)
        fputs(piece, stream);
    fflush(stream);
}

static void on_ready(void) {
    if (is("child") || is("child-then-die") || is("child-then-hang"))
        leave_child();
    if (is("mute") || is_on_heap("mute-on-heap"))
        hang_on_input();
    if (is("die-at-start") || is_on_heap("die-on-heap"))
        exit(3);
    if (is("heaps-first") && heaps[0] == 0) {
        fputs("Traceback\nno \033[1mheaps\n\n", stderr);
        exit(1);
    }
    if (is("abort-at-start"))
        abort();
    if (is("deaf"))
        close(STDIN_FILENO);
    while (is("await-file") && access(text, F_OK) != 0)
        usleep(1000);
    printf("%s\n", is("greet") ? text : "OK");
    if (is("note-pid") && fflush(stdout) == 0)
        note_pid(getpid());
    if (is("deaf") && fflush(stdout) == 0)
        hang();
}

static void misbehave_on_turn(void) {
    if (is("hang") || is_on_heap("hang-on-heap") || is("child-then-hang"))
        hang_on_input();
    if (is("abort")) {
        fputs("\033[31mboom\n", stderr);
        abort();
    }
    if (is("exit") || is("child-then-die"))
        _exit(is("exit") ? (int)strtol(text, NULL, 10) : 0);
    if (is("close-stdout") && close(STDOUT_FILENO) == 0)
        hang();
    if (is("flood-stdout"))
        flood(stdout, "yyyyyyyy", -1);
    if (is("flood-stderr"))
        flood(stderr, "a debugging line, and a rather long one at that\n", -1);
    if (is("noisy"))
        flood(stderr, "a debugging line, and a rather long one at that\n", 10000);
    while (is("drip")) {
        flood(stdout, " ", 1);
        usleep(20000);
    }
    if (is("slow"))
        usleep(100000);
    if (is("gated") && access(text, F_OK) == 0) // until the file is removed
        for (note_pid(getpid()); access(text, F_OK) == 0;)
            usleep(1000);
    if (is("debug"))
        fputs("thinking\033\n", stderr);
}

static void on_turn(void) {
    misbehave_on_turn();
    int heap = 0;
    while (heap < 9 && heaps[heap] == 0)
        heap++;
    if (!is("forget-own-moves"))
        heaps[heap]--;
    if (is("reply"))
        fputs(text, stdout);
    else if (is("swap"))
        printf("REMOVE 1 %d\n", heap + 1);
    else
        printf("REMOVE %d 1%s", heap + 1, is("suffix") ? text : "\n");
    if (is("noisy-after") && fflush(stdout) == 0) {
        flood(stderr, "a debugging line, and a rather long one at that\n", 10000);
        remove(text);
    }
    if (is("move-and-exit"))
        exit(0);
}

int main(int argc, char **argv) {
    mode = argc > 1 ? argv[1] : "";
    text = argc > 2 ? argv[2] : "";
    setvbuf(stdout, NULL, _IOFBF, BUFSIZ);
    char line[256], *rest;
    bool is_in_probe = false;
    for (int number = 1; fgets(line, sizeof line, stdin) != NULL; number++) {
        if (is("note-input"))
            note(line);
        if (number == 2) {
            rest = line;
            for (int heap = 0; heap < 10; heap++)
                heaps[heap] = strtol(rest, &rest, 10);
        } else if (strncmp(line, "READY", 5) == 0) {
            if (is("die-when-first") && strstr(line, "FIRST") != NULL)
                return 3;
            if (is_on_heap("mute-first-on-heap") && strstr(line, "FIRST") != NULL)
                hang_on_input();
            on_ready();
        } else if (strncasecmp(line, "TURN", 4) == 0) {
            is_in_probe = strcmp(line, "TURN 1000 1000\n") == 0; // if games have another clock
            on_turn();
        } else if (strncmp(line, "REMOVE", 6) == 0) {
            long heap = strtol(line + 6, &rest, 10) - 1;
            heaps[heap] -= strtol(rest, NULL, 10);
        } else if (strncmp(line, "FINISH", 6) == 0) {
            break;
        }
        if (!is("no-flush-of-moves") || strncmp(line, "READY", 5) == 0)
            fflush(stdout);
    }
    if (is("ignore-finish") || (is("ignore-finish-in-probe") && is_in_probe))
        hang();
    if (is("goodbye"))
        puts("bye");
    return is("exit-badly");
}
