"""Plays one match: batching, clocks, verdicts and the replay."""
