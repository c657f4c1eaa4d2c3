// Usage: relay BOT GAMES
//
// The arena's floor: spawns the bot twice a game and relays the lines that `nimarena match BOT BOT
// --seed 1` would, with blocking reads and no clock, stderr, verdict or tally.
#include "arena/referee/wire.h"
#include "arena/starts/starts.h"
#include "common/clock.h"
#include "common/protocol.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    pid_t pid;
    int in, out;
} Bot;

static void insist(bool condition) {
    if (!condition) {
        fputs("relay: the bot did not play\n", stderr);
        exit(2);
    }
}

static Bot spawn(char *path) {
    int in[2], out[2];
    insist(pipe2(in, O_CLOEXEC) == 0 && pipe2(out, O_CLOEXEC) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, in[0], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, out[1], STDOUT_FILENO);
    Bot bot = {0, in[1], out[0]};
    insist(posix_spawn(&bot.pid, path, &actions, NULL, (char *[]){path, NULL}, environ) == 0);
    posix_spawn_file_actions_destroy(&actions);
    close(in[0]);
    close(out[1]);
    return bot;
}

static void say(Bot bot, const char *text, size_t length) {
    insist(write(bot.in, text, length) > 0);
}

// The length of the reply, without its newline.
static size_t hear(Bot bot, char text[WIRE_ROOM]) {
    ssize_t length = read(bot.out, text, WIRE_ROOM);
    insist(length > 0);
    return (size_t)length - 1;
}

static void play(char *path, Position position) {
    char text[WIRE_ROOM];
    Bot bots[] = {spawn(path), spawn(path)};
    for (int seat = 0; seat < 2; seat++)
        say(bots[seat], text, wire_opening(text, &position, seat == 0));
    for (int seat = 0; seat < 2; seat++)
        hear(bots[seat], text);
    Move move;
    for (int ply = 0; position.stones > 0; ply++) {
        int64_t left_ns = 999 * NS_PER_MS;
        say(bots[ply % 2], text, wire_turn(text, ply > 0 ? &move : NULL, left_ns, left_ns));
        insist(wire_read_move(text, hear(bots[ply % 2], text), &move) &&
               position_allows(&position, move));
        position_play(&position, move);
    }
    for (int seat = 0; seat < 2; seat++)
        say(bots[seat], WORD_FINISH "\n", strlen(WORD_FINISH "\n"));
    for (int seat = 0; seat < 2; seat++) {
        close(bots[seat].in);
        close(bots[seat].out);
        waitpid(bots[seat].pid, NULL, 0);
    }
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("Usage: relay BOT GAMES\n", stderr);
        return 2;
    }
    for (long number = 1, games = strtol(argv[2], NULL, 10); number <= games; number++)
        play(argv[1], starts_for_game(&(Starts){0}, 1, number));
    return 0;
}
