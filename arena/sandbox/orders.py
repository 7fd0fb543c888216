"""What the arena and a template say to each other, on one connection for each copy."""

from typing import TypedDict

ALIVE, FORK, READY, GO = b"a", b"f", b"r", b"g"


class File(TypedDict):
    name: str
    mode: int
    is_folder: bool
    content: bytes


class Order(TypedDict):
    home: str
    files: list[File]
    argv: list[str]
    variables: dict[str, str]
    user: int
    scratch: dict[str, int]  # folders, with their sizes in bytes
    resources: dict[str, int]
    filter: bytes
