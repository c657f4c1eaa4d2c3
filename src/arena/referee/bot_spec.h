// A BOT as the user names it, made ready to play: a built-in, or a program's command line.
#ifndef ARENA_REFEREE_BOT_SPEC_H
#define ARENA_REFEREE_BOT_SPEC_H

#include "arena/os/process.h"

#include <stdatomic.h>
#include <sys/stat.h>

enum { FINGERPRINT_ROOM = 16 + 1 };

// What a judge calls the one file that it is given, and what many judges define for it.
#define UPLOAD_CPP    "main.cpp"
#define UPLOAD_PYTHON "main.py"
#define JUDGE_MACRO   "ONLINE_JUDGE"

typedef enum {
    PREPARE_IN_PLACE, // a file is built and run where it lies
    PREPARE_QUIETLY,  // the same, and nothing is said of errors in its source
    PREPARE_ALONE,    // a C++ or Python file is copied to an empty folder, and run as a judge would
} Preparation;

typedef enum {
    BOT_PROGRAM,
    BOT_PERFECT,
    BOT_TEXTBOOK,
    BOT_SLOPPY, // @random is @sloppy:1
    BOT_TAKE_ONE,
    BOT_ENDGAME,
    BOT_NEVER_EMPTIES,
    BOT_HUMAN,
} BotKind;

typedef struct {
    const char *name;
    int64_t pace_ms; // how long a built-in waits on each move
    double slip;     // for BOT_SLOPPY
    int endgame;     // for BOT_ENDGAME: the most stones with which it plays well
    BotKind kind;

    // The rest is for BOT_PROGRAM.
    Preparation preparation;
    char *folder;       // where a file that was prepared alone runs; else NULL
    const char *upload; // that file's name there; else NULL
    char **argv;
    char **environment; // NULL for our own
    char *file;         // what its command line runs, if that is a file that could change
    struct stat file_status;
    int compiled;                       // the descriptor that keeps a compiled program alive, or 0
    char fingerprint[FINGERPRINT_ROOM]; // of its file; empty if it has none
    atomic_bool has_run;                // whether it has ever said OK
    bool was_examined;                  // by silence_examine, which holds the lock
    GMutex examination;
} BotSpec;

// Compiles or checks a source file. Prints the cause of a failure. Destroy it either way.
bool bot_prepare(BotSpec *bot, const char *name);
bool bot_prepare_as(BotSpec *bot, const char *name, Preparation preparation);
void bot_destroy(BotSpec *bot);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BotSpec, bot_destroy)

// Spawns a program, or prints why it cannot.
bool bot_spawn(const BotSpec *bot, Process *process);

// Sets has_run. Only that and was_examined change after bot_prepare.
void bot_note_run(const BotSpec *bot);

// Whether its file still has the text that it was prepared with. If not, prints an error.
bool bot_is_unchanged(const BotSpec *bot);

#endif
