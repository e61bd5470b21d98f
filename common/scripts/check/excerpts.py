"""Usage: excerpts.py LESSON...

Each cpp block must be verbatim in the last source file linked in the paragraph before it.
"""

import sys
import textwrap
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

from markdown import Block, read_blocks, read_lines
from project import report

SKIP = "// ..."
# Any of these would let C++ slip past the check.
OTHER_SPELLINGS = {"", "c", "c++", "cc", "cpp", "cxx", "h", "hpp"}
DEEPEST_INDENT = 40


def find(piece: list[str], source: list[str], start: int) -> int | None:
    """Return where the piece ends, if it occurs in the source at or after start."""
    ends = range(start + len(piece), len(source) + 1)
    return next((end for end in ends if source[end - len(piece) : end] == piece), None)


def occurs(excerpt: list[str], source: list[str]) -> bool:
    position: int | None = 0
    for is_skip, piece in groupby(excerpt, key=lambda line: line.strip() == SKIP):
        if not is_skip and position is not None:
            position = find(list(piece), source, position)
    return position is not None


def is_verbatim(excerpt: list[str], source: list[str]) -> bool:
    """Allow for the excerpt's having been dedented as a whole."""
    return any(
        occurs([textwrap.indent(line, " " * width) for line in excerpt], source)
        for width in range(DEEPEST_INDENT + 1)
    )


def check_excerpt(lesson: Path, paragraph: Block, excerpt: Block) -> Iterator[str]:
    links = (target.partition("#")[0] for _, target in paragraph.links())
    sources = [link for link in links if link.endswith((".cpp", ".hpp", ".h"))]
    if not sources:
        yield (
            f"{lesson}:{excerpt.line}: link this excerpt's source file in the paragraph before it, "
            "or fence it as ```cpp sketch"
        )
    elif not (path := lesson.parent / sources[-1]).is_file():
        yield f"{lesson}:{excerpt.line}: this excerpt's file, {sources[-1]}, does not exist"
    elif not is_verbatim(excerpt.lines, source := read_lines(path)):
        lengths = range(1, len(excerpt.lines) + 1)
        stray = next(n for n in lengths if not is_verbatim(excerpt.lines[:n], source))
        yield (
            f"{lesson}:{excerpt.line + stray}: the excerpt departs from {sources[-1]} here: "
            f"{excerpt.lines[stray - 1].strip()}"
        )


def check_lesson(lesson: Path) -> Iterator[str]:
    if not lesson.is_file():
        return  # The "lessons" check says so.
    for before, block in pairwise([Block(0, None), *read_blocks(lesson)]):
        if block.language == "cpp":
            yield from check_excerpt(lesson, before, block)
        elif (
            block.language not in {None, "cpp sketch"}
            and (block.language or "").lower().partition(" ")[0] in OTHER_SPELLINGS
        ):
            yield f"{lesson}:{block.line}: fence this block as cpp, cpp sketch, sh or text"


if __name__ == "__main__":
    report(problem for lesson in sys.argv[1:] for problem in check_lesson(Path(lesson)))
