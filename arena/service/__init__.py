"""The use cases, shared by every front door. Views are dicts shaped like gRPC's messages."""
