#include "nim/move_table.h"

#include <assert.h>

static_assert((int)MAX_STONES < (int)MOVE_TABLE_NIM_SUMS, "every nim-sum needs a row");

void move_table_fill(MoveTable *table) {
    for (unsigned nim_sum = 0; nim_sum < MOVE_TABLE_NIM_SUMS; nim_sum++)
        for (unsigned size = 0; size <= MAX_STONES; size++)
            table->scores[nim_sum][size] = (uint8_t)strategy_score(nim_sum, size);
    for (unsigned size = 0; size <= MAX_STONES; size++)
        table->scores[MOVE_TABLE_SWEEP][size] = (uint8_t)size;
}
