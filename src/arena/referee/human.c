#include "arena/referee/human.h"

#include "arena/os/interrupt.h"
#include "arena/referee/draw.h"
#include "common/number.h"
#include "common/protocol.h"

#include <strings.h>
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
    return length > 0;
}

static bool read_number(const char *word, int *number) {
    uint64_t value = 0;
    bool valid = word != NULL && number_parse(word, strlen(word), INT32_MAX, &value);
    *number = (int)value;
    return valid;
}

typedef enum { TYPED_MOVE, TYPED_QUIT, TYPED_OTHER } Typed;

static Typed read_move(char *line, Move *move) {
    const char *gaps = " ,\t\r\n";
    char *rest;
    const char *word = strtok_r(line, gaps, &rest);
    if (word != NULL && (strcasecmp(word, "quit") == 0 || strcasecmp(word, "q") == 0))
        return TYPED_QUIT;
    if (word != NULL && strcasecmp(word, WORD_OPP_REMOVE) == 0)
        word = strtok_r(NULL, gaps, &rest);
    if (!read_number(word, &move->heap) || !read_number(strtok_r(NULL, gaps, &rest), &move->take))
        return TYPED_OTHER;
    move->heap--;
    return strtok_r(NULL, gaps, &rest) == NULL ? TYPED_MOVE : TYPED_OTHER;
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
        Typed typed = read_line(opponent, line) ? read_move(line, move) : TYPED_QUIT;
        if (typed == TYPED_QUIT) {
            fputc('\n', console);
            return false;
        }
        if (typed == TYPED_OTHER)
            fputs("Type two numbers, such as \"1 3\", or \"quit\".\n", console);
        else if (position_allows(position, *move))
            return true;
        else
            fprintf(console, "You cannot take %d from heap %d.\n", move->take, move->heap + 1);
    }
}
