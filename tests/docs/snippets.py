#!/usr/bin/env python3
"""Writes a test for each page, which runs its C++ in order. Usage: snippets.py OUTPUT PAGE...

A comment `<!-- given ... -->` declares what a snippet takes for granted. Each `const bool` must be true.
"""

import re
import sys
from pathlib import Path

SNIPPET = re.compile(r"^(?:```cpp|<!-- given)\n(.*?)^(?:```|-->)", re.DOTALL | re.MULTILINE)
GIVEN = """const vg::Context ctx = this->ctx();
vg::Buffer<Fr> f = vg::upload(ctx, vg::random_elements<Fr>(1024, 1));"""


def case_of(page: Path) -> str:
    text = page.read_text()
    lines, depth = [], 0
    for found in SNIPPET.finditer(text):
        if found[1].startswith("#pragma once"):
            continue  # A copy of one of the library's headers.
        first_line = text.count("\n", 0, found.start(1)) + 1
        lines += [
            "{",
            f'#line {first_line} "{page}"',
            re.sub(r"^#include.*", "", found[1], flags=re.MULTILINE),
        ]
        lines += [
            f"EXPECT_TRUE({name});" for name in re.findall(r"^const bool (\w+)", found[1], re.MULTILINE)
        ]
        depth += 1
    name = page.stem.replace("-", "_")
    return "\n".join([f"TEST_P(Page, {name}) {{", GIVEN, *lines, "}" * depth, "}\n"]) if depth else ""


if __name__ == "__main__":
    cases = [case_of(Path(page)) for page in sys.argv[2:]]
    Path(sys.argv[1]).write_text('#include "docs/page.hpp"\n' + "".join(cases))
