"""What the Python checks share."""

import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import NoReturn


def project_files(*patterns: str) -> list[Path]:
    """Return the files that match git's patterns, committed or not, less the ignored ones."""
    command = ["common/scripts/check/list-files.sh", *patterns]
    return [Path(line) for line in subprocess.check_output(command, text=True).splitlines()]


def report(problems: Iterable[str]) -> NoReturn:
    """Print the problems, and fail if there are any."""
    status = 0
    for problem in problems:
        print(problem, flush=True)
        status = 1
    sys.exit(status)
