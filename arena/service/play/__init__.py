"""Use cases for tournaments, challenges, matches and boards."""
