"""Usage: exports_test.py LIBRARY HEADERS. The library exports just what the C headers declare."""

import re
import subprocess
import sys
from pathlib import Path

library, headers = sys.argv[1:]
code = "".join(header.read_text() for header in Path(headers).glob("*.h"))
declared = set(re.findall(r"\b(verglas_\w+)\(", re.sub(r"/\*.*?\*/", "", code, flags=re.DOTALL)))
symbols = subprocess.check_output(["nm", "--dynamic", "--defined-only", "--just-symbols", library], text=True)
exported = {symbol.split("@")[0] for symbol in symbols.split()} - {"VERGLAS_0"}
assert len(declared) > 50, declared
assert exported == declared, f"undeclared: {exported - declared}; missing: {declared - exported}"
