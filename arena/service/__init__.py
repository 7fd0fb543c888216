"""The use cases, shared by every front door. Views are dicts shaped like the protocol's messages."""
