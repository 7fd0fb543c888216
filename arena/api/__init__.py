"""The Arena service over gRPC: its server and its client."""
