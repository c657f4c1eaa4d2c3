# nimsolve, and the sources of its two submissions in the order that they are read.
$(BUILD)/nimsolve: $(call objects,$(filter-out %_main.c,$(wildcard src/solve/*.c))) $(CORE)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/submit/pebbles/main.cpp: ENTRY := solve/pebbles.h solve/pebbles_main.c
$(BUILD)/submit/coin-move/main.cpp: ENTRY := solve/coin_move.h solve/coin_move_main.c
