// A model of a contestant's bot. It plays soundly, unless a search picks the move. BEFORE_OK and
// EACH_TURN are statements, given with -D, which spend its time with the functions below.
#include "../peers/textbook.hpp"

#include <cmath>
#include <ctime>
#include <fstream>
#include <future>
#include <map>
#include <numeric>
#include <random>
#include <sched.h>

#ifndef BEFORE_OK
#define BEFORE_OK
#endif
#ifndef EACH_TURN
#define EACH_TURN
#endif

using Heaps = std::vector<int>;
using Move = std::pair<int, int>;

double now_ms(clockid_t clock = CLOCK_MONOTONIC) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

// So much of the CPU, as for a search to a fixed depth.
void work(double ms) {
    for (double end = now_ms(CLOCK_THREAD_CPUTIME_ID) + ms;
         now_ms(CLOCK_THREAD_CPUTIME_ID) < end;) {
    }
}

// So much of the clock, however little of the CPU that brings.
void think(double ms) {
    for (double end = now_ms() + ms; now_ms() < end;) {
    }
}

void in_threads(int threads, void (*spend)(double), double ms_each) {
    std::vector<std::future<void>> workers(threads);
    for (auto &worker : workers)
        worker = std::async(std::launch::async, spend, ms_each);
}

// From 0 up to 1, and different in every run.
double draw() {
    static std::mt19937 random{std::random_device()()};
    return std::uniform_real_distribution<>()(random);
}

bool is_first_to_make(const char *path) {
    return !std::ifstream(path) && std::ofstream(path);
}

int stones_in(const Heaps &heaps) {
    return std::accumulate(heaps.begin(), heaps.end(), 0);
}

// There is one move for each stone, and this is the one with that number, from 0.
Move move_number(const Heaps &heaps, int number) {
    int heap = 0;
    while (number >= heaps[heap])
        number -= heaps[heap++];
    return {heap, number + 1};
}

Heaps after(Heaps heaps, Move move) {
    heaps[move.first] -= move.second;
    return heaps;
}

// 1 if the player to move wins within the depth, -1 if it loses, and otherwise 0.
int negamax(const Heaps &heaps, int depth, double end_ms, Move *best) {
    int stones = stones_in(heaps), value = -1;
    if (stones > 0 && depth == 0)
        return 0;
    for (int number = 0; number < stones && value < 1 && now_ms() < end_ms; number++) {
        Move move = move_number(heaps, number), reply;
        int score = -negamax(after(heaps, move), depth - 1, end_ms, &reply);
        if (score > value || number == 0)
            *best = move;
        value = std::max(value, score);
    }
    return value;
}

// Iterative deepening, until the time is up or the result is known.
Move deepen(const Heaps &heaps, double ms) {
    double end_ms = now_ms() + ms;
    Move best = move_number(heaps, 0), found = best;
    for (int depth = 1, value = 0; value == 0; depth++) {
        value = negamax(heaps, depth, end_ms, &found);
        if (now_ms() >= end_ms)
            break;
        best = found;
    }
    return best;
}

// A tree for Monte Carlo search. Its wins are those of the player who moved to it.
struct Node {
    double visits = 0, wins = 0;
    std::map<int, Node> children;
};

// Whether the player to move wins this playout. Below the tree the moves are random.
bool play_out(const Heaps &heaps, Node *node) {
    int stones = stones_in(heaps), number = static_cast<int>(draw() * stones);
    Node *child = nullptr;
    if (stones > 0 && node != nullptr && node->visits > 0) {
        auto bound = [&](const Node &each) {
            return each.wins / each.visits + std::sqrt(2 * std::log(node->visits) / each.visits);
        };
        if (std::ssize(node->children) < stones)
            number = static_cast<int>(node->children.size());
        else
            number = std::ranges::max_element(node->children, {}, [&](const auto &entry) {
                         return bound(entry.second);
                     })->first;
        child = &node->children[number];
    }
    bool wins = stones > 0 && !play_out(after(heaps, move_number(heaps, number)), child);
    if (node != nullptr) {
        node->visits++;
        node->wins += wins ? 0 : 1;
    }
    return wins;
}

Move mcts(const Heaps &heaps, double ms) {
    Node &root = *new Node; // never freed, as that would take time past the budget
    for (double end_ms = now_ms() + ms; root.children.empty() || now_ms() < end_ms;)
        play_out(heaps, &root);
    auto visits = [](const auto &entry) { return entry.second.visits; };
    return move_number(heaps, std::ranges::max_element(root.children, {}, visits)->first);
}

int main() {
    int count = 0, turn = 0, heap = 0, take = 0;
    std::cin >> count;
    Heaps heaps(count);
    for (int &size : heaps)
        std::cin >> size;
    for (std::string word; std::cin >> word && word != WORD_FINISH;) {
        if (word == WORD_READY) {
            BEFORE_OK;
            std::cout << REPLY_READY << std::endl;
        } else if (word == WORD_OPP_REMOVE && std::cin >> heap >> take) {
            heaps[heap - 1] -= take;
        } else if (int mine = 0, theirs = 0; word == WORD_TURN && std::cin >> mine >> theirs) {
            [[maybe_unused]] int stones = stones_in(heaps), largest = std::ranges::max(heaps);
            [[maybe_unused]] bool is_first = ++turn == 1;
            Move move = choose(heaps);
            EACH_TURN;
            heaps = after(heaps, move);
            std::cout << REPLY_MOVE << move.first + 1 << ' ' << move.second << std::endl;
        }
    }
}
