"""Check that the manual is short, that all its C and C++ is built somewhere, and that every link leads somewhere."""

import re
import sys
from collections import Counter
from urllib.parse import unquote, urlsplit

from pages import FENCE, MAIN, ROOT, SOURCES, blocks_of, files_in, manual, own_blocks, read, unindented

MOST_PAGES = 23
BYTE_LIMIT = 170_000
LINK = re.compile(r'\]\(([^)\s]+)[^)]*\)|^\[[^]]+\]: +(\S+)|<(?:a|img)\b[^>]*\b(?:href|src)="([^"]+)"', re.MULTILINE)


def anchors_of(text):
    """As GitHub names the headings."""
    seen = Counter()
    for heading in re.findall(r"^#+ +(.*)", FENCE.sub("", text), re.MULTILINE):
        words = re.sub(r"\]\([^)]*\)", "", heading).strip().lower()
        anchor = re.sub(r"[^\w -]", "", words).replace(" ", "-")
        yield f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor
        seen[anchor] += 1


def broken_links(path, text):
    prose = re.sub(r"`[^`\n]*`", "", FENCE.sub("", text))
    for link in map("".join, LINK.findall(prose)):
        address = urlsplit(link)
        if address.scheme:
            continue
        target = path.parent / unquote(address.path) if address.path else path
        has_anchor = address.fragment and target.suffix == ".md"
        if not target.exists() or (has_anchor and unquote(address.fragment) not in anchors_of(read(target))):
            yield link


def excesses(pages):
    if len(pages) > MOST_PAGES:
        yield f"the manual has {len(pages)} pages, and may have {MOST_PAGES}"
    size = sum(len(page.encode()) for page in pages)
    if size >= BYTE_LIMIT:
        yield f"the manual has {size} bytes, and must have under {BYTE_LIMIT}"


def problems():
    yield from excesses([read(path) for path in manual()])
    for block in own_blocks():
        if not MAIN.search(block.code):
            yield f"{block.place}: this is neither a whole program nor whole lines of a file in examples/"
    for path in files_in(ROOT, ".md"):
        for link in broken_links(path, read(path)):
            yield f"{path.relative_to(ROOT)}: the link to {link} leads nowhere"
    for path in [*files_in(ROOT / "include", SOURCES), *files_in(ROOT / "examples", SOURCES)]:
        for page in re.findall(r"docs/[\w-]+\.md", read(path)):
            if not (ROOT / page).exists():
                yield f"{path.relative_to(ROOT)}: it names {page}, which does not exist"


def check_the_checks():
    assert not list(excesses(["a" * (BYTE_LIMIT - 1), *[""] * (MOST_PAGES - 1)]))
    assert len(list(excesses(["é" * (BYTE_LIMIT // 2), *[""] * MOST_PAGES]))) == 2
    links = "[a](LICENSE) ![b](no.png) [c](#no-such-heading) [d](README.md#isohull) `[e](code)`"
    assert list(broken_links(ROOT / "README.md", links)) == ["no.png", "#no-such-heading"]
    assert list(anchors_of("# A, `b`\n```sh\n# c\n```\n## A b\n")) == ["a-b", "a-b-1"]
    [block] = blocks_of("page", "```sh\na\n```\n- ```no```\n  ```c++\n  b;\n  ```\n```text\nc\n```\n")
    assert (block.line, block.language, block.output) == (6, "cpp", "c\n")
    assert unindented(block.code) in unindented("a;\nb;\n")
    assert unindented(block.code) not in unindented("a + b;\n")


if __name__ == "__main__":
    check_the_checks()
    sys.exit("\n".join(problems()) or None)
