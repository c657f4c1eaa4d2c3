#include "arena/commands.h"

#include "arena/check.h"
#include "arena/interrupt.h"
#include "arena/options.h"

static bool load_transcript(Transcript *transcript, const char *path) {
    TextFile text;
    bool read = text_file_open(&text, path) && transcript_read(transcript, &text);
    text_close(&text);
    return read;
}

static bool prepare_program(Entrant *bot, const char *name) {
    return entrant_prepare(bot, name) &&
           (bot->kind == ENTRANT_PROGRAM ||
            program_error("check needs a program: %s is built in, and speaks no protocol", name));
}

int check_command(int argc, char **argv) {
    const char *name, *path = NULL;
    const Option options[] = {{"transcript", .text = &path}, {0}};
    Transcript transcript = {0};
    Entrant bot = {0};
    int status = STATUS_ERROR;
    if (options_parse(argc, argv, options, &name, 1, "one bot") &&
        (path == NULL || load_transcript(&transcript, path)) && interrupt_init() &&
        prepare_program(&bot, name))
        status = path != NULL ? check_transcript(&bot, &transcript) : check_all(&bot);
    entrant_destroy(&bot);
    transcript_destroy(&transcript);
    return status;
}
