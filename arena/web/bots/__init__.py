"""Pages for submissions, versions, entries and reviews."""
