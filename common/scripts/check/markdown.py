"""As much of Markdown as the checks need: fenced blocks, paragraphs and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

FENCE = re.compile(r"(?P<indent> *)(?P<marks>`{3,}|~{3,})(?P<info>[^`]*)")
CODE_SPAN = re.compile(r"(`+).+?(?<!`)\1(?!`)", re.DOTALL)
LINK = re.compile(
    r"\]\(\s*(?:<([^>]*)>|((?:[^\s()]|\([^\s()]*\))*))[^)]*\)"  # [text](target "title")
    r"|^ *\[[^\]^]+\]: +(\S+)"  # [label]: target
    r"|\b(?:href|src)=\"([^\"]*)\"",
    re.MULTILINE,
)


@dataclass
class Block:
    """A paragraph, or a fenced block without its fences."""

    line: int
    language: str | None  # What follows the opening fence; None for a paragraph.
    lines: list[str] = field(default_factory=list)

    def links(self) -> Iterator[tuple[int, str]]:
        """Yield the line and the target of each link."""
        if self.language is not None:
            return
        text = CODE_SPAN.sub(lambda span: "\n" * span[0].count("\n"), "\n".join(self.lines))
        for link in LINK.finditer(text):
            yield self.line + text.count("\n", 0, link.start()), "".join(link.groups(""))


def read_lines(path: Path) -> list[str]:
    return path.read_text(encoding="utf-8").splitlines()


def read_blocks(path: Path) -> list[Block]:
    blocks: list[Block] = []
    in_paragraph = False
    lines = enumerate(read_lines(path), start=1)
    for number, line in lines:
        if fence := FENCE.fullmatch(line):
            blocks.append(Block(number, fence["info"].strip()))
            for _, code in lines:
                if code.strip().startswith(fence["marks"]) and not code.strip(" `~"):
                    break
                blocks[-1].lines.append(code.removeprefix(fence["indent"]))
        elif line.strip():
            if not in_paragraph:
                blocks.append(Block(number, None))
            blocks[-1].lines.append(line)
        in_paragraph = not fence and bool(line.strip())
    return blocks
