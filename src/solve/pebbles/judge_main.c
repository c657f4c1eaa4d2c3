#include "solve/pebbles/case.h"
#include "solve/submission.h"

// For the judge of Baekjoon 8170, on stdin and stdout.
int main(void) {
    Input input = submission_input(stdin);
    for (Pebbles pebbles; input_next_case(&input) && pebbles_read_count(&input, &pebbles);) {
        while (pebbles.added < pebbles.count)
            if (!pebbles_read_pile(&input, &pebbles))
                return submission_finish(&input);
        puts(pebbles_answer(&pebbles));
    }
    return submission_finish(&input);
}
