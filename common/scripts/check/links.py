"""Every link within the project, in any Markdown file, must lead somewhere. So must its anchor."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from markdown import read_blocks, read_lines
from project import project_files, report


def anchors_of(page: Path) -> set[str]:
    """Return the anchors that GitHub gives a page."""
    anchors: set[str] = set()
    uses: Counter[str] = Counter()
    prose = (line for block in read_blocks(page) if block.language is None for line in block.lines)
    for line in prose:
        anchors.update(re.findall(r'<\w+ (?:id|name)="([^"]+)"', line))
        if heading := re.fullmatch(r"#{1,6} +(.*?)[ #]*", line):
            text = re.sub(r"\]\([^)]*\)", "", heading[1])
            slug = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
            anchors.add(f"{slug}-{uses[slug]}" if uses[slug] else slug)
            uses[slug] += 1
    return anchors


def has_anchor(target: Path, anchor: str) -> bool:
    if target.is_dir():
        target /= "README.md"
    if not target.is_file():
        return False
    if target.suffix == ".md":
        return anchor in anchors_of(target)
    lines = re.fullmatch(r"(?:L\d+-)?L(\d+)", anchor)
    return lines is not None and int(lines[1]) <= len(read_lines(target))


def check_page(page: Path, known: set[Path]) -> Iterator[str]:
    for line, link in (link for block in read_blocks(page) for link in block.links()):
        url = urlsplit(link)
        if url.scheme:
            continue  # The checks use no network.
        target = Path(os.path.normpath(page.parent / unquote(url.path))) if url.path else page
        if target not in known:
            yield f"{page}:{line}: {link} is not a relative link to a file of the project"
        elif url.fragment and not has_anchor(target, unquote(url.fragment)):
            yield f"{page}:{line}: {target} has no anchor #{url.fragment}"


def check_project() -> Iterator[str]:
    known = {path for file in project_files() for path in (file, *file.parents)}
    for page in project_files("*.md"):
        yield from check_page(page, known)


if __name__ == "__main__":
    report(check_project())
