"""Usage: lessons.py LESSON...

A lesson starts with its title, and ends with exactly the files that its chapter changes.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

from project import project_files, report

FILE_LIST = re.compile(
    r"<details>\s*<summary>Files changed</summary>((?:(?!</details>).)*)</details>\s*\Z", re.DOTALL
)
ENTRY = re.compile(r"^- \[?`([^`]+)`(?:\]\(([^)]*)\))?", re.MULTILINE)


def carried_files(chapter: Path) -> dict[str, bytes]:
    """Return the contents of the files that pass from one chapter to the next."""
    files = project_files(f"{chapter}/aio", f"{chapter}/examples/echo_server.cpp")
    return {file.relative_to(chapter).as_posix(): file.read_bytes() for file in files}


def check_file_list(chapter: Path, entries: list[tuple[str, str]]) -> Iterator[str]:
    earlier = [aio.parent for aio in chapter.parent.glob("*/aio") if aio.parent < chapter]
    old = carried_files(max(earlier)) if earlier else {}
    new = carried_files(chapter)
    changed = {name for name in old | new if old.get(name) != new.get(name)}
    listed = {name for name, _ in entries}

    for name in sorted(changed - listed):
        yield f"{name} differs from the previous chapter: list it, or make propagate the edit"
    for name in sorted(listed - changed):
        yield f"{name} is listed under Files changed, but is not part of this chapter's diff"
    for name, link in entries:
        if name in new and link != name:
            yield f"under Files changed, write [`{name}`]({name})"


def check_lesson(lesson: Path) -> Iterator[str]:
    if not lesson.is_file():
        yield "the lesson is missing"
        return
    text = lesson.read_text(encoding="utf-8")
    number = lesson.parent.name.partition("-")[0]
    if not re.match(rf"# {number} \S", text):
        yield f'line 1 must be "# {number} Title"'
    if file_list := FILE_LIST.search(text):
        yield from check_file_list(lesson.parent, ENTRY.findall(file_list[1]))
    else:
        yield "the lesson must end with <details><summary>Files changed</summary>...</details>"


if __name__ == "__main__":
    report(f"{path}: {problem}" for path in sys.argv[1:] for problem in check_lesson(Path(path)))
