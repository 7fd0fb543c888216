"""A bot's files: read from a file, folder or archive, checked, packed and built."""
