#include "in_process.h"

#include "textbook.hpp"

namespace {

// Cheaper than a stringstream: nothing is copied or allocated.
class Memory : public std::streambuf {
    char output[4096];

  public:
    void rewind(const char *input, size_t length) {
        char *begin = const_cast<char *>(input);
        setg(begin, begin, begin + length);
        setp(output, output + sizeof output);
    }

    size_t written() const {
        return pptr() - pbase();
    }
};

} // namespace

size_t textbook_replay(const char *input, size_t length, int64_t games) {
    Memory memory;
    std::istream in(&memory);
    std::ostream out(&memory);
    for (int64_t game = 0; game < games; game++) {
        memory.rewind(input, length);
        play(in, out);
    }
    return memory.written();
}
