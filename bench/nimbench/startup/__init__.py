"""nimbench startup: where the time before OK goes, and whether it matters."""
