// Writes the commands that a report offers its reader.
#ifndef ARENA_CLI_OFFERS_H
#define ARENA_CLI_OFFERS_H

#include "arena/report/commands.h"

// For games that can be read from the record at this path.
Commands offers_with_record(const Plan *plan, const char *path);

// For games that were not kept. `play_again` is a command that plays one, once its number is added.
Commands offers_without_record(const Plan *plan, const char *play_again);

#endif
