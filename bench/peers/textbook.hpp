// The textbook XOR bot, with iostreams: it wins when it can, else takes one from the largest heap.
#ifndef PEERS_TEXTBOOK_HPP
#define PEERS_TEXTBOOK_HPP

#include "../../src/common/protocol.h"

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

inline std::pair<int, int> choose(const std::vector<int> &heaps) {
    int sum = 0;
    for (int size : heaps)
        sum ^= size;
    for (int i = 0; i < std::ssize(heaps); i++)
        if ((heaps[i] ^ sum) < heaps[i])
            return {i, heaps[i] - (heaps[i] ^ sum)};
    return {std::max_element(heaps.begin(), heaps.end()) - heaps.begin(), 1};
}

inline void play(std::istream &in, std::ostream &out) {
    int count = 0;
    in >> count;
    std::vector<int> heaps(count);
    for (int &size : heaps)
        in >> size;

    std::string word;
    int my_time, opponent_time;
    while (in >> word && word != std::string_view(WORD_FINISH)) {
        if (word == std::string_view(WORD_TURN)) {
            in >> my_time >> opponent_time;
            auto [heap, take] = choose(heaps);
            heaps[heap] -= take;
            out << REPLY_MOVE << heap + 1 << ' ' << take << std::endl;
        } else if (word == std::string_view(WORD_OPP_REMOVE)) {
            int heap, take;
            in >> heap >> take >> opponent_time;
            heaps[heap - 1] -= take;
        } else if (word == std::string_view(WORD_READY)) {
            out << REPLY_READY << std::endl;
        }
    }
}

#endif
