# Tests and checks. Each target first installs what it lacks, then builds in a make of its own.
SUITES  := $(patsubst %.c,$(BUILD)/%,$(sort $(wildcard tests/*/test_*.c tests/*/*/test_*.c)))
SUPPORT := $(call objects,$(wildcard tests/support/*.c))
VERIFY  := $(BUILD)/tests/verify/verify
HELPERS := $(VERIFY) $(BUILD)/tests/bots/faulty_bot
FUZZERS := $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))

TEST_PACKAGES := $(ARENA_PACKAGES) $(BENCH_PACKAGES) libcmocka-dev git
SANITIZE      := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
C_SUITES      := $(patsubst src/%,tests/%,$(wildcard src/*/))
TEST_FLAGS    := -Itests -DBUILD='"$(BUILD)"' -Wno-unused-parameter -Wno-missing-field-initializers
FUZZ_SECONDS  ?= 60

.PHONY: test test-page suites sanitized-suites coverage fuzz lint run-linters format

test: ## run every test, plain and under ASan and UBSan; installs what it lacks
	@scripts/deps $(TEST_PACKAGES)
	@$(MAKE) -s -k $(JOBS) suites sanitized-suites

sanitized-suites:
	@$(MAKE) suites BUILD=$(BUILD)/sanitized CFLAGS='$(SANITIZE)' ONLY='$(C_SUITES)'

test-page: ## test the HTML report in headless Chromium; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) python3 $(if $(CHROMIUM),,chromium)
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(BUILD)/tests/bots/faulty_bot
	@tests/page/run $(BUILD)

coverage: ## report the lines of src/ that no test reaches; installs what it lacks
	@scripts/deps $(TEST_PACKAGES) gcovr
	@rm -f $(BUILD)/coverage/obj/*/*/*.gcda
	@$(MAKE) -s $(JOBS) suites BUILD=$(BUILD)/coverage CC=gcc ONLY='$(C_SUITES)' \
	    CFLAGS='-O0 -g --coverage -fprofile-update=atomic'
	@gcovr --filter src/ --txt - --html-details $(BUILD)/coverage/index.html $(BUILD)/coverage/obj
	@echo 'Line by line: $(BUILD)/coverage/index.html'

# ONLY="bot/ pebbles" runs the suites whose path holds one of those texts.
holding = $(foreach text,$(1),$(foreach suite,$(SUITES),$(if $(findstring $(text),$(suite)),$(suite))))
CHOSEN := $(sort $(call holding,$(or $(ONLY),/)))
SLOW   := $(call holding,bench/test_smoke tests/bench/ tests/scripts/ arena/test_bots tests/arena/)

# First all that the suites use is built, so that no two of them build the same file. Then each
# is a job. The slow ones start first, so that none is left to run alone at the end.
suites:
	$(if $(CHOSEN),,$(error no suite's path holds "$(ONLY)"))
	@$(MAKE) -s $(JOBS) $(CHOSEN) $(HELPERS) $(PROGRAMS) $(SUBMISSIONS:.cpp=) \
	    $(if $(filter $(BUILD)/tests/bench/%,$(CHOSEN)),bench-tools)
	@$(MAKE) -s -k --output-sync $(JOBS) $(addsuffix .run,$(filter $(CHOSEN),$(SLOW)) $(CHOSEN))

%.run: FORCE
	@scripts/run-suite $*

$(BUILD)/obj/tests/%.o: LOCAL_FLAGS = $(TEST_FLAGS)

$(SUITES): $(BUILD)/%: $(BUILD)/obj/%.o $(SUPPORT) $(LIBRARY)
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
	@scripts/deps $(TEST_PACKAGES) clang clang-format clang-tidy shellcheck flake8 mypy eslint mandoc
	@$(MAKE) -s run-linters

run-linters:
	@C_BASE='$(C_BASE)' scripts/lint

format: ## rewrite the C and C++ files in the project's format
	@scripts/deps clang-format
	find src tests bench -name '*.[ch]' -o -name '*.[ch]pp' | xargs clang-format -i
