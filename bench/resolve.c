// Usage: resolve BOT
//
// Prints as JSON the command that the arena would run. A compiled .cpp stays in TMPDIR.
#include "arena/referee/bot_spec.h"
#include "common/program.h"

#include <jansson.h>

int main(int argc, char **argv) {
    static BotSpec entrant;
    program_start("bench");
    if (argc != 2 || !bot_prepare(&entrant, argv[1]))
        return STATUS_ERROR;
    if (entrant.kind != BOT_PROGRAM) {
        program_say("%s is built into the arena, so there is no process to time", argv[1]);
        return STATUS_ERROR;
    }
    json_t *words = json_array();
    for (char **word = entrant.argv; *word != NULL; word++)
        json_array_append_new(words, json_string(*word));
    json_dumpf(words, stdout, 0);
    json_decref(words);
    return program_finish(STATUS_OK);
}
