import ast
import re
import runpy
import sys
from importlib import metadata, resources
from pathlib import Path

import verglas as vg
from verglas import _native

HERE = Path(__file__).parent


def test_the_manual_runs():
    blocks = re.findall(r"```python\n(.*?)```", (HERE.parents[2] / "docs/python.md").read_text(), re.DOTALL)
    assert len(blocks) > 3
    exec("\n".join(block for block in blocks if "import torch" not in block), {})


def test_the_benchmark_runs(ctx, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["bench_msm.py", "--device", ctx.device, "--log-length", "6"])
    runpy.run_path(str(HERE.parent / "bench_msm.py"), run_name="__main__")
    assert capsys.readouterr().out.startswith("msm/bn254/g1/6")


def test_it_is_typed_and_the_stub_names_what_the_extension_has():
    package = resources.files("verglas")
    assert (package / "py.typed").is_file()
    stub = ast.parse((package / "_native.pyi").read_text())
    declared = {node.name for node in stub.body if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    assert declared - {"Lent"} == {name for name in dir(_native) if not name.startswith("_")}


def test_the_version_is_the_librarys():
    assert vg.__version__ == metadata.version("verglas")
