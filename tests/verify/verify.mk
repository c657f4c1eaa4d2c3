# The proofs.
.PHONY: verify

verify: ## check the bot's move in every position against a solver
	@scripts/deps $(ARENA_PACKAGES)
	@$(MAKE) -s $(JOBS) $(VERIFY)
	$(VERIFY)
	@echo 'A wrong rule must be caught:'
	$(VERIFY) 30 largest; [ $$? -eq 1 ]
