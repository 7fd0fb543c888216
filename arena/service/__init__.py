"""The use cases, in a room for each noun. Each is named after the call that it serves."""
