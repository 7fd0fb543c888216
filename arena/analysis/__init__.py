"""What code and play show of bots: how alike two of them are."""
