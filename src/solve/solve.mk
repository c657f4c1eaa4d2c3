# nimsolve, and the source of each of its two submissions.
$(BUILD)/nimsolve: $(call objects,$(filter-out %/judge_main.c,$(filter src/solve/%,$(SOURCES)))) $(CORE)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/submit/pebbles/main.cpp: ENTRY := solve/pebbles/judge_main.c
$(BUILD)/submit/coin-move/main.cpp: ENTRY := solve/coin_move/judge_main.c
