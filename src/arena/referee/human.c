// @human's terminal.
#include "arena/referee/built_in.h"

#include "arena/os/interrupt.h"
#include "arena/referee/draw.h"
#include "common/protocol.h"

#include <unistd.h>

enum { LINE_ROOM = 128 };

// A byte at a time, since stdio would hide buffered lines from poll. A long line becomes a typo.
static bool read_line(Process *opponent, char line[LINE_ROOM]) {
    size_t length = 0;
    for (char byte = 0; byte != '\n';) {
        process_attend(opponent, STDIN_FILENO, INT64_MAX);
        if (interrupt_is_raised())
            return false;
        if (read(STDIN_FILENO, &byte, 1) <= 0)
            break;
        if (length < LINE_ROOM - 1)
            line[length++] = byte;
        else
            line[0] = '?';
    }
    line[length] = '\0';
    g_strstrip(g_strdelimit(line, ",\t", ' '));
    return length > 0;
}

// "1 3", or "REMOVE 1 3" as a bot would say it.
static bool read_move(const char *line, Move *move) {
    const char *form = "^(" WORD_OPP_REMOVE " +)?\\d{1,9} +\\d{1,9}$";
    if (!g_regex_match_simple(form, line, G_REGEX_CASELESS | G_REGEX_RAW, 0))
        return false;
    char *rest;
    move->heap = (int)strtol(strpbrk(line, G_CSET_DIGITS), &rest, 10) - 1;
    move->take = (int)strtol(rest, NULL, 10);
    return true;
}

bool human_move(FILE *console, Process *opponent, const Position *position, const Move *last,
                Move *move) {
    if (last != NULL)
        fprintf(console, "Your opponent takes %d from heap %d.\n", last->take, last->heap + 1);
    draw_heaps(console, position, NULL);
    for (;;) {
        fputs("Your move (heap, then stones to take): ", console);
        fflush(console);
        char line[LINE_ROOM];
        if (!read_line(opponent, line) ||
            g_regex_match_simple("^q(uit)?( |$)", line, G_REGEX_CASELESS | G_REGEX_RAW, 0)) {
            fputc('\n', console);
            return false;
        }
        if (!read_move(line, move))
            fputs("Type two numbers, such as \"1 3\", or \"quit\".\n", console);
        else if (position_allows(position, *move))
            return true;
        else
            fprintf(console, "You cannot take %d from heap %d.\n", move->take, move->heap + 1);
    }
}
