"""Starts a program confined, meters it and ends it. It knows nothing of UNO."""
