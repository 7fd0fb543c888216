"""What the arena and a template say to each other, on one connection for each copy."""

from typing import TypedDict

ALIVE, FORK, READY, GO = b"a", b"f", b"r", b"g"


class Order(TypedDict):
    argv: list[str]
    variables: dict[str, str]
    user: int
    scratch: dict[str, int]  # folders, with their sizes in bytes
    resources: dict[str, int]
    filter: str  # in hex
