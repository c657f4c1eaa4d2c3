# nimbench, and the benchmarks. What is timed is compiled with fixed flags, whatever CFLAGS says.
BOT_SOURCE := $(BUILD)/submit/nim/main.cpp
FLOOR      := bench/peers/floor.c src/common/protocol.h

# nimbench needs no more to build than the arena does. Its folder is installed as it stands.
N              := $(BUILD)/lib/nimbot
PLAIN_CC        = $(CC) -O2 -D_GNU_SOURCE -Isrc -x c
NO_LIBC         = $(if $(filter x86_64-% aarch64-%,$(shell $(CC) -dumpmachine)),-nostdlib -DNO_LIBC)
NIMBENCH_TOOLS := launch.py timer starts floor floor-bare nimbot with_stdin
NIMBENCH_DATA  := marks.so sitecustomize.py version
NIMBENCH_CODE  := $(filter-out nimbench/suite/%,\
                    $(patsubst bench/%,%,$(wildcard bench/nimbench/*.py bench/nimbench/*/*.py)))
NIMBENCH_FILES := $(NIMBENCH_TOOLS) $(NIMBENCH_DATA) $(NIMBENCH_CODE)
LIB_DIR         = "$(DESTDIR)$(PREFIX)/lib/nimbot"

.PHONY: install-bench uninstall-bench
all: $(BUILD)/nimbench
install: install-bench
uninstall: uninstall-bench

$(BUILD)/nimbench: $(addprefix $(N)/,$(NIMBENCH_FILES))
	ln -sf lib/nimbot/launch.py $@
	@touch $@

$(addprefix $(N)/,$(NIMBENCH_FILES)): | $(N)/nimbench has-libc
$(N)/nimbench/%.py: bench/nimbench/%.py
	@install -D -m 644 $< $@
$(N)/launch.py $(N)/sitecustomize.py: $(N)/%: bench/tools/%
	@cp $< $@
$(N)/version: src/common/version.h
	@echo $(VERSION) > $@
