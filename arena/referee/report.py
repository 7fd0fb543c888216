"""What building and trying a bot showed."""

from dataclasses import dataclass, field

from arena.replay.verdict import Verdict


@dataclass
class Report:
    increment: float
    memory_limit_mib: float
    sandboxed: bool
    verdict: Verdict = Verdict.OK
    problem: str = ""
    output: str = ""
    decisions: dict[str, int] = field(default_factory=dict)
    seconds_per_decision: float = 0.0
    start_seconds: float = 0.0
    peak_memory_mib: float = 0.0
