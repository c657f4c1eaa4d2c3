#include "arena/transcript.h"

#include <stdlib.h>
#include <string.h>

// Text copied from a web page often has no-break spaces.
static char *plain_spaces(char *line) {
    for (char *at = line; (at = strstr(at, "\u00A0")) != NULL;) {
        *at++ = ' ';
        memmove(at, at + 1, strlen(at));
    }
    return line;
}

static bool add_line(Transcript *transcript, TextFile *text, char *line) {
    if (*line != '>' && *line != '<')
        return text_error(text, "a line starts with > for the judge, < for the bot, or #");
    if (transcript->count == TRANSCRIPT_MAX_LINES)
        return text_error(text, "more than %d lines", TRANSCRIPT_MAX_LINES);
    bool from_judge = *line == '>';
    char *copy;
    if (asprintf(&copy, from_judge ? "%s\n" : "%s", text_trim(line + 1)) < 0)
        return text_error(text, "out of memory");
    transcript->line_numbers[transcript->count] = text->number;
    transcript->script[transcript->count++] = (Cue){from_judge ? CUE_SEND : CUE_EXPECT, copy};
    transcript->replies += !from_judge;
    return true;
}

bool transcript_read(Transcript *transcript, TextFile *text) {
    *transcript = (Transcript){0};
    while (text_next_line(text)) {
        char *line = text_trim(plain_spaces(text->line));
        if (*line != '\0' && *line != '#')
            add_line(transcript, text, line);
    }
    transcript->script[transcript->count].kind = CUE_SILENCE;
    return !text->failed &&
           (transcript->replies > 0 ||
            program_error("%s has no reply to compare: no line starts with <", text->name));
}

void transcript_destroy(Transcript *transcript) {
    for (size_t i = 0; i < transcript->count; i++)
        free((char *)transcript->script[i].text);
}
