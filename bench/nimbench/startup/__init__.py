"""nimbench startup: whether a bot's start-up matters, where it goes, and what to change."""
