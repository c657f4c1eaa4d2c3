// The scripts that `nimarena check` runs.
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

const Probe PROBES[] = {
    {PROBE_BASIC, "answers " WORD_READY " " WORD_FIRST, {ONE_STONE}},
    {PROBE_BASIC, "answers " WORD_READY " " WORD_SECOND, {TWO_STONES}},
    {PROBE_BASIC, "answers " WORD_TURN, {ONE_STONE, SEND(TURN), TAKES(1)}},

    {PROBE_DEMANDED, "follows the opponent's move", {TWO_STONES, SEND(OPP_MOVE TURN), TAKES(2)}},
    {PROBE_DEMANDED, "follows the opponent's " WORD_OPP_PASS,
     {SEND("1\n1\n" SECOND), OK, SEND(WORD_OPP "\n" WORD_OPP_PASS " 1000\n" TURN), TAKES(1)}},
    {PROBE_DEMANDED, "speaks only when asked",
     {TWO_STONES, SEND(OPP_MOVE), SILENCE, SEND(TURN), TAKES(2), SILENCE}},
    {PROBE_DEMANDED, "exits with status 0 on " WORD_FINISH,
     {ONE_STONE, SEND(TURN), TAKES(1), SEND(FINISH), EXITS}},

    {PROBE_ADVICE, "takes the heaps after " WORD_READY,
     {SEND(FIRST), OK, SEND("1\n1\n" TURN), TAKES(1)}},
    {PROBE_ADVICE, "takes being told the game's last move",
     {SEND("1\n1\n" SECOND), OK, SEND(OPP_MOVE FINISH), EXITS}},
    {PROBE_ADVICE, "takes " WORD_FINISH " in mid-game, with arguments",
     {TWO_STONES, SEND(WORD_FINISH " WIN 1\n"), EXITS}},
    {PROBE_ADVICE, "exits with status 0 when stdin closes", {TWO_STONES, CLOSE, EXITS}},
    {PROBE_ADVICE, "passes when no stone is left",
     {SEND("1\n1\n" SECOND), OK, SEND(OPP_MOVE TURN), {STEP_EXPECT, .text = REPLY_PASS}}},
    {PROBE_ADVICE, "moves with the clocks missing",
     {TWO_STONES, SEND(WORD_OPP "\n" WORD_OPP_REMOVE " 1 1\n" WORD_TURN "\n"), TAKES(2)}},
    {PROBE_ADVICE, "moves with extra, negative and malformed clocks",
     {ONE_STONE, SEND(WORD_TURN " -1 soon 0\n"), TAKES(1)}},
    {PROBE_ADVICE, "takes CRLF",
     {SEND("1\r\n1\r\n" WORD_READY " " WORD_FIRST "\r\n"), OK, SEND(WORD_TURN " 1000 1000\r\n"),
      TAKES(1)}},
    {PROBE_ADVICE, "takes blank lines and tabs",
     {SEND("\n1\n\n\t1 \n" FIRST), OK, SEND("\n" WORD_TURN "\t1000  1000\n"), TAKES(1)}},
    {PROBE_ADVICE, "takes a byte order mark",
     {SEND("\xEF\xBB\xBF"), ONE_STONE, SEND(TURN), TAKES(1)}},
    {PROBE_ADVICE, "takes any letter case", {ONE_STONE, {STEP_LOWER, .text = TURN}, TAKES(1)}},
    {PROBE_ADVICE, "takes a last line with no newline",
     {ONE_STONE, SEND(WORD_TURN " 1000 1000"), CLOSE, TAKES(1)}},
    {PROBE_ADVICE, "takes one byte a read",
     {{STEP_DRIP, .text = "2\n1 1\n" SECOND}, OK, {STEP_DRIP, .text = OPP_MOVE TURN}, TAKES(2)}},
    {PROBE_ADVICE, "takes a whole game in one read",
     {SEND("2\n1 1\n" SECOND OPP_MOVE TURN FINISH), OK, TAKES(2)}},
    {PROBE_ADVICE, "skips an unknown command", {ONE_STONE, SEND("NEWS 1\n" TURN), TAKES(1)}},
    {0},
};
// clang-format on
