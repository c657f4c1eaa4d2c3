#include "arena/draw.h"

void draw_heaps(FILE *file, const Position *position, const Move *move) {
    for (int heap = 0; heap < position->count; heap++) {
        int size = position->heaps[heap];
        int left = move != NULL && move->heap == heap ? size - move->take : size;
        fprintf(file, "  heap %2d %3d |", heap + 1, left);
        for (int stone = 0; stone < size; stone++)
            fprintf(file, "%s%c", stone % 10 == 0 ? " " : "", stone < left ? 'o' : 'x');
        fputc('\n', file);
    }
}

char *draw_sizes(char text[DRAW_SIZES_ROOM], const Position *position) {
    int length = 0;
    text[0] = '\0';
    for (int heap = 0; heap < position->count; heap++)
        length += sprintf(text + length, heap > 0 ? " %d" : "%d", position->heaps[heap]);
    return text;
}
