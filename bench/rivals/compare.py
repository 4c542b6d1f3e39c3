#!/usr/bin/env python3
"""Times Verglas beside its rivals on the same inputs, and checks that all agree."""

import argparse
import filecmp
import json
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import asdict, dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
BUILD = ROOT / "build-rivals"

MSMS = ("g1", "g2")
NTTS = ("ntt", "natural")
COLUMNS = {"lde": 64, "merkle": 64}  # of the works on a matrix
ISAS = {"portable": "portable", "adx": "ADX", "ifma": "IFMA"}


@dataclass(frozen=True)
class Suite:
    """Cases that share their rivals, and so a table."""

    device: str
    curves: tuple[str, ...]  # or fields
    log_sizes: dict[str, tuple[int, ...]]  # by work


CURVES = ("bn254", "bls12-381")
SUITES = {
    "cpu": Suite("cpu", CURVES, {"g1": (12, 16, 20), "g2": (16,), "ntt": (16, 22), "natural": (16, 22)}),
    "small-fields": Suite("cpu", ("babybear", "goldilocks"), {"lde": (18,), "merkle": (18,)}),
    "cuda": Suite("cuda", CURVES, {"g1": (16, 20, 22), "g2": (20,), "ntt": (20, 24)}),
}


@dataclass(frozen=True)
class Case:
    curve: str
    work: str
    log_size: int

    @property
    def job(self) -> str:
        return f"{self.work}-{self.log_size}"

    @property
    def log_scalars(self) -> int:
        """The input has at most 2 to this power of scalars."""
        return self.log_size + (COLUMNS.get(self.work, 1) - 1).bit_length()

    @property
    def name(self) -> str:
        if self.work in COLUMNS:
            return f"{self.work}/{self.curve}/{COLUMNS[self.work]}x{self.log_size}"
        if self.work in MSMS:
            return f"msm/{self.curve}/{self.work}/{self.log_size}"
        return f"ntt/{self.curve}/{self.log_size}" + ("/natural" if self.work == "natural" else "")


@dataclass(frozen=True)
class Contender:
    name: str
    command: tuple[str, ...]
    works: tuple[str, ...] = (*MSMS, *NTTS, *COLUMNS)
    environment: dict[str, str] = field(default_factory=dict)


@dataclass
class Results:
    """One suite's measurements."""

    hardware: str
    versions: dict[str, str]
    contenders: list[str]
    rivals: dict[str, list[str]]  # for each of our contenders, those that it is held against
    milliseconds: dict[str, dict[str, float]]  # by case, then by contender

    def speedup(self, case: str, ours: str) -> float:
        times = self.milliseconds[case]
        return min(times[rival] for rival in self.rivals[ours] if rival in times) / times[ours]


def execute(*command: str | Path, cwd: Path | None = None, **environment: str) -> None:
    subprocess.run(command, cwd=cwd, env=os.environ | environment, check=True)


def output_of(*command: str | Path, cwd: Path | None = None, **environment: str) -> str:
    env = os.environ | environment
    return subprocess.run(command, cwd=cwd, env=env, check=True, stdout=subprocess.PIPE, text=True).stdout


# Building


def build_with_cmake(source: Path, name: str, binaries: Path, *settings: str) -> None:
    execute("cmake", "-S", source, "-B", BUILD / name, "-DCMAKE_BUILD_TYPE=Release", *settings)
    execute("cmake", "--build", BUILD / name, "--target", f"{name}-runner")
    execute("cmake", "--install", BUILD / name, "--component", "rivals", "--strip", "--prefix", binaries)


def build_with_cargo(name: str, binaries: Path, **environment: str) -> None:
    # With a target named, build scripts go without the flags, and so run on a processor that lacks them.
    target = "x86_64-unknown-linux-gnu"
    options = ("--release", "--locked", "--package", f"{name}-runner", "--target-dir", BUILD / name)
    execute("cargo", "build", *options, "--target", target, cwd=HERE / "rust", **environment)
    shutil.copy(BUILD / name / target / f"release/{name}-runner", binaries)


def build(binaries: Path, suites: list[str], architectures: str, processor: str) -> None:
    binaries.mkdir(parents=True, exist_ok=True)
    rust, go = HERE / "rust", HERE / "gnark"
    cuda = "cuda" in suites
    if "cpu" in suites:
        build_with_cargo("rust", binaries)
        execute(
            "go", "build", "-trimpath", "-ldflags=-s", "-o", binaries, cwd=go, CGO_ENABLED="0", GOAMD64="v3"
        )
    if "small-fields" in suites:
        build_with_cargo("plonky3", binaries, RUSTFLAGS=f"-Ctarget-cpu={processor}")

    metadata = output_of("cargo", "metadata", "--format-version=1", "--locked", "--all-features", cwd=rust)
    crates = {crate["name"]: crate for crate in json.loads(metadata)["packages"]}
    gnark = json.loads(output_of("go", "list", "-m", "-json", "github.com/consensys/gnark-crypto", cwd=go))
    versions = {
        "arkworks": crates["ark-ec"]["version"],
        "blst": crates["blst"]["version"],
        "gnark-crypto": gnark["Version"].removeprefix("v"),
        "Plonky3": crates["p3-dft"]["version"],
        "sppark": crates["sppark"]["version"],
    }
    (binaries / "versions.json").write_text(json.dumps(versions))
    shutil.copy(__file__, binaries)

    targets = f"-DCMAKE_CUDA_ARCHITECTURES={architectures}"
    if cuda:
        sources = (
            f"-D{name.upper()}_MANIFEST={crates[name]['manifest_path']}" for name in ("sppark", "blst")
        )
        build_with_cmake(HERE / "sppark", "sppark", binaries, targets, *sources)
    back_end = f"-DVERGLAS_CUDA={'ON' if cuda else 'OFF'}"
    build_with_cmake(ROOT, "verglas", binaries, targets, back_end, "-DVERGLAS_TESTS=OFF")


