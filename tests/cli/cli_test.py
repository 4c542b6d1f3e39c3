"""Runs the program that VERGLAS_COMMAND names as a user would, on every device that it lists."""

import itertools
import os
import random
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

from reference import BLS12_377, BLS12_381, BN254, BW6_761, CURVES, FIELDS

COMMAND = os.environ["VERGLAS_COMMAND"]
MSM = "msm --curve bn254 -"
NTT = "ntt --field bn254 -"


def run(arguments: str, text: str = "") -> tuple[int, str, str]:
    done = subprocess.run(
        [COMMAND, *arguments.split()], input=text.encode(), capture_output=True, check=False
    )
    return done.returncode, done.stdout.decode(), done.stderr.decode()


def lines(*rows: list[int]) -> str:
    return "".join(" ".join(map(hex, row)) + "\n" for row in rows)


def columns(*parts: list[int]) -> str:
    return lines(*map(list, zip(*parts)))


DEVICES = re.findall(r"^(cpu|cuda:\d+) ", run("devices")[1], re.MULTILINE)


class Case(unittest.TestCase):
    def prints(self, arguments: str, text: str, expected: str) -> None:
        self.assertEqual(run(arguments, text), (0, expected, ""), f"{arguments} on {text[:200]!r}")

    def refuses(self, arguments: str, text: str, words: str, status: int = 1) -> None:
        actual_status, output, errors = run(arguments, text)
        self.assertEqual((actual_status, output), (status, ""), errors)
        self.assertRegex(errors, f"^verglas: .*{re.escape(words)}")


class Command(Case):
    def test_help_and_version(self) -> None:
        for arguments, pattern in [
            ("--version", r"^verglas \d+\.\d+\.\d+"),
            ("--help", r"(?s)devices.*demo.*msm.*ntt"),
            ("msm --help", r"--curve.*bn254"),
            ("ntt --help", r"--root W"),
        ]:
            status, output, errors = run(arguments)
            self.assertEqual((status, errors), (0, ""))
            self.assertRegex(output, pattern)

    def test_the_manual_shows_what_it_prints(self) -> None:
        manual = (Path(__file__).parents[2] / "docs/command.md").read_text()
        shown = re.findall(r"^\$ (.*)\n((?:[^$`].*\n)*)", manual, re.MULTILINE)
        self.assertGreater(len(shown), 5)
        path = {"PATH": f"{Path(COMMAND).parent}:{os.environ['PATH']}"}
        for line, expected in shown:
            done = subprocess.run(
                line, shell=True, env=os.environ | path, capture_output=True, text=True, check=False
            )
            self.assertEqual(done.stdout + done.stderr, expected, line)

    def test_wrong_usage(self) -> None:
        self.refuses("", "", "subcommand is required", status=2)
        self.refuses("prove", "", "prove", status=2)
        self.refuses("msm -", "", "--curve is required", status=2)
        self.refuses("msm --curve bn254", "", "FILE is required", status=2)
        self.refuses("msm --curve jubjub -", "", "jubjub not in {bn254,bls12-381,", status=2)
        self.refuses(f"{MSM} --group g3", "", "g3 not in {g1,g2}", status=2)

    def test_selftest(self) -> None:
        for device in DEVICES:
            status, output, errors = run(f"selftest --device {device}")
            self.assertEqual((status, errors), (0, ""), output)
            self.assertRegex(
                output, rf"(?s)^Testing {device} .*\nGroth16 +3 of 3 right\n.*\nMSM +11 of 11 right\n"
            )

    def test_devices(self) -> None:
        listing = run("devices")[1]
        self.assertEqual(DEVICES[0], "cpu")
        self.assertEqual(listing.count("(default)"), 1)
        self.assertEqual("CUDA is unavailable" in listing, DEVICES == ["cpu"])
        if os.environ.get("VERGLAS_REQUIRE_GPU") == "1":
            self.assertIn("cuda:0", DEVICES)

    def test_device_goes_before_or_after_the_subcommand(self) -> None:
        self.prints(f"--device CPU {NTT}", "3", "0x3\n")
        self.refuses(f"--device cuda:999 {NTT}", "3", "CUDA is unavailable")
        self.refuses(f"{NTT} --device gpu", "3", "'gpu' is not cpu, cuda or cuda:N")

    def test_demo(self) -> None:
        for device in DEVICES:
            status, output, errors = run(f"demo --device {device}")
            self.assertEqual((status, errors), (0, ""))
            self.assertIn(f"Running on {device} ", output)
            checked = re.findall(r"^(\S+) +(MSM|product) .* ms  checked$", output, re.MULTILINE)
            sums = [(curve.name, "MSM") for curve in CURVES]
            self.assertEqual(
                checked, sums + [(field.name, "product") for field in FIELDS if field.longest(4) == 4]
            )
            self.assertRegex(output, r"Poseidon Merkle tree .* checked\n.* Keccak Merkle tree .* checked\n")

    def test_files(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "numbers.txt")
            self.refuses(f"ntt --field bn254 {file}", "", f"{file}: No such file")
            self.refuses(f"ntt --field bn254 {folder}", "", f"{folder}: Is a directory")
            file.write_text("5\n3\n")
            self.prints(f"ntt --field bn254 {file}", "", "0x8\n0x2\n")
            file.write_text("5\n3\n", encoding="utf-16")
            self.refuses(f"ntt --field bn254 {file}", "", "UTF-16; save it as UTF-8")

    def test_a_full_disk_is_an_error(self) -> None:
        with Path("/dev/full").open("wb") as full:
            done = subprocess.run([COMMAND, "devices"], stdout=full, stderr=subprocess.PIPE, check=False)
        self.assertEqual((done.returncode, done.stderr), (1, b"verglas: cannot write to standard output\n"))


