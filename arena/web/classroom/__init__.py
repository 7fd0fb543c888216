"""Pages for rosters, hand-ins, grades and copies."""
