"""Chooses the games to play: fixed ones first, and then variations on the costliest."""
