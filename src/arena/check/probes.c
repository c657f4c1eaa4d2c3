// The scripts that `nimarena check` runs, for what its games do not show.
#include "arena/check/script.h"

#include "common/protocol.h"

#define FIRST    WORD_READY " " WORD_FIRST "\n"
#define SECOND   WORD_READY " " WORD_SECOND "\n"
#define TURN     WORD_TURN " 1000 1000\n"
#define OPP_MOVE WORD_OPP "\n" WORD_OPP_REMOVE " 1 1 1000\n"
#define FINISH   WORD_FINISH "\n"

// clang-format off
#define SEND(bytes)  {STEP_SEND, .text = (bytes)}
#define OK           {STEP_EXPECT, .text = REPLY_READY}
#define TAKES(heap)  {STEP_EXPECT, .text = REPLY_MOVE #heap " 1"}
#define ONE_STONE    SEND("1\n1\n" FIRST), OK
#define TWO_STONES   SEND("2\n1 1\n" SECOND), OK
#define SILENCE      {.kind = STEP_SILENCE}
#define CLOSE        {.kind = STEP_CLOSE}
#define EXITS        {.kind = STEP_EXIT}

const Probe RULES[] = {
    {"follows the opponent's " WORD_OPP_PASS,
     {SEND("1\n1\n" SECOND), OK, SEND(WORD_OPP "\n" WORD_OPP_PASS " 1000\n" TURN), TAKES(1)},
     "The line after " WORD_OPP " may be \"" WORD_OPP_PASS " time\", which takes no stone."},
    {"speaks only when asked",
     {TWO_STONES, SEND(OPP_MOVE), SILENCE, SEND(TURN), TAKES(2), SILENCE},
     "Write one line for each " WORD_READY " or " WORD_TURN ", and none for " WORD_OPP "."},
    {"exits with status 0 on " WORD_FINISH,
     {ONE_STONE, SEND(TURN), TAKES(1), SEND(FINISH), EXITS},
     "On " WORD_FINISH ", write nothing more, and exit with status 0."},
    {0},
};

const Probe DIALECTS[] = {
    {"takes the heaps after " WORD_READY,
     {SEND(FIRST), OK, SEND("1\n1\n" TURN), TAKES(1)}, NULL},
    {"takes being told the game's last move",
     {SEND("1\n1\n" SECOND), OK, SEND(OPP_MOVE FINISH), EXITS}, NULL},
    {"takes " WORD_FINISH " in mid-game, with arguments",
     {TWO_STONES, SEND(WORD_FINISH " WIN 1\n"), EXITS}, NULL},
    {"exits with status 0 when stdin closes", {TWO_STONES, CLOSE, EXITS}, NULL},
    {"passes when no stone is left",
     {SEND("1\n1\n" SECOND), OK, SEND(OPP_MOVE TURN), {STEP_EXPECT, .text = REPLY_PASS}},
     NULL},
    {"moves with the clocks missing",
     {TWO_STONES, SEND(WORD_OPP "\n" WORD_OPP_REMOVE " 1 1\n" WORD_TURN "\n"), TAKES(2)},
     NULL},
    {"moves with extra, negative and malformed clocks",
     {ONE_STONE, SEND(WORD_TURN " -1 soon 0\n"), TAKES(1)}, NULL},
    {"takes CRLF",
     {SEND("1\r\n1\r\n" WORD_READY " " WORD_FIRST "\r\n"), OK, SEND(WORD_TURN " 1000 1000\r\n"),
      TAKES(1)}, NULL},
    {"takes blank lines and tabs",
     {SEND("\n1\n\n\t1 \n" FIRST), OK, SEND("\n" WORD_TURN "\t1000  1000\n"), TAKES(1)}, NULL},
    {"takes a byte order mark",
     {SEND("\xEF\xBB\xBF"), ONE_STONE, SEND(TURN), TAKES(1)}, NULL},
    {"takes any letter case",
     {ONE_STONE, {STEP_LOWER, .text = TURN}, TAKES(1)}, NULL},
    {"takes a last line with no newline",
     {ONE_STONE, SEND(WORD_TURN " 1000 1000"), CLOSE, TAKES(1)}, NULL},
    {"takes one byte a read",
     {{STEP_DRIP, .text = "2\n1 1\n" SECOND}, OK, {STEP_DRIP, .text = OPP_MOVE TURN}, TAKES(2)},
     NULL},
    {"takes a whole game in one read",
     {SEND("2\n1 1\n" SECOND OPP_MOVE TURN FINISH), OK, TAKES(2)}, NULL},
    {"skips an unknown command",
     {ONE_STONE, SEND("NEWS 1\n" TURN), TAKES(1)}, NULL},
    {0},
};
// clang-format on
