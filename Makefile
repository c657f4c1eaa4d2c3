# `make help` lists the targets. Paths stay relative, so the checkout may lie anywhere.
BUILD  ?= build
# valgrind 3.19 cannot read the DWARF 5 that clang writes.
CFLAGS ?= -O2 -gdwarf-4

WARNINGS := -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes
C_BASE    = -std=c11 -D_GNU_SOURCE -Isrc $(GLIB_FLAGS) $(WARNINGS)
COMPILE   = $(CC) $(C_BASE) $(CPPFLAGS) $(CFLAGS)
LINK      = $(CC) $(CFLAGS) $(LDFLAGS)
JUDGE_CXX = g++ -std=c++20 -O2

# What the arena, and everything linked with it, needs.
ARENA_PACKAGES := libc6-dev libjansson-dev libglib2.0-dev
# The compiler warns of any call that the oldest GLib which scripts/deps accepts does not have.
GLIB_OLDEST    := GLIB_VERSION_$(subst .,_,$(shell sed -n 's/^glib_version=\([0-9.]*\).*/\1/p' scripts/deps))
GLIB_FLAGS     := $(patsubst -I%,-isystem %,$(shell pkg-config --cflags glib-2.0 2>/dev/null)) \
                  -DGLIB_VERSION_MIN_REQUIRED=$(GLIB_OLDEST) -DGLIB_VERSION_MAX_ALLOWED=$(GLIB_OLDEST)
ARENA_LIBS     := $(shell pkg-config --libs glib-2.0 2>/dev/null) -ljansson -lm -pthread

objects  = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))
SOURCES := $(sort $(wildcard src/*/*.c src/*/*/*.c))
HEADERS := $(wildcard src/*/*.h src/*/*/*.h)
CORE    := $(call objects,$(wildcard src/common/*.c))
ARENA   := $(call objects,$(filter src/arena/%,$(SOURCES)))
LIBRARY := $(BUILD)/libnimbot.a

PROGRAMS    := $(BUILD)/nimbot $(BUILD)/nimsolve $(BUILD)/nimarena
GAMES       := nim pebbles coin-move
SUBMISSIONS := $(GAMES:%=$(BUILD)/submit/%/main.cpp)

# Expanded only in recipes: before that, make 4.3 leaves the user's -j out of MAKEFLAGS.
JOBS = $(if $(filter -j%,$(MAKEFLAGS)),,-j$(shell nproc))
MAKEFLAGS += --no-print-directory
.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all has-libc has-libraries clean help FORCE

all: $(PROGRAMS) ## build the programs into build/; installs nothing

$(BUILD)/nimbot: $(call objects,$(wildcard src/bot/*.c))
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/nimarena: $(ARENA) $(CORE)
	$(LINK) $^ $(ARENA_LIBS) $(LDLIBS) -o $@

$(call objects,src/arena/report/html.c): $(wildcard src/arena/report/page/*)

# Says what is missing in one line, where the compiler would say it in ten.
$(ARENA): | has-libraries
$(CORE) $(call objects,$(filter src/bot/% src/solve/%,$(SOURCES))): | has-libc
has-libraries has-libc:
	@CC='$(CC) $(CPPFLAGS)' scripts/deps --check $(if $(filter has-libc,$@),libc6-dev,$(ARENA_PACKAGES))

# Everything but the mains, for tests and benchmarks.
$(LIBRARY): $(call objects,$(filter-out %main.c,$(SOURCES)))
	@rm -f $@
	$(AR) rcs $@ $^

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(LOCAL_FLAGS) -MMD -MP -c $< -o $@

# Rewritten only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: export FLAGS = $(COMPILE) $(LDFLAGS)
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@[ "$$FLAGS" = "$$(cat $@ 2>/dev/null)" ] || printf '%s\n' "$$FLAGS" > $@

clean: ## remove build/
	rm -rf $(BUILD)

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' $(filter-out %.d,$(MAKEFILE_LIST))

include src/solve/solve.mk scripts/submit.mk bench/bench.mk tests/tests.mk tests/verify/verify.mk scripts/release.mk
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
