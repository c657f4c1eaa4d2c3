// The encodings in which people save text.
#ifndef COMMON_ENCODING_H
#define COMMON_ENCODING_H

typedef enum { ENCODING_UTF8, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

// From a file's first two bytes; a missing one is negative. UTF-16 starts with its byte order mark,
// or with a plain character, half of which is zero.
static inline Encoding encoding_detect(int first, int second) {
    if ((first == 0xFF && second == 0xFE) || (first > 0 && second == 0))
        return ENCODING_UTF16_LE;
    if ((first == 0xFE && second == 0xFF) || (first == 0 && second > 0))
        return ENCODING_UTF16_BE;
    return ENCODING_UTF8;
}

// The UTF-16 code unit that two bytes make, given in the file's order.
static inline int encoding_unit(Encoding encoding, int first, int second) {
    return encoding == ENCODING_UTF16_LE ? second << 8 | first : first << 8 | second;
}

#endif
