"""A tournament as files that anyone can check."""
