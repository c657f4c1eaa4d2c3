"""nimbench compare: whether a new bot is faster or slower than an old one, or only noise apart."""
