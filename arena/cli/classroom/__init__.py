"""Commands for rosters, hand-ins, grades and copies."""