# Running


def cpu_info(key: str) -> str:
    match = re.search(rf"^{key}\s*: (.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    return match[1] if match else ""


def has_ifma() -> bool:
    return "avx512ifma" in cpu_info("flags").split()


def hardware(device: str) -> str:
    if device == "cuda":
        return output_of("nvidia-smi", "--id=0", "--query-gpu=name", "--format=csv,noheader").strip()
    return f"{cpu_info('model name')}, {len(os.sched_getaffinity(0))} threads"


def contenders(suite: str, curve: str, isas: list[str]) -> tuple[list[Contender], list[Contender]]:
    """Our contenders, and the rivals."""
    verglas = ("verglas-runner", SUITES[suite].device)
    if suite == "small-fields":
        return [Contender("Verglas", verglas)], [Contender("Plonky3", ("plonky3-runner",))]
    if suite == "cuda":
        return [Contender("Verglas", verglas)], [Contender("sppark", (f"sppark-runner-{curve}",))]
    ours = [Contender(f"Verglas, {ISAS[isa]}", verglas, environment={"VERGLAS_CPU_ISA": isa}) for isa in isas]
    rivals = [Contender("arkworks", ("rust-runner", "arkworks"), (*MSMS, "natural"))]
    rivals.append(Contender("blst", ("rust-runner", "blst"), MSMS if curve == "bls12-381" else ()))
    # gnark-crypto's NTT is the only rival code that uses IFMA, so it is timed both ways. Go's runtime has no
    # switch for IFMA itself, but gnark-crypto's use of it also needs AVX-512 DQ.
    rivals.append(Contender("gnark-crypto", ("gnark-runner",), environment={"GODEBUG": "cpu.avx512dq=off"}))
    if "ifma" in isas:
        rivals.append(Contender("gnark-crypto, IFMA", ("gnark-runner",), NTTS))
    return ours, rivals


def generate_inputs(binaries: Path, cases: list[Case], folder: Path) -> None:
    log_sizes = {"scalars": max(case.log_scalars for case in cases)}
    for case in cases:
        if case.work in MSMS:
            log_sizes[case.work] = max(case.log_size, log_sizes.get(case.work, 0))
    jobs = (f"{name}-{log_size}" for name, log_size in log_sizes.items())
    execute(binaries / "verglas-runner", "generate", cases[0].curve, folder, folder, *jobs)


def race(binaries: Path, entrants: list[Contender], cases: list[Case]) -> dict[str, dict[str, float]]:
    """Median milliseconds for cases on one curve. Exits unless every result equals the first entrant's."""
    milliseconds: dict[str, dict[str, float]] = {case.name: {} for case in cases}
    with tempfile.TemporaryDirectory() as temporary:
        inputs = Path(temporary)
        generate_inputs(binaries, cases, inputs)
        for entrant in entrants:
            entered = [case for case in cases if case.work in entrant.works]
            if not entered:
                continue
            outputs = inputs / entrant.name
            outputs.mkdir()
            program, *mode = entrant.command
            arguments = (*mode, cases[0].curve, str(inputs), str(outputs), *(case.job for case in entered))
            lines = output_of(binaries / program, *arguments, cwd=None, **entrant.environment).splitlines()
            for case, line in zip(entered, lines, strict=True):
                if not filecmp.cmp(outputs / case.job, inputs / entrants[0].name / case.job, shallow=False):
                    sys.exit(f"{case.name}: the results of {entrant.name} and {entrants[0].name} differ")
                median = milliseconds[case.name][entrant.name] = statistics.median(json.loads(line))
                print(f"{case.name:28}{entrant.name:20}{median:10.3f} ms", file=sys.stderr)
    return milliseconds


def run(binaries: Path, suite: str, isas: list[str], pattern: str) -> Results | None:
    """None if no case matches the pattern."""
    milliseconds: dict[str, dict[str, float]] = {}
    for curve in SUITES[suite].curves:
        ours, rivals = contenders(suite, curve, isas)
        cases = [Case(curve, work, size) for work, sizes in SUITES[suite].log_sizes.items() for size in sizes]
        if cases := [case for case in cases if re.search(pattern, case.name)]:
            milliseconds |= race(binaries, ours + rivals, cases)
    if not milliseconds:
        return None
    names = [entrant.name for entrant in rivals + ours]
    versions = json.loads((binaries / "versions.json").read_text())
    return Results(
        hardware(SUITES[suite].device),
        {library: version for library, version in versions.items() if library in names},
        names,
        {us.name: [it.name for it in rivals if "IFMA" in us.name or "IFMA" not in it.name] for us in ours},
        milliseconds,
    )


# Reporting


def table(results: Results) -> str:
    def time(milliseconds: float | None) -> str:
        if milliseconds is None:
            return ""
        return f"{milliseconds:#.3g}" if milliseconds < 99.95 else f"{milliseconds:.0f}"

    rows = [["Case", *results.contenders, *(f"Best rival / {ours}" for ours in results.rivals)]]
    rows.append(["---"] + ["---:"] * (len(rows[0]) - 1))
    for case, times in results.milliseconds.items():
        speedups = (f"**{results.speedup(case, ours):.2f}**" for ours in results.rivals)
        rows.append([f"`{case}`", *(time(times.get(name)) for name in results.contenders), *speedups])
    versions = ", ".join(f"{library} {version}" for library, version in results.versions.items())
    lines = (f"| {' | '.join(row)} |\n" for row in rows)
    return f"Milliseconds on {results.hardware}, against {versions}:\n\n{''.join(lines)}"


def chart(suites: list[Results], path: Path) -> None:
    import matplotlib  # here, so that building and running need the standard library alone
    from matplotlib.figure import Figure

    heights = [len(results.milliseconds) + 3 for results in suites]
    figure = Figure(figsize=(8, 0.3 * sum(heights)), layout="constrained")
    panels = figure.subplots(len(suites), squeeze=False, height_ratios=heights)
    for (axes,), results in zip(panels, suites, strict=True):
        cases = list(results.milliseconds)
        thickness = 0.8 / len(results.rivals)
        for index, ours in enumerate(results.rivals):
            positions = [row - 0.4 + (index + 0.5) * thickness for row in range(len(cases))]
            bars = axes.barh(
                positions, [results.speedup(case, ours) for case in cases], thickness, label=ours
            )
            axes.bar_label(bars, fmt="%.2f", padding=3, fontsize=8)
        axes.axvline(1, color="black", linewidth=0.8)
        axes.set_yticks(range(len(cases)), cases)
        axes.set(title=results.hardware, xlabel="Best rival's time over ours", ylim=(len(cases) - 0.4, -0.6))
        axes.margins(x=0.1)
        axes.spines[["top", "right"]].set_visible(False)
        axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "verglas"}):
        figure.savefig(path, metadata={"Date": None})


