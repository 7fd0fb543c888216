"""Use cases for submissions, versions, entries and reviews."""
