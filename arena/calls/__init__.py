"""The Arena service as `proto/` declares it: its messages, its routes and a typed client."""