def report(folder: Path) -> None:
    files = [path for suite in SUITES if (path := folder / f"{suite}.json").exists()]
    if not files:
        sys.exit(f"{folder} holds no results: use the run step first")
    suites = [Results(**json.loads(path.read_text())) for path in files]
    tables = "\n".join(table(results) for results in suites)
    print(tables, end="")
    (folder / "rivals.md").write_text(tables)
    chart(suites, folder / "rivals.svg")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    option = parser.add_argument
    option("step", nargs="?", choices=("all", "build", "run", "report"), default="all", help="what to do")
    option("--binaries", type=Path, default=BUILD / "bin", help="folder that build fills and run reads")
    option("--results", type=Path, default=BUILD / "results", help="folder for the JSON, table and chart")
    suites = [name for name, suite in SUITES.items() if suite.device == "cpu" or shutil.which("nvidia-smi")]
    option("--suites", nargs="+", choices=SUITES, default=suites, help="what to build or run")
    option("--target-cpu", default="native", help="what to compile Plonky3 for, such as sapphirerapids")
    option("--cuda-architectures", default="native", help="what to compile for, such as 90")
    isas = ["adx", "ifma"] if has_ifma() else ["adx"]
    option("--isas", nargs="+", choices=ISAS, default=isas, help="caps on Verglas in the suite cpu")
    option("--filter", default=".", help="regular expression for the names of the cases to run")
    arguments = parser.parse_args()
    if "ifma" in arguments.isas and not has_ifma():
        parser.error("this processor has no AVX-512 IFMA")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    binaries = arguments.binaries.resolve()
    if arguments.step in ("all", "build"):
        build(binaries, arguments.suites, arguments.cuda_architectures, arguments.target_cpu)
    if arguments.step in ("all", "run"):
        arguments.results.mkdir(parents=True, exist_ok=True)
        matched = False
        for suite in arguments.suites:
            if results := run(binaries, suite, list(dict.fromkeys(arguments.isas)), arguments.filter):
                (arguments.results / f"{suite}.json").write_text(json.dumps(asdict(results), indent=2))
                matched = True
        if not matched:
            sys.exit(f"no case matches {arguments.filter}")
    if arguments.step in ("all", "report"):
        report(arguments.results)


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(f"failed with status {error.returncode}: {shlex.join(map(str, error.cmd))}")
    except (OSError, re.error) as error:
        sys.exit(str(error))
