"""A replay's choices as the rows of a Parquet or JSON Lines file."""