$(N)/timer: $(call objects,bench/tools/timer.c bench/tools/load.c bench/tools/usage.c)
$(N)/starts: $(call objects,bench/tools/starts.c)
$(N)/timer $(N)/starts: $(CORE) $(call objects,$(wildcard $(patsubst %,src/arena/%/*.c,os starts referee record)))
	$(LINK) $^ $(ARENA_LIBS) $(LDLIBS) -o $@
$(call objects,$(wildcard bench/tools/*.c)): | has-libraries
$(N)/floor: $(FLOOR)
	$(PLAIN_CC) $< -o $@
$(N)/floor-bare: $(FLOOR) bench/peers/no_libc.h
	$(PLAIN_CC) -static -fno-stack-protector $(NO_LIBC) $< -o $@
$(N)/nimbot: $(BOT_SOURCE)
	$(PLAIN_CC) $< -o $@
$(N)/with_stdin: bench/tools/with_stdin.c
	$(PLAIN_CC) $< -o $@
$(N)/marks.so: bench/tools/marks.c src/common/clock.h src/common/protocol.h
	$(PLAIN_CC) -shared -fPIC $< -ldl -o $@

install-bench: $(BUILD)/nimbench
	install -D -m 755 -t $(LIB_DIR) $(addprefix $(N)/,$(NIMBENCH_TOOLS))
	install -D -m 644 -t $(LIB_DIR) $(addprefix $(N)/,$(NIMBENCH_DATA))
	rm -rf $(LIB_DIR)/nimbench
	for name in $(NIMBENCH_CODE); do install -D -m 644 $(N)/$$name $(LIB_DIR)/$$name || exit; done
	install -D -m 644 -t $(MAN_DIR) bench/nimbench.1
	install -d $(BIN_DIR)
	ln -sf ../lib/nimbot/launch.py $(BIN_DIR)/nimbench

uninstall-bench:
	rm -f $(BIN_DIR)/nimbench $(MAN_DIR)/nimbench.1
	rm -f $(addprefix $(LIB_DIR)/,$(NIMBENCH_TOOLS) $(NIMBENCH_DATA))
	rm -rf $(LIB_DIR)/nimbench
	@rmdir $(LIB_DIR) 2>/dev/null || true

# The make targets have a folder of their own, where nimbot and the floor are built as the judge
# would build them, and with_stdin is static, so that it adds little to a whole run.
B       := $(BUILD)/bench
MUSL_CC  = REALGCC=gcc musl-gcc -O2 -Isrc -static -x c
JUDGED   = $(JUDGE_CXX) -Isrc -Ibench -x c++

STARTUP_PACKAGES := $(ARENA_PACKAGES) g++ hyperfine strace python3
BENCH_PACKAGES   := $(STARTUP_PACKAGES) musl-tools libbenchmark-dev gnuplot-nox valgrind

COPIED        := $(addprefix $(B)/,timer floor-bare)
STATIC_BUILDS := $(B)/nimbot-glibc $(BUILD)/nimbot-static $(B)/floor-bare
BENCH_TOOLS   := $(COPIED) $(STATIC_BUILDS) $(BUILD)/nimarena \
                 $(addprefix $(B)/,floor nimbot micro choices relay textbook)
SOLVE_TOOLS   := $(addprefix $(B)/,with_stdin coin_table pebbles_scanf) $(BUILD)/nimsolve
NEEDS         := needs-g++ needs-musl-tools needs-libbenchmark-dev

.PHONY: bench bench-check bench-compare bench-solve bench-trials bench-tools \
    profiler startup-tools static $(NEEDS)

export BOTS REF
bench: ## measure latency and start-up; BOTS="mine.cpp mine.py" adds yours; installs what it lacks
bench-check: ## as bench, and fail on a missed target
bench bench-check:
	@scripts/deps $(BENCH_PACKAGES)
	@scripts/deps --optional pypy3
	@$(MAKE) -s $(JOBS) bench-tools
	@scripts/bench --build $(BUILD) $(if $(filter bench-check,$@),--check)

bench-compare: ## fail if the bot is slower than at git revision REF (HEAD); installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) g++ git libbenchmark-dev python3 valgrind
	@$(MAKE) -s $(JOBS) $(B)/timer $(B)/micro $(BOT_SOURCE) $(PROGRAMS) $(BUILD)/nimbench
	@PYTHONPATH=bench python3 -m nimbench.suite.revision --build $(BUILD)

bench-solve: ## measure nimsolve beside the usual solutions; installs what it lacks
	@scripts/deps libc6-dev g++ hyperfine musl-tools python3
	@$(MAKE) -s $(JOBS) $(SOLVE_TOOLS)
	@scripts/bench-solve --build $(BUILD)

bench-trials: ## try nimbench on model bots; TRIALS picks groups; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) g++ python3 valgrind
	@$(MAKE) -s $(JOBS) $(BUILD)/nimbench
	@python3 -B bench/trials/run.py $(BUILD)/nimbench $(TRIALS)

bench-tools: $(BENCH_TOOLS) $(SOLVE_TOOLS) $(BUILD)/nimbench

# For scripts/profile-startup. A user's bots need only the first, and so no musl.
profiler:
	@scripts/deps $(STARTUP_PACKAGES)
	@$(MAKE) -s $(JOBS) $(BUILD)/nimbench
startup-tools: profiler
	@scripts/deps musl-tools
	@$(MAKE) -s $(JOBS) $(STATIC_BUILDS)

static: ## build the bot that starts fastest, build/nimbot-static; installs what it lacks
	@scripts/deps musl-tools
	@$(MAKE) -s $(BUILD)/nimbot-static
	@echo $(BUILD)/nimbot-static

$(NEEDS): needs-%:
	@scripts/deps --check $*
$(B) $(N)/nimbench:
	@mkdir -p $@
$(sort $(filter $(B)/%,$(BENCH_TOOLS) $(SOLVE_TOOLS))): | $(B) needs-g++

$(COPIED): $(B)/%: $(N)/%
	@cp -f $< $@
$(B)/nimbot: $(BOT_SOURCE)
	$(JUDGE_CXX) $< -o $@
$(B)/nimbot-glibc: $(BOT_SOURCE)
	$(JUDGE_CXX) -static $< -o $@
$(BUILD)/nimbot-static: $(BOT_SOURCE) | needs-musl-tools
	$(MUSL_CC) $< -o $@
$(B)/floor: $(FLOOR)
	$(JUDGED) $< -o $@
$(B)/with_stdin: bench/tools/with_stdin.c | needs-musl-tools
	$(MUSL_CC) $< -o $@
$(B)/textbook: bench/peers/textbook.cpp bench/peers/textbook.hpp src/common/protocol.h
	$(JUDGE_CXX) $< -o $@
$(B)/coin_table $(B)/pebbles_scanf: $(B)/%: bench/peers/%.c
	$(JUDGED) $< -o $@
$(B)/relay: $(call objects,bench/tools/relay.c) $(LIBRARY)
	$(LINK) $^ $(ARENA_LIBS) -o $@

SAMPLES       := $(call objects,bench/micro/samples.c) $(LIBRARY)
MICRO_HEADERS := $(HEADERS) $(wildcard bench/micro/*.h bench/peers/*.h*)
$(B)/micro: $(B)/rows.o $(B)/shim.o $(B)/in_process.o $(SAMPLES)
	$(LINK) $^ -lbenchmark -lstdc++ $(ARENA_LIBS) -o $@
# valgrind 3.19 gives up on the debug information that clang writes.
$(B)/choices: $(B)/choices.o $(SAMPLES)
	$(LINK) -Wl,--strip-debug $^ $(ARENA_LIBS) -o $@
$(B)/rows.o $(B)/choices.o: $(B)/%.o: bench/micro/%.c $(MICRO_HEADERS) | $(B) needs-g++
	$(JUDGED) -c $< -o $@
$(B)/shim.o: bench/micro/shim.cpp bench/micro/shim.h | $(B) needs-libbenchmark-dev
	$(JUDGED) -c $< -o $@
$(B)/in_process.o: bench/peers/in_process.cpp $(MICRO_HEADERS) | $(B) needs-g++
	$(JUDGED) -c $< -o $@
