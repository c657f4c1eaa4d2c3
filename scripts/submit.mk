# The judges' files.
MINGW     := x86_64-w64-mingw32-g++-win32 x86_64-w64-mingw32-g++-posix
COMPILERS ?= g++ clang++ aarch64-linux-gnu-g++ $(MINGW)

# The Nim bot has one upload, which people may edit by hand. $(BUILD)/submit/nim/main.cpp follows the
# sources instead, so that tests and benchmarks see a change at once.
UPLOAD := src/submit/main.cpp
BUNDLE := $(BUILD)/upload/bundle.cpp

.PHONY: submission compare-upload refresh run portability

submission: $(SUBMISSIONS) compare-upload ## bundle each judge's main.cpp from the sources, and print its path
	@printf '%s\n' $(SUBMISSIONS)

$(BUILD)/submit/nim/main.cpp $(BUNDLE): ENTRY := common/protocol.h bot/preface.h nim/strategy.h \
    nim/move_choice.h bot/ledger.h bot/main.c
$(SUBMISSIONS) $(BUNDLE): $(SOURCES) $(HEADERS) scripts/bundle scripts/upload scripts/submit.mk src/solve/solve.mk
	@mkdir -p $(@D)
	@scripts/bundle src $(ENTRY) > $@
	@scripts/upload stamp $@

$(BUILD)/submit/%/main: $(BUILD)/submit/%/main.cpp
	$(JUDGE_CXX) $< -o $@

# These two are made every time, since a file that was copied in may be dated before the last build.
$(BUNDLE) $(BUILD)/upload/main: FORCE

$(BUILD)/upload/main: $(UPLOAD)
	@mkdir -p $(@D)
	$(JUDGE_CXX) $(UPLOAD) -o $@

$(UPLOAD):
	@[ -e $@ ] || { echo "$@ is missing; 'make refresh' writes it" >&2; exit 1; }

compare-upload: $(BUNDLE) $(UPLOAD)
	@scripts/upload compare $(UPLOAD) $(BUNDLE) >&2

refresh: $(BUNDLE) ## write src/submit/main.cpp from the sources, unless that would lose a hand edit
	@scripts/upload refresh $(UPLOAD) $(BUNDLE)

# So that `make -j refresh run` refreshes first.
run compare-upload $(UPLOAD): | $(filter refresh,$(MAKECMDGOALS))

run: ## play src/submit/main.cpp as the judge would; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) g++
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(BUILD)/upload/main $(BUNDLE)
	@scripts/show-submission $(BUILD) $(UPLOAD) $(BUNDLE)

portability: ## run each main.cpp as many compilers would build it; COMPILERS picks them
	@scripts/deps $(ARENA_PACKAGES) $(filter g++,$(COMPILERS)) \
	    $(if $(filter clang++,$(COMPILERS)),clang) \
	    $(if $(filter aarch64-linux-gnu-g++,$(COMPILERS)),g++-aarch64-linux-gnu qemu-user) \
	    $(patsubst x86_64-w64-mingw32-g++-%,g++-mingw-w64-x86-64-%,$(filter $(MINGW),$(COMPILERS)))
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(SUBMISSIONS)
	@scripts/portability $(BUILD) $(COMPILERS)
