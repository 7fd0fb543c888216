"""Rosters, hand-ins and grade sheets as files. Nothing here knows the database."""
