// Usage: starts --heaps SIZES SEED
//        starts --starts SOURCE SEED
//
// Prints the starts that nimarena's option of that name gives, one a line.
#include "arena/starts/starts.h"
#include "arena/referee/wire.h"
#include "common/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DRAWN_STARTS = 50 }; // those of a match of the usual 100 games

int main(int argc, char **argv) {
    program_init("nimbench");
    if (argc != 4) {
        program_say("starts takes an option, its value and a seed");
        return STATUS_ERROR;
    }
    Starts starts;
    bool valid = strcmp(argv[1], "--heaps") == 0 ? starts_from_heaps(&starts, argv[2])
                                                 : starts_from_source(&starts, argv[2]);
    uint64_t seed = strtoull(argv[3], NULL, 10);
    int64_t count = starts.count > 0 ? (int64_t)starts.count : DRAWN_STARTS;
    for (int64_t pair = 1; valid && pair <= count; pair++) {
        Position start = starts_for_game(&starts, seed, 2 * pair);
        char sizes[WIRE_ROOM];
        puts(wire_heaps(sizes, &start));
    }
    starts_destroy(&starts);
    return program_finish(valid ? STATUS_OK : STATUS_ERROR);
}
