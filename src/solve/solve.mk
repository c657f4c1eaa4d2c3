# nimsolve, and the sources of its two submissions in the order that they are read.
$(BUILD)/nimsolve: $(call objects,$(filter-out %/judge_main.c,$(filter src/solve/%,$(SOURCES)))) $(CORE)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/submit/pebbles/main.cpp: ENTRY := $(addprefix solve/pebbles/,pebbles.h judge_main.c)
$(BUILD)/submit/coin-move/main.cpp: ENTRY := $(addprefix solve/coin_move/,coin_move.h coin_move.c judge_main.c)
