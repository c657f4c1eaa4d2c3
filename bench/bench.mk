# Benchmarks. What stands for a submission is compiled as the judge would, whatever CFLAGS says.
B          := $(BUILD)/bench
BOT_SOURCE := $(BUILD)/submit/nim/main.cpp
MUSL_CC     = REALGCC=gcc musl-gcc -O2 -Isrc -static -x c

STARTUP_PACKAGES := $(ARENA_PACKAGES) g++ hyperfine strace musl-tools python3
BENCH_PACKAGES   := $(STARTUP_PACKAGES) libbenchmark-dev gnuplot-nox valgrind

STARTUP_TOOLS  := $(addprefix $(B)/,pipes resolve with_stdin floor floor-glibc floor-musl floor-bare nimbot-glibc) \
                  $(BUILD)/nimbot-static $(BUILD)/submit/nim/main
BENCH_TOOLS    := $(STARTUP_TOOLS) $(addprefix $(B)/,micro count relay textbook) $(BUILD)/nimarena
SOLVE_TOOLS    := $(addprefix $(B)/,with_stdin coin_table pebbles_scanf) $(BUILD)/nimsolve

.PHONY: bench bench-check bench-solve bench-tools startup-tools static

export BOTS
bench: ## measure latency and start-up; BOTS="mine.cpp mine.py" adds yours; installs what it lacks
bench-check: ## as bench, and fail on a missed target
bench bench-check:
	@scripts/deps $(BENCH_PACKAGES)
	@scripts/deps --optional pypy3
	@$(MAKE) -s $(JOBS) bench-tools
	@scripts/bench --build $(BUILD) $(if $(filter bench-check,$@),--check)

bench-tools: $(BENCH_TOOLS) $(SOLVE_TOOLS)

bench-solve: ## measure nimsolve beside the usual solutions; installs what it lacks
	@scripts/deps libc6-dev g++ hyperfine musl-tools python3
	@$(MAKE) -s $(JOBS) $(SOLVE_TOOLS)
	@scripts/bench-solve --build $(BUILD)

# For scripts/profile-startup.
startup-tools:
	@scripts/deps $(STARTUP_PACKAGES)
	@$(MAKE) -s $(JOBS) $(STARTUP_TOOLS)

static: ## build the bot that starts fastest, build/nimbot-static; installs what it lacks
	@scripts/deps musl-tools
	@$(MAKE) -s $(BUILD)/nimbot-static
	@echo $(BUILD)/nimbot-static

$(BUILD)/nimbot-static: $(BOT_SOURCE)
	$(MUSL_CC) $< -o $@

$(sort $(filter $(B)/%,$(BENCH_TOOLS) $(SOLVE_TOOLS))): | $(B)
$(B):
	@mkdir -p $@

$(B)/nimbot-glibc: $(BOT_SOURCE)
	$(JUDGE_CXX) -static $< -o $@
$(B)/textbook: bench/peers/textbook.cpp bench/peers/textbook.hpp
	$(JUDGE_CXX) $< -o $@
$(B)/floor $(B)/coin_table $(B)/pebbles_scanf: $(B)/%: bench/peers/%.c
	$(JUDGE_CXX) -Isrc -x c++ $< -o $@
$(B)/floor-glibc: bench/peers/floor.c
	$(JUDGE_CXX) -Isrc -static -x c++ $< -o $@
$(B)/floor-musl: bench/peers/floor.c
	$(MUSL_CC) $< -o $@
$(B)/floor-bare: bench/peers/floor.c bench/peers/no_libc.h
	gcc -O2 -Isrc -static -nostdlib -fno-stack-protector -DNO_LIBC $< -o $@
$(B)/with_stdin: bench/with_stdin.c
	$(MUSL_CC) $< -o $@

$(B)/pipes $(B)/resolve $(B)/relay: $(B)/%: $(BUILD)/obj/bench/%.o $(LIBRARY)
	$(LINK) $^ $(ARENA_LIBS) -o $@
$(B)/count: $(call objects,bench/count.c bench/samples.c) $(LIBRARY)
	$(LINK) $^ $(ARENA_LIBS) -o $@

# The bot's sources are optimised together, as they are in main.cpp.
MICRO := bench/micro.c $(filter-out %main.c,$(wildcard src/bot/*.c src/nim/*.c))
$(B)/micro: $(MICRO) $(HEADERS) bench/shim.h $(call objects,bench/samples.c) $(B)/shim.o $(B)/in_process.o $(LIBRARY)
	$(COMPILE) -flto $(filter-out %.h,$^) -lbenchmark -lstdc++ $(ARENA_LIBS) -o $@
$(B)/shim.o: bench/shim.cpp bench/shim.h | $(B)
	$(JUDGE_CXX) -c $< -o $@
$(B)/in_process.o: bench/peers/in_process.cpp $(wildcard bench/peers/*.h*) | $(B)
	$(JUDGE_CXX) -c $< -o $@
