"""Pages for tournaments, challenges, matches and boards."""
