#include "arena/player.h"

#include "arena/built_in.h"
#include "arena/human.h"
#include "arena/wire.h"
#include "common/clock.h"
#include "common/protocol.h"

#include <string.h>

#define HANDSHAKE_NS (JUDGE_HANDSHAKE_MS * NS_PER_MS)

static bool is_running(const Player *player) {
    return player->process.pid != 0;
}

static Step forfeit(Player *player, Reason reason) {
    player->reason = reason;
    if (is_running(player))
        evidence_collect(&player->evidence, &player->process);
    return STEP_FORFEIT;
}

static Step forfeit_unheard(Player *player, Heard heard, int64_t wait_ns, Reason reason) {
    if (heard == HEARD_INTERRUPT)
        return STEP_STOPPED;
    evidence_explain(&player->evidence, &player->process, heard, wait_ns / NS_PER_MS);
    return forfeit(player, heard == HEARD_END ? REASON_CRASH : reason);
}

static Step refuse_handshake(Player *player, Heard heard) {
    Step step;
    if (heard == HEARD_LINE) {
        // The line may be a shell's "not found", which only the exit status will tell.
        process_close_input(&player->process);
        process_wait(&player->process, clock_now_ns() + PROCESS_GRACE_MS * NS_PER_MS);
        evidence_blame(&player->evidence, "its reply to " WORD_READY " is not " REPLY_READY);
        step = forfeit(player, REASON_NO_HANDSHAKE);
    } else {
        step = forfeit_unheard(player, heard, HANDSHAKE_NS, REASON_NO_HANDSHAKE);
    }
    bool never_ran =
        evidence_of_no_start(&player->evidence, &player->process, player->entrant->name);
    return never_ran ? STEP_ERROR : step;
}

bool player_start(Player *player, const Position *start, int seat) {
    if (player->entrant->kind != ENTRANT_PROGRAM)
        return true;
    char text[WIRE_ROOM];
    size_t length = wire_opening(text, start, seat == SEAT_FIRST);
    player->greeting = (Greeting){.awaited = true, .spawned_ns = clock_now_ns()};
    if (!entrant_start(player->entrant, &player->process))
        return false;
    process_send(&player->process, text, length);
    player->greeting.deadline_ns = clock_now_ns() + HANDSHAKE_NS;
    return true;
}

static bool still_awaits_greeting(Player *player) {
    Greeting *greeting = &player->greeting;
    if (greeting->awaited) {
        greeting->heard = process_listen(&player->process, 0);
        greeting->heard_ns = clock_now_ns();
        greeting->awaited =
            greeting->heard == HEARD_NOTHING && greeting->heard_ns < greeting->deadline_ns;
    }
    return greeting->awaited;
}

void player_await_greetings(Player players[SEATS]) {
    for (;;) {
        Process *silent[SEATS];
        int count = 0;
        int64_t deadline_ns = 0;
        for (int seat = SEATS - 1; seat >= 0; seat--) // the first seat's deadline is the sooner
            if (still_awaits_greeting(&players[seat])) {
                silent[count++] = &players[seat].process;
                deadline_ns = players[seat].greeting.deadline_ns;
            }
        if (count == 0)
            return;
        process_attend(silent, count, deadline_ns);
    }
}

Step player_judge_greeting(Player *player, int64_t *startup_ns) {
    if (!is_running(player))
        return STEP_DONE;
    Process *process = &player->process;
    const Greeting *greeting = &player->greeting;
    if (greeting->heard != HEARD_LINE || !wire_is_greeting(process->output, process->line_length))
        return refuse_handshake(player, greeting->heard);
    process_drop_line(process);
    *startup_ns = greeting->heard_ns - greeting->spawned_ns;
    return STEP_DONE;
}

// A clock that reaches zero has run out.
static Step judge_time(Player *player, const Turn *turn, const Ply *ply) {
    if (ply->ns < turn->my_ns)
        return STEP_DONE;
    evidence_blame(&player->evidence, "its clock ran out: charged %.3f ms with %.3f ms left",
                   (double)ply->ns / NS_PER_MS, (double)turn->my_ns / NS_PER_MS);
    return forfeit(player, REASON_TIMEOUT);
}

static Step judge_reply(Player *player, const Position *position, Move *move) {
    Process *process = &player->process;
    if (!wire_read_move(process->output, process->line_length, move)) {
        evidence_blame(&player->evidence, "its reply is not exactly \"" REPLY_MOVE "heap take\"");
        return forfeit(player, REASON_BAD_OUTPUT);
    }
    if (move->heap < 0 || move->heap >= position->count) {
        evidence_blame(&player->evidence, "no such heap: they are numbered 1 to %d",
                       position->count);
        return forfeit(player, REASON_ILLEGAL_MOVE);
    }
    if (!position_allows(position, *move)) {
        evidence_blame(&player->evidence, "no such take: heap %d holds %d", move->heap + 1,
                       position->heaps[move->heap]);
        return forfeit(player, REASON_ILLEGAL_MOVE);
    }
    process_drop_line(process);
    return STEP_DONE;
}

static Step program_move(Player *player, const Turn *turn, Ply *ply) {
    Process *process = &player->process;
    if (process_has_output(process)) {
        evidence_blame(&player->evidence, "output that nothing asked for; use stderr to debug");
        return forfeit(player, REASON_BAD_OUTPUT);
    }
    char text[WIRE_ROOM];
    size_t length = wire_turn(text, turn->last, turn->my_ns, turn->opponent_ns);
    int64_t wait_ns = turn->my_ns - turn->lag_ns;

    int64_t asked_ns = clock_now_ns();
    process_send(process, text, length);
    Heard heard = process_listen(process, asked_ns + wait_ns);
    ply->ns = clock_now_ns() - asked_ns + turn->lag_ns;

    // With next to no time to answer in, silence says nothing about a missing flush.
    bool had_no_chance = heard == HEARD_NOTHING && wait_ns < NS_PER_MS;
    if (heard != HEARD_LINE && !had_no_chance)
        return forfeit_unheard(player, heard, wait_ns,
                               heard == HEARD_LONG_LINE ? REASON_BAD_OUTPUT : REASON_TIMEOUT);
    Step step = judge_time(player, turn, ply);
    return step == STEP_DONE ? judge_reply(player, turn->position, &ply->move) : step;
}

Step player_move(Player *player, const Turn *turn, Ply *ply) {
    ply->ns = 0;
    if (player->entrant->kind == ENTRANT_PROGRAM)
        return program_move(player, turn, ply);
    if (player->entrant->kind == ENTRANT_HUMAN)
        return human_move(player->console, turn->position, turn->last, &ply->move) ? STEP_DONE
                                                                                   : STEP_STOPPED;
    // A built-in pays the lag alone, so that its games depend on nothing but the seed.
    *ply = (Ply){built_in_move(player->entrant, turn->position, &player->rng), turn->lag_ns};
    return judge_time(player, turn, ply);
}

void player_finish(Player *player) {
    if (!is_running(player))
        return;
    process_send(&player->process, WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    process_close_input(&player->process);
}

void player_close(Player *player, int64_t deadline_ns) {
    if (!is_running(player))
        return;
    process_wait(&player->process, deadline_ns);
    process_stop(&player->process);
}
