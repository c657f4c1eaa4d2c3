#include "nim/move_table.h"

#include <assert.h>

static_assert(MAX_STONES < 128, "a score must keep its order in one byte");

void move_table_fill(MoveTable *table) {
    for (unsigned size = 0; size < MOVE_TABLE_SIZES; size++) {
        table->scores[0][size] = (uint8_t)strategy_score(0, size);
        table->scores[MOVE_TABLE_SWEEP][size] = (uint8_t)size;
    }
    for (uint8_t nim_sum = 1; nim_sum < (uint8_t)MOVE_TABLE_NIM_SUMS; nim_sum++)
        for (uint8_t size = 0; size < (uint8_t)MOVE_TABLE_SIZES; size++)
            table->scores[nim_sum][size] = (uint8_t)strategy_score(nim_sum, size);
}
