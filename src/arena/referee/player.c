#include "arena/referee/player.h"

#include "arena/os/interrupt.h"
#include "arena/referee/built_in.h"
#include "arena/referee/forfeit.h"
#include "arena/referee/silence.h"
#include "arena/referee/wire.h"
#include "common/clock.h"
#include "common/protocol.h"

enum { AMPLE_MS = 20 };

static int64_t handshake_ns(const Player *player) {
    int64_t ms = player->settings->ready_ms;
    return (ms > 0 ? ms : JUDGE_HANDSHAKE_MS) * NS_PER_MS;
}

static bool is_running(const Player *player) {
    return player->process.pid != 0;
}

// With a silence, the program is examined before it is killed.
static PlayResult end_game(Player *player, Reason reason, const Silence *silence) {
    player->game->winner = !player->seat;
    player->game->reason = reason;
    if (is_running(player)) {
        if (player->settings->observe_forfeit != NULL)
            player->settings->observe_forfeit(&player->process);
        if (silence != NULL)
            silence_examine(silence, player->settings, &player->game->forfeit);
        forfeit_collect(&player->game->forfeit, &player->process);
    }
    return PLAY_FORFEIT;
}

static PlayResult forfeit(Player *player, Reason reason) {
    return end_game(player, reason, NULL);
}

static PlayResult forfeit_by_silence(Player *player, Reason reason, int64_t asked_ns) {
    return end_game(player, reason,
                    &(Silence){player->bot, &player->process, asked_ns, player->pauses});
}