class Msm(Case):
    def test_sums(self) -> None:
        draw = random.Random(1).randrange
        for curve, group in [(each, name) for each in CURVES for name in each.generators]:
            r = curve.r
            terms = [(s, draw(r)) for s in (0, 1, r - 1, r, r + 1, 2**384 - 1, 10**200, draw(r))]
            terms += [(5, 0), (7, 3), (7, 3), (9, 4), (9, -4)]
            text = lines(*([s, *curve.coordinates(k, group)] for s, k in terms))
            expected = lines(curve.coordinates(sum(s * k for s, k in terms), group))
            for device in DEVICES:
                self.prints(f"msm --curve {curve.name} --group {group} --device {device} -", text, expected)

    def test_infinity_is_all_zeros(self) -> None:
        self.prints(MSM, f"1 1 2\n1 1 {BN254.p - 2}\n", "0x0 0x0\n")
        self.prints("msm --curve BLS12_381 --group G2 -", "5 0 0 0 0", "0x0 0x0 0x0 0x0\n")

    def test_an_empty_file_gets_a_warning(self) -> None:
        self.assertEqual(run(MSM, "\n"), (0, "0x0 0x0\n", "verglas: warning: standard input has no terms\n"))

    def test_files_as_people_save_them(self) -> None:
        expected = lines(BN254.coordinates(13, "g1"))
        for text in [
            "10 1 2\n3 1 2",
            "10 1 2\r\n3 1 2\r\n",
            "10 1 2\r3 1 2\r",
            "\ufeff10 1 2\n3 1 2\n",
            "\n\n  10   1 2  \n \t\n,,\n3 1 2\n\n",
            "0XA\t0x01\t0x2\n003, 1, 2,\n",
            '"10";"1";"2"\n"3";"1";"2"\n',
            "# scalar x y\n0xa 1 2  # ten\n3 1 2\n",
        ]:
            self.prints(MSM, text, expected)

    def test_bad_lines(self) -> None:
        for line, words in [
            ("1 1 3", "the point is not on the curve"),
            ("0 0 1", "the point is not on the curve"),
            (f"1 {BN254.p + 1} 2", f"'{BN254.p + 1}' is not below the modulus"),
            ("1 1", "expected 'scalar x y', but found 2 values"),
            ("1,000 1 2", "expected 'scalar x y', but found 4 values"),
            ("-1 1 2", "'-1' is not an unsigned decimal or 0x hex number"),
            ("1.2E+30 1 2", "'1.2E+30' is not"),
            ("#N/A,1,2", "'#N/A' is not"),
            ("scalar x y", "'scalar' is not"),
        ]:
            self.refuses(MSM, f"1 1 2\r\n\r\n{line}\r\n", f"standard input, line 3: {words}")

    def test_points_outside_the_subgroup(self) -> None:
        words = "line 1: the point is not in the subgroup"
        self.refuses(f"msm --curve {BLS12_381.name} -", "1 0 2", words)
        # These have order 3 if x is zero, and order 2 if y is.
        self.refuses(f"msm --curve {BLS12_377.name} -", "1 0 1", words)
        self.refuses(f"msm --curve {BLS12_377.name} -", f"1 {BLS12_377.p - 1} 0", words)
        self.refuses(f"msm --curve {BW6_761.name} -", "1 1 0", words)
        self.refuses(f"msm --curve {BW6_761.name} --group g2 -", "1 0 2", words)

    def test_a_point_of_the_other_group_or_a_group_that_is_not_there(self) -> None:
        self.refuses("msm --curve bw6-761 -", lines([1, *BW6_761.coordinates(1, "g2")]), "not on the curve")
        self.refuses("msm --curve pallas --group g2 -", "", "--group: pallas has no g2")

    def test_the_first_bad_line_is_named(self) -> None:
        self.refuses(MSM, "1 1 2\n" * 20_000 + "1 1 3\n" + "x\n" * 100_000, "line 20001: the point")


