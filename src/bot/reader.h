// Turns bytes into commands, however they were split over reads. Lines end in LF, CRLF or CR.
#ifndef BOT_READER_H
#define BOT_READER_H

#include "bot/command.h"
#include "common/judge.h"

#include <stddef.h>

typedef enum { READER_COMMAND, READER_WANTS_INPUT, READER_ENDED, READER_LONG_LINE } ReaderStatus;

// bytes[next, whole) are whole lines not yet parsed; bytes[whole, filled) is part of a line.
typedef struct {
    size_t next, whole, filled;
    uint64_t line; // the number of the line last returned or refused
    bool after_cr;
    bool ended;
    char bytes[JUDGE_LINE_BYTES + 1];
} Reader;

void reader_init(Reader *reader);

// After READER_WANTS_INPUT: where to put new bytes, and how many fit (at least one).
char *reader_space(Reader *reader, size_t *room);

// Takes the bytes just put into the space. A count of 0 ends the input.
void reader_commit(Reader *reader, size_t count);

ReaderStatus reader_next(Reader *reader, Command *command);

#endif
