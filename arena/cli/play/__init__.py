"""Commands for tournaments, challenges, matches and boards."""