void player_dismiss(Player *player) {
    process_send(&player->process, WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    process_close_input(&player->process);
}

static PlayResult refuse_handshake(Player *player, ReadResult read, bool decides) {
    Process *process = &player->process;
    Forfeit *fault = &player->game->forfeit;
    if (read == READ_INTERRUPT)
        return PLAY_STOPPED;
    if (read == READ_LINE) {
        // The line may be a shell's "not found", which only the exit status will tell.
        player_dismiss(player);
        process_wait(process, deadline_in_ms(PROCESS_GRACE_MS));
        forfeit_blame(fault, "its reply to " WORD_READY " is not " REPLY_READY);
        forfeit_hint_at_word(fault, process, false);
    } else {
        forfeit_explain(fault, process, read, handshake_ns(player) / NS_PER_MS);
    }
    if (read == READ_TIMEOUT && decides)
        return forfeit_by_silence(player, REASON_NO_HANDSHAKE, process->spawned_ns);
    forfeit(player, read == READ_END ? REASON_CRASH : REASON_NO_HANDSHAKE);
    return forfeit_never_ran(player->bot, process, fault) ? PLAY_ERROR : PLAY_FORFEIT;
}

bool player_spawn(Player *player) {
    if (player->bot->kind != BOT_PROGRAM)
        return true;
    char text[WIRE_ROOM];
    size_t length = wire_opening(text, &player->game->start, player->seat == SEAT_FIRST);
    player->pauses = interrupt_pauses();
    if (!bot_spawn(player->bot, &player->process))
        return false;
    player->process.log = player->settings->log;
    player->process.log_name = SEAT_NAMES[player->seat];
    process_send(&player->process, text, length);
    return true;
}

ReadResult player_await_greeting(Player *player, Player *opponent) {
    Process *process = &player->process;
    process->other = &opponent->process;
    return is_running(player)
               ? process_read_line(process, process->spawned_ns + handshake_ns(player))
               : READ_LINE;
}

bool player_has_said_ok(const Player *player, ReadResult greeting) {
    return !is_running(player) ||
           (greeting == READ_LINE && process_line_is(&player->process, REPLY_READY));
}

PlayResult player_judge_greeting(Player *player, ReadResult greeting, bool decides) {
    if (!player_has_said_ok(player, greeting))
        return refuse_handshake(player, greeting, decides);
    if (!is_running(player))
        return PLAY_DONE;
    Process *process = &player->process;
    process_drop_line(process);
    bot_note_run(player->bot);
    player->game->startup_ns[player->seat] = process->output_ns - process->spawned_ns;
    return PLAY_DONE;
}

// A clock that reaches zero has run out.
static PlayResult judge_time(Player *player, const Turn *turn, const Ply *ply) {
    if (ply->ns < turn->my_ns)
        return PLAY_DONE;
    char history[64] = "";
    if (player->moves > 0)
        snprintf(history, sizeof history, "; the rest was spent over %d move%s", player->moves,
                 player->moves == 1 ? "" : "s");
    forfeit_blame(&player->game->forfeit, "its clock ran out: charged %.3f ms with %.3f ms left%s",
                  (double)ply->ns / NS_PER_MS, (double)turn->my_ns / NS_PER_MS, history);
    return forfeit(player, REASON_TIMEOUT);
}

static PlayResult judge_reply(Player *player, const Position *position, Move *move) {
    Process *process = &player->process;
    Forfeit *fault = &player->game->forfeit;
    if (!wire_read_move(process->output, process->line_length, move)) {
        forfeit_blame(fault, "its reply is not exactly \"" REPLY_MOVE "heap take\"");
        forfeit_hint_at_word(fault, process, true);
        return forfeit(player, REASON_BAD_OUTPUT);
    }
    if (move->heap < 0 || move->heap >= position->count) {
        forfeit_blame(fault, "no such heap: they are numbered 1 to %d", position->count);
        return forfeit(player, REASON_ILLEGAL_MOVE);
    }
    if (!position_allows(position, *move)) {
        forfeit_blame(fault, "no such take: heap %d holds %d", move->heap + 1,
                      position->heaps[move->heap]);
        return forfeit(player, REASON_ILLEGAL_MOVE);
    }
    process_drop_line(process);
    player->moves++;
    return PLAY_DONE;
}

// For a read that gave no line.
static PlayResult refuse_turn(Player *player, ReadResult read, int64_t asked_ns, int64_t wait_ns) {
    Forfeit *fault = &player->game->forfeit;
    if (read == READ_INTERRUPT)
        return PLAY_STOPPED;
    forfeit_explain(fault, &player->process, read, wait_ns / NS_PER_MS);
    if (read != READ_TIMEOUT)
        return forfeit(player, read == READ_END ? REASON_CRASH : REASON_BAD_OUTPUT);
    if (player->moves > 0)
        forfeit_add(fault, ", the rest of its clock after %d move%s", player->moves,
                    player->moves == 1 ? "" : "s");
    return forfeit_by_silence(player, REASON_TIMEOUT, asked_ns);
}

static PlayResult program_move(Player *player, const Turn *turn, Ply *ply) {
    Process *process = &player->process;
    if (process_has_output(process)) {
        forfeit_blame(&player->game->forfeit, "output that nothing asked for; use stderr to debug");
        return forfeit(player, REASON_BAD_OUTPUT);
    }
    char text[WIRE_ROOM];
    int64_t shown_ns = player->settings->shown_ms * NS_PER_MS;
    size_t length = shown_ns > 0 ? wire_turn(text, turn->last, shown_ns, shown_ns)
                                 : wire_turn(text, turn->last, turn->my_ns, turn->opponent_ns);
    int64_t lag_ns = player->settings->lag_ms * NS_PER_MS, wait_ns = turn->my_ns - lag_ns;
    if (player->settings->idle_ns > 0)
        nanosleep(&(struct timespec){.tv_nsec = player->settings->idle_ns}, NULL);

    int64_t asked_ns = clock_now_ns();
    process_send(process, text, length);
    ReadResult read = process_read_line(process, asked_ns + wait_ns);
    ply->ns = (read == READ_LINE ? process->output_ns : clock_now_ns()) - asked_ns + lag_ns;

    // Silence is put down to a spent clock if the bot had little time left.
    bool ran_out = read == READ_TIMEOUT && wait_ns < AMPLE_MS * NS_PER_MS;
    if (read != READ_LINE && !ran_out)
        return refuse_turn(player, read, asked_ns, wait_ns);
    PlayResult result = judge_time(player, turn, ply);
    return result == PLAY_DONE ? judge_reply(player, turn->position, &ply->move) : result;
}

// A built-in is charged the wait that it meant and the lag, so that its games depend on nothing but
// the seed. It keeps 1 ms and the lag of every move that it may still have to make.
static PlayResult paced_move(Player *player, const Turn *turn, Ply *ply) {
    ply->move = built_in_move(player->bot, turn->position, &player->rng);
    int64_t lag_ns = player->settings->lag_ms * NS_PER_MS;
    int later_moves = (turn->position->stones - ply->move.take) / SEATS;
    int64_t spare_ns = turn->my_ns - lag_ns - later_moves * lag_ns - NS_PER_MS;
    int64_t wait_ns = MIN(player->bot->pace_ms * NS_PER_MS, MAX(spare_ns, 0));
    if (wait_ns > 0) {
        process_attend(player->process.other, -1, clock_now_ns() + wait_ns);
        if (interrupt_is_raised())
            return PLAY_STOPPED;
    }
    ply->ns = wait_ns + lag_ns;
    return judge_time(player, turn, ply);
}

PlayResult player_move(Player *player, const Turn *turn, Ply *ply) {
    if (player->bot->kind == BOT_PROGRAM)
        return program_move(player, turn, ply);
    if (player->bot->kind == BOT_HUMAN)
        return human_move(player->settings->console, player->process.other, turn->position,
                          turn->last, &ply->move)
                   ? PLAY_DONE
                   : PLAY_STOPPED;
    return paced_move(player, turn, ply);
}
