"""Commands for submissions, versions, entries and reviews."""
