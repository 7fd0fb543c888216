"""Puts a real cluster through each failure many times.  python -m benchmarks.faults [RUNS]"""

import os
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from xml.etree import ElementTree

from benchmarks.harness import spread

_TEST = "tests/worker/test_faults.py::test_every_match_is_counted_exactly_once"


def main() -> None:
    runs, seconds = sys.argv[1] if sys.argv[1:] else "20", defaultdict[str, list[float]](list)
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder, "report.xml")
        command = [
            sys.executable,
            "-m",
            "pytest",
            "--quiet",
            "--tb=short",
            f"--junitxml={report}",
            _TEST,
        ]
        subprocess.run(
            [*command, "-o", "junit_duration_report=call"], env=os.environ | {"FAULT_RUNS": runs}
        )
        for case in ElementTree.parse(report).iter("testcase"):
            times = seconds[case.attrib["name"].partition("[")[2].partition("-")[0]]
            if len(case) == 0:  # a failure would be an element within it
                times.append(float(case.attrib["time"]))
    for trouble, times in seconds.items():
        print(f"{trouble}: held {len(times)} of {runs}; {spread(times or [0], '.1f')} s")


if __name__ == "__main__":
    main()
