"""How a bot's part in a match ended."""

from enum import StrEnum


class Verdict(StrEnum):
    OK = "ok"
    TIMEOUT = "timeout"
    CRASH = "crash"
    ILLEGAL_MOVE = "illegal_move"
    PROTOCOL_ERROR = "protocol_error"
    MEMORY = "memory"
    FAILED_TO_START = "failed_to_start"
