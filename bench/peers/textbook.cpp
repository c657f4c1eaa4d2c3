#include "textbook.hpp"

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    play(std::cin, std::cout);
}
