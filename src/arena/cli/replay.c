// nimarena replay: one game from a record.
#include "arena/cli/options.h"

#include "arena/record/record.h"
#include "arena/report/replay.h"

#include <inttypes.h>

enum { NO_SEAT = -1 };

typedef struct {
    int64_t game; // 0 for the first in the file
    bool brief, transcript;
    int transcript_seat, stdin_seat;
} Request;

static bool read_seat(const char *option, const char *name, int *seat) {
    if (name == NULL)
        *seat = NO_SEAT;
    else if (g_ascii_strcasecmp(name, SEAT_NAMES[SEAT_FIRST]) == 0)
        *seat = SEAT_FIRST;
    else if (g_ascii_strcasecmp(name, SEAT_NAMES[SEAT_SECOND]) == 0)
        *seat = SEAT_SECOND;
    else
        return program_error("--%s takes first or second, not '%s'", option, name);
    return true;
}

static void print_game(const Request *request, const RecordLine *line) {
    Replay replay = {&line->game, {line->names[0], line->names[1]}, line->settings.time_ms};
    bool only_second_is_program =
        line->names[SEAT_FIRST][0] == '@' && line->names[SEAT_SECOND][0] != '@';
    int usual_seat = only_second_is_program ? SEAT_SECOND : SEAT_FIRST;
    if (request->stdin_seat == !usual_seat && line->names[!usual_seat][0] == '@' &&
        line->names[usual_seat][0] != '@')
        program_say("note: that seat is a built-in's; your bot needs --stdin %s",
                    SEAT_NAMES[usual_seat]);
    if (request->transcript)
        replay_print_transcript(
            &replay, request->transcript_seat != NO_SEAT ? request->transcript_seat : usual_seat);
    else if (request->stdin_seat != NO_SEAT)
        replay_print_stdin(&replay, request->stdin_seat);
    else
        replay_print(&replay, request->brief);
}

static bool find_and_print(const Request *request, const char *path) {
    g_auto(TextFile) text = {0};
    g_auto(RecordLine) line = {0};
    bool found = false;
    for (text_file_open(&text, path); !found && record_next(&text, &line);)
        found = request->game == 0 || line.game.number == request->game;
    if (found)
        print_game(request, &line);
    else if (line.torn)
        text_file_error(&text, "the record ends in a torn line, before that game");
    else if (!text.failed && request->game == 0)
        program_say("%s holds no game", path);
    else if (!text.failed)
        program_say("%s holds no game %" PRId64, path, request->game);
    return found;
}

// Returns the record's path, or NULL after an error.
static const char *read_request(int argc, char **argv, Request *request) {
    const char *seat = NULL, *input = NULL;
    const Option options[] = {
        {"game", .number = &request->game, .min = 1, .max = INT64_MAX},
        {"brief", .flag = &request->brief},
        {"transcript", .flag = &request->transcript},
        {"seat", .text = &seat},
        {"stdin", .text = &input},
        {0},
    };
    char **operands = options_parse(argc, argv, options, 1, 1, "one record");
    if (operands == NULL || !read_seat("seat", seat, &request->transcript_seat) ||
        !read_seat("stdin", input, &request->stdin_seat))
        return NULL;
    if (request->brief + request->transcript + (input != NULL) > 1)
        program_say("give only one of --brief, --transcript and --stdin");
    else if (seat != NULL && !request->transcript)
        program_say("--seat needs --transcript");
    else
        return operands[0];
    return NULL;
}

int replay_command(int argc, char **argv) {
    Request request = {0};
    const char *path = read_request(argc, argv, &request);
    return path != NULL && find_and_print(&request, path) ? STATUS_OK : STATUS_ERROR;
}
