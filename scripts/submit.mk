# The judges' files.
MINGW     := x86_64-w64-mingw32-g++-win32 x86_64-w64-mingw32-g++-posix
COMPILERS ?= g++ clang++ aarch64-linux-gnu-g++ $(MINGW)

.PHONY: submission refresh run portability

submission: $(SUBMISSIONS) ## write each judge's main.cpp, and print its path
	@printf '%s\n' $^

$(BUILD)/submit/nim/main.cpp: ENTRY := common/protocol.h bot/preface.h nim/strategy.h \
    nim/move_choice.h bot/ledger.h bot/main.c
$(SUBMISSIONS): $(SOURCES) $(HEADERS) scripts/bundle scripts/submit.mk src/solve/solve.mk
	@mkdir -p $(@D)
	@scripts/bundle src $(ENTRY) > $@

refresh: $(BUILD)/submit/nim/main.cpp ## write src/submit/main.cpp again, after a change to the bot
	cp $< src/submit/main.cpp

$(BUILD)/submit/%/main: $(BUILD)/submit/%/main.cpp
	$(JUDGE_CXX) $< -o $@

run: ## bundle the bot, play it as the judge would, and say what to upload; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) g++
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(BUILD)/submit/nim/main
	@scripts/show-submission $(BUILD)

portability: ## run each main.cpp as many compilers would build it; COMPILERS picks them
	@scripts/deps $(ARENA_PACKAGES) $(filter g++,$(COMPILERS)) \
	    $(if $(filter clang++,$(COMPILERS)),clang) \
	    $(if $(filter aarch64-linux-gnu-g++,$(COMPILERS)),g++-aarch64-linux-gnu qemu-user) \
	    $(patsubst x86_64-w64-mingw32-g++-%,g++-mingw-w64-x86-64-%,$(filter $(MINGW),$(COMPILERS)))
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(SUBMISSIONS)
	@scripts/portability $(BUILD) $(COMPILERS)
