#include "bot/reply_table.h"

// Without snprintf, whose pages would otherwise stay untouched until the game is over.
static void reply_half_fill(ReplyHalf *half, const char *word, int number, char end) {
    memset(half, 0, sizeof *half);
    while (*word != '\0')
        half->text[half->length++] = *word++;
    if (number >= 100)
        half->text[half->length++] = (char)('0' + number / 100);
    if (number >= 10)
        half->text[half->length++] = (char)('0' + number / 10 % 10);
    half->text[half->length++] = (char)('0' + number % 10);
    half->text[half->length++] = end;
}

void reply_table_fill(ReplyTable *table) {
    for (int heap = 0; heap < MAX_HEAPS; heap++)
        reply_half_fill(&table->heaps[heap], REPLY_MOVE, heap + 1, ' ');
    for (int take = 0; take <= MAX_STONES; take++)
        reply_half_fill(&table->takes[take], "", take, '\n');
}
