"""Ratings, intervals and the sequential test: pure functions of recorded results."""
