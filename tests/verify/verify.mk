# The proofs. Each then shows that it can fail, on a planted fault.
TURNS   := tests/verify/turns.py
PLANTED := $(BUILD)/tests/verify/planted

.PHONY: verify verify-moves verify-turns

verify: ## prove the bot's move best in every position, and its turn constant
	@$(MAKE) verify-moves
	@$(MAKE) verify-turns

verify-moves:
	@scripts/deps $(ARENA_PACKAGES)
	@$(MAKE) -s $(JOBS) $(VERIFY)
	$(VERIFY)
	@echo 'A wrong rule must be caught:'
	$(VERIFY) 30 largest; [ $$? -eq 1 ]

verify-turns:
	@scripts/deps g++ python3 valgrind
	@$(MAKE) -s $(JOBS) $(BUILD)/submit/nim/main $(PLANTED)-loop $(PLANTED)-calls
	$(TURNS) $(BUILD)/submit/nim/main
	@echo 'A loop of stones / 8 rounds must be caught:'
	! $(TURNS) $(PLANTED)-loop > $(PLANTED).log
	@grep '^a turn depends on the position' $(PLANTED).log
	@echo 'So must an allocation and a system call:'
	! $(TURNS) $(PLANTED)-calls > $(PLANTED).log
	@grep '^a turn allocates' $(PLANTED).log
	@grep '^a turn makes another system call' $(PLANTED).log

# The bot, with one statement more before it plays its move.
$(PLANTED)-loop: FAULT := for (int i = 0; i < position->stones / 8; i++) asm volatile("");
$(PLANTED)-calls: FAULT := void *volatile kept = malloc(1); free(kept); getppid();
$(PLANTED)-loop $(PLANTED)-calls: $(BUILD)/submit/nim/main.cpp tests/verify/verify.mk
	@mkdir -p $(@D)
	sed 's|position_play(position, move);|$(FAULT) &|' $< | \
	    $(JUDGE_CXX) -include unistd.h -include stdlib.h -x c++ - -o $@
