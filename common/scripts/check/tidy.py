"""Usage: make --dry-run ... | tidy.py [--expect-all]

Runs clang-tidy on each distinct C++ file once, with the flags that make would build it with.
Most files are the same in many chapters, so each of make's units is cut down to the files that no
unit before it had. With --expect-all, a file that is in no unit is a failure.
"""

import os
import re
import shlex
import subprocess
import sys
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from project import project_files, report

WRITE_UNIT = "common/scripts/write-unit.sh"
# Files that only a cross compiler can read.
NOT_FOR_CLANG = re.compile(r"windows|iocp")


@dataclass(frozen=True)
class Unit:
    path: Path
    command: tuple[str, ...]
    sources: tuple[str, ...]

    def write(self, files: Iterable[str | Path]) -> Path:
        subprocess.run([WRITE_UNIT, self.path, shlex.join(self.command), *files], check=True)
        return self.path

    def files(self) -> list[Path]:
        """Return the sources, and the headers of the project that they include."""
        command = [*self.command, "-iquote.", "-w", "-MM", str(self.write(self.sources))]
        rule = subprocess.check_output(command, text=True).replace("\\\n", "")
        files = (Path(os.path.normpath(name)) for name in rule.split()[2:])
        return [file for file in files if not file.is_absolute()]

    def tidy(self, files: list[Path]) -> str:
        """Return what clang-tidy objects to in these files."""
        only_these = "|".join(str(file) for file in files)
        command = ["clang-tidy-22", "--quiet", f"--header-filter=({only_these})$"]
        command += [str(self.write(files)), "--", *self.command[1:], "-iquote.", "-w"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
        if result.returncode == 0:
            return ""
        return result.stdout or result.stderr or f"clang-tidy died on {self.path}"


def read_units(dry_run: Iterable[str]) -> list[Unit]:
    """Return the units with the tests first: templates are best checked where they are used."""
    calls = (shlex.split(line) for line in dry_run if line.startswith(WRITE_UNIT))
    units = dict.fromkeys(
        Unit(Path(path), tuple(shlex.split(command)), tuple(sources))
        for _, path, command, *sources in calls
    )
    return sorted(units, key=lambda unit: unit.path.stem != "tests")


def check(units: list[Unit], *, expect_all: bool) -> Iterator[str]:
    seen: set[bytes] = set()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = []
        for unit, files in zip(units, pool.map(Unit.files, units), strict=True):
            if fresh := [file for file in files if file.read_bytes() not in seen]:
                seen.update(file.read_bytes() for file in fresh)
                runs.append(pool.submit(unit.tidy, fresh))
        yield from filter(None, (run.result() for run in runs))

    for file in project_files("*.cpp", "*.hpp", "*.h") if expect_all else []:
        if file.read_bytes() not in seen and not NOT_FOR_CLANG.search(str(file)):
            yield f"{file}: nothing builds this file, so clang-tidy has not seen it"


if __name__ == "__main__":
    report(check(read_units(sys.stdin), expect_all="--expect-all" in sys.argv))
