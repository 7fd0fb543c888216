"""The site: server-rendered pages and a JSON API on the same use cases as gRPC."""
