// The judge's words. Compare them with the command table on the problem's page, and correct here
// whatever differs. "Inferred" marks a guess, which has not been tried on the live judge.
// In a checkout, correct src/common/protocol.h and run "make refresh all": nimarena shares them.
#ifndef COMMON_PROTOCOL_H
#define COMMON_PROTOCOL_H

// From the judge, after the number of heaps and their sizes:
#define WORD_READY      "READY"  // READY FIRST, or READY SECOND (form inferred)
#define WORD_FIRST      "FIRST"  // inferred
#define WORD_SECOND     "SECOND" // inferred
#define WORD_TURN       "TURN"   // TURN my_time opponent_time, in ms remaining (form inferred)
#define WORD_OPP        "OPP"    // followed by one of the next two, on a line of its own
#define WORD_OPP_REMOVE "REMOVE" // REMOVE heap_number take opponent_time
#define WORD_OPP_PASS   "PASS"   // PASS opponent_time
#define WORD_FINISH     "FINISH" // inferred

// Where each clock stands among the numbers after TURN, from 0 (inferred):
#define TURN_FIELD_MY_TIME       0
#define TURN_FIELD_OPPONENT_TIME 1

// From the bot, each followed by a newline (all inferred):
#define REPLY_READY "OK"      // to READY
#define REPLY_MOVE  "REMOVE " // to TURN, followed by "heap_number take"; mind the space
#define REPLY_PASS  "PASS"    // to TURN, if no stone is left

// The longest line that we take, without its line end. The judge's own limit is not known.
#define JUDGE_LINE_BYTES 4096

#endif
