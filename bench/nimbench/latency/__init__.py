"""nimbench latency: a bot's worst game, and the overhead of its turns."""
