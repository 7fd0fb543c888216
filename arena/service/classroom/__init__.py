"""Use cases for rosters, hand-ins, grades and copies."""
