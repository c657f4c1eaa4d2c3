"""All that touches another process: the timer and its bots, the tools, and /proc."""
