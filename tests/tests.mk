# Tests and checks. Each target first installs what it lacks, then builds in a make of its own.
C_SUITES      := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/*/test_*.c tests/*/*/test_*.c))
PYTHON_SUITES := $(addprefix $(BUILD)/,$(filter-out tests/page/%,$(wildcard tests/*/test_*.py)))
SUITES        := $(sort $(C_SUITES) $(PYTHON_SUITES))
SUPPORT       := $(call objects,$(wildcard tests/support/*.c))
VERIFY        := $(BUILD)/tests/verify/verify
HELPERS       := $(VERIFY) $(BUILD)/tests/bots/faulty_bot
FUZZERS       := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))

# The suites that are slow by nature, which `make test` leaves to `make test-slow`.
SLOW_SUITES := tests/bench/test_smoke tests/release/test_route tests/scripts/test_release tests/verify/test_turns
# Those that the sanitizers and coverage can see into.
SRC_SUITES  := ONLY='$(patsubst src/%,tests/%,$(wildcard src/*/))' EXCEPT=.py

TEST_PACKAGES := $(ARENA_PACKAGES) libcmocka-dev g++ python3 gnuplot-nox hyperfine strace valgrind
SLOW_PACKAGES := $(sort $(TEST_PACKAGES) $(BENCH_PACKAGES) git)
SANITIZE      := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
TEST_FLAGS    := -Itests -DBUILD='"$(BUILD)"' -Wno-unused-parameter -Wno-missing-field-initializers
FUZZ_SECONDS  ?= 60

.PHONY: test test-all test-slow test-page suites slow-suites sanitized-suites coverage fuzz lint \
    run-linters format

test: ## test the behaviour of every part; installs what it lacks
	@scripts/deps $(TEST_PACKAGES)
	@$(MAKE) -s suites EXCEPT='$(SLOW_SUITES)'

test-all: test ## run test, and then test-slow
	@$(MAKE) test-slow

test-slow: ## test under ASan and UBSan, the benchmarks and the tarball; installs what it lacks
	@scripts/deps $(SLOW_PACKAGES)
	@$(MAKE) -s -k $(JOBS) slow-suites sanitized-suites

slow-suites:
	@$(MAKE) suites ONLY='$(SLOW_SUITES)'

sanitized-suites:
	@$(MAKE) suites BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' $(SRC_SUITES)

test-page: ## test the HTML report in Chromium and WebKit; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) python3-selenium $(if $(CHROMIUM),,chromium) chromium-driver \
	    webkit2gtk-driver xvfb xauth
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(BUILD)/tests/bots/faulty_bot
	@tests/page/run $(BUILD)

coverage: ## report the lines of src/ that no test reaches; installs what it lacks
	@scripts/deps $(TEST_PACKAGES) gcovr
	@rm -f $(BUILD)/coverage/obj/*/*/*.gcda
	@$(MAKE) -s $(JOBS) suites BUILD=$(BUILD)/coverage CC=gcc $(SRC_SUITES) \
	    CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
	@gcovr --filter src/ --txt - --html-details $(BUILD)/coverage/index.html $(BUILD)/coverage/obj
	@echo 'Line by line: $(BUILD)/coverage/index.html'

# ONLY="bot/ pebbles" runs the suites whose path holds one of those texts, and EXCEPT leaves some out.
holding = $(foreach text,$(1),$(foreach suite,$(SUITES),$(if $(findstring $(text),$(suite)),$(suite))))
CHOSEN  := $(filter-out $(call holding,$(EXCEPT)),$(sort $(call holding,$(or $(ONLY),/))))
LONGEST := $(call holding,$(SLOW_SUITES) _runs.py test_bots test_check test_verdicts test_bundle \
               tests/bench/ tests/arena/)

# Many suites wait for a bot that sleeps, so one job more than there are CPUs keeps them all at work.
SUITE_JOBS = $(if $(JOBS),-j$(shell echo $$(($$(nproc) + 1))))

# First all that the suites use is built, so that no two of them build the same file. Then each
# is a job. The longest start first, so that none is left to run alone at the end.
suites:
	$(if $(CHOSEN),,$(error no suite's path holds "$(ONLY)"))
	@$(MAKE) -s $(JOBS) $(filter-out %.py,$(CHOSEN)) $(HELPERS) $(PROGRAMS) $(BUILD)/tests/python \
	    $(SUBMISSIONS:.cpp=) $(if $(filter %.py,$(CHOSEN)),$(BUILD)/nimbench) \
	    $(if $(findstring bench/test_smoke,$(CHOSEN)),bench-tools)
	@$(if $(filter %.py,$(CHOSEN)),python3 -m compileall -q $(N)/nimbench) # it is started a hundred times
	@$(MAKE) -s -k --output-sync $(SUITE_JOBS) $(addsuffix .run,$(filter $(CHOSEN),$(LONGEST)) $(CHOSEN)); \
	    status=$$?; awk '$(TOTALS)' $(CHOSEN:=.counts); exit $$status

TOTALS = { p += $$1; f += $$2; s += $$3 } END { print p " passed, " f " failed, " s " skipped" }

%.run: FORCE
	@BUILD=$(BUILD) PATH="$$(realpath $(BUILD))/tests/python:$$PATH" scripts/run-suite $*

# python3 may be a version manager's shim, which is slow to start, and would change the tests'
# environment. So the suites find the interpreter itself first.
$(BUILD)/tests/python: FORCE
	@mkdir -p $@
	@if python=$$(python3 -c 'import sys; print(sys.executable)' 2>/dev/null); then \
	    ln -sf "$$(realpath "$$python")" $@/python3; \
	fi

$(BUILD)/obj/tests/%.o: LOCAL_FLAGS = $(TEST_FLAGS)
# These only drive the programs, so optimising them would cost more time than it saves.
$(call objects,$(wildcard $(patsubst %,tests/%/*.c,arena release scripts))): LOCAL_FLAGS = $(TEST_FLAGS) -O0

$(C_SUITES): $(BUILD)/%: $(BUILD)/obj/%.o $(SUPPORT) $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(ARENA_LIBS) -o $@

$(HELPERS): $(BUILD)/%: $(BUILD)/obj/%.o $(LIBRARY)
	@mkdir -p $(@D)
	$(LINK) $^ $(ARENA_LIBS) -o $@

# clang comes first, since on some systems it brings libFuzzer, and libclang-rt-dev does not exist.
fuzz: ## fuzz each reader for FUZZ_SECONDS (60); FUZZERS=protocol picks one
	@scripts/deps $(ARENA_PACKAGES) clang
	@scripts/deps libclang-rt-dev
	@$(MAKE) -s $(JOBS) BUILD=$(BUILD)/fuzz CC=clang CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' \
	    $(FUZZERS:%=$(BUILD)/fuzz/fuzz-%)
	@for name in $(FUZZERS); do \
	    mkdir -p $(BUILD)/fuzz/corpus/$$name && echo "fuzzing $$name" && \
	    $(BUILD)/fuzz/fuzz-$$name -max_total_time=$(FUZZ_SECONDS) -max_len=10000 -verbosity=0 \
	        -close_fd_mask=3 -print_final_stats=1 -artifact_prefix=$(BUILD)/fuzz/ \
	        $(BUILD)/fuzz/corpus/$$name tests/fuzz/seeds/$$name || exit; \
	done

$(BUILD)/fuzz-%: $(BUILD)/obj/tests/fuzz/%.o $(BUILD)/obj/tests/support/driver.o $(LIBRARY)
	$(LINK) -fsanitize=fuzzer $^ $(ARENA_LIBS) -o $@

lint: ## check format, lint, types and warnings
	@scripts/deps $(ARENA_PACKAGES) libcmocka-dev libbenchmark-dev g++ python3 \
	    clang clang-format clang-tidy shellcheck flake8 mypy eslint mandoc
	@$(MAKE) -s run-linters

run-linters:
	@C_BASE='$(C_BASE)' scripts/lint

format: ## rewrite the C and C++ files in the project's format
	@scripts/deps clang-format
	find src tests bench ! -path $(UPLOAD) \( -name '*.[ch]' -o -name '*.[ch]pp' \) | xargs clang-format -i
