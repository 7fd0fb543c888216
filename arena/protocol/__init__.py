"""The wire format: generated stubs, and conversions to and from the engine."""
