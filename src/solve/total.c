#include "solve/total.h"

#include <inttypes.h>
#include <stdio.h>

#define BASE INT64_C(1000000000000000000)

void total_add(Total *total, int64_t amount) {
    int64_t low = total->low + amount;
    int carry = (low >= BASE) - (low < 0);
    total->high += carry;
    total->low = low - carry * BASE;
}

TotalText total_text(Total total) {
    TotalText text;
    if (total.high == 0)
        snprintf(text.digits, sizeof text.digits, "%" PRId64, total.low);
    else
        snprintf(text.digits, sizeof text.digits, "%" PRId64 "%018" PRId64, total.high, total.low);
    return text;
}