class Ntt(Case):
    def test_transforms(self) -> None:
        draw = random.Random(2).randrange
        for field, wanted, coset, device in itertools.product(FIELDS, [1, 32], [1, 7], DEVICES):
            if device != "cpu" and (wanted, coset) != (32, 7):
                continue
            size = field.longest(wanted)
            for degree in (1, *field.extension_degrees):
                name = field.name if degree == 1 else f"{field.name}-ext{degree}"
                parts = [[field.p - 1] + [draw(field.p) for _ in range(size - 1)] for _ in range(degree)]
                coefficients = columns(*parts)
                values = columns(*(field.evaluations(part, field.root(size), coset) for part in parts))
                arguments = f"ntt --field {name} --coset {coset} --device {device} -"
                self.prints(arguments, coefficients, values)
                self.prints(f"{arguments} --inverse", values, coefficients)

    def test_roots(self) -> None:
        for field in FIELDS:
            size = field.longest(32)
            coefficients = list(range(size))
            roots = {preset.title(): field.root(size, preset) for preset in field.non_squares}
            other = pow(field.root(size), 11, field.p)
            for name, root in {**roots, str(other): other}.items():
                expected = columns(field.evaluations(coefficients, root))
                self.prints(
                    f"ntt --field {field.name} --root {name} --device cpu -", columns(coefficients), expected
                )

    def test_goldilocks_as_plonky3_and_plonky2_transform_it(self) -> None:
        for preset, second in [("standard", 18445622567621360637), ("plonky2", 18445613771394122749)]:
            output = run(f"ntt --field goldilocks --root {preset} -", columns(list(range(8))))[1]
            self.assertEqual(int(output.split()[1], 16), second)

    def test_extensions_as_people_save_them(self) -> None:
        self.prints("ntt --field Goldilocks_EXT2 -", "# c0,c1\r\n5,7\r\n\r\n3\t1\r\n", "0x8 0x8\n0x2 0x6\n")
        self.refuses(
            "ntt --field babybear-ext4 -", "1 2 3 4\n1\n", "line 2: expected 'c0 c1 c2 c3', but found 1"
        )
        self.refuses(
            "ntt --field goldilocks-ext2 -", "1 2\n" * 3, "has 3 elements, which is not a power of two"
        )

    def test_sizes_beyond_the_two_adicity(self) -> None:
        for name in ["grumpkin", "mersenne31"]:
            self.refuses(f"ntt --field {name} -", "1\n" * 4, f"beyond the two-adicity of {name}, which is 1")

    def test_bad_input(self) -> None:
        self.refuses(NTT, "", "has 0 numbers, which is not a power of two")
        self.refuses(NTT, "1\n2\n3\n", "has 3 numbers, which is not a power of two")
        self.refuses(NTT, "1\n1,234\n", "line 2: expected 'number', but found 2 values")
        self.refuses(NTT, f"1\n{BN254.r}\n", f"line 2: '{BN254.r}' is not below the modulus")

    def test_bad_options(self) -> None:
        self.refuses(f"{NTT} --root 1", "1\n2\n", "root: 0x1 does not have order 2")
        self.refuses(f"{NTT} --root gnark", "1\n2\n", "the presets are standard, snarkjs, halo2 and plonky2")
        self.refuses(f"{NTT} --coset 0", "1\n2\n", "the coset must not be zero")
        self.refuses(f"{NTT} --coset g", "1\n2\n", "--coset: 'g' is not")


if __name__ == "__main__":
    unittest.main()
