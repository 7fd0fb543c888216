"""Use cases for a contest's settings and log, and running the server."""
