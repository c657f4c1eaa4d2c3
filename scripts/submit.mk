# The judges' files.
COMPILERS ?= g++ clang++ aarch64-linux-gnu-g++

.PHONY: submission run portability

submission: $(SUBMISSIONS) ## write each judge's main.cpp, and print its path
	@printf '%s\n' $^

$(BUILD)/submit/nim/main.cpp: ENTRY := common/protocol.h bot/main.c
$(SUBMISSIONS): $(SOURCES) $(HEADERS) scripts/bundle Makefile
	@mkdir -p $(@D)
	@scripts/bundle src $(ENTRY) > $@

$(BUILD)/submit/%/main: $(BUILD)/submit/%/main.cpp
	$(JUDGE_CXX) $< -o $@

run: ## bundle the bot, play it as the judge would, and say what to upload; installs what it lacks
	@scripts/deps $(ARENA_PACKAGES) g++
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(BUILD)/submit/nim/main
	@scripts/show-submission $(BUILD)

portability: ## run each main.cpp as many compilers would build it; COMPILERS picks them
	@scripts/deps $(ARENA_PACKAGES) $(filter g++,$(COMPILERS)) \
	    $(if $(filter clang++,$(COMPILERS)),clang) \
	    $(if $(filter aarch64-linux-gnu-g++,$(COMPILERS)),g++-aarch64-linux-gnu qemu-user)
	@$(MAKE) -s $(JOBS) $(BUILD)/nimarena $(SUBMISSIONS)
	@scripts/portability $(BUILD) $(COMPILERS)
