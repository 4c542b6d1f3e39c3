"""Runs `verglas hash` and `verglas merkle` as a user would, on every device."""

import hashlib
import random
import tempfile
import unittest
from pathlib import Path

from cli_test import DEVICES, Case, lines, run

GOLDILOCKS = 2**64 - 2**32 + 1


def sha256(data: bytes) -> bytes:
    return hashlib.sha256(data).digest()


class Hash(Case):
    def test_field_elements(self) -> None:
        # From circomlibjs and from Neptune.
        circom = "0x115cc0f5e7d690413df64c6b9662e9cf2a3617f2743245519e19607a4417189a\n"
        filecoin = "0x396508d75e76a56b739e0fd902efe161a6fba9339d05a69d2e203c369a02e7ff\n"
        for device in DEVICES:
            self.prints(f"hash --device {device} --hash poseidon-circom 1 0x2", "", circom)
            self.prints(f"hash --device {device} --hash Poseidon_Filecoin 0 1", "", filecoin)
        expected = sha256((5).to_bytes(4, "little") + (6).to_bytes(4, "little"))
        self.prints("hash --hash sha256 --field babybear 5 6", "", f"0x{expected.hex()}\n")

    def test_files(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "data")
            for data in (b"", b"\0\r\n", random.Random(1).randbytes(100_000)):
                file.write_bytes(data)
                for name in ("sha256", "sha3-512", "blake2s"):
                    digest = hashlib.new(name.replace("-", "_"), data).hexdigest()
                    self.prints(f"hash --hash {name} {file}", "", f"0x{digest}\n")
            self.refuses(f"hash --hash sha256 {folder}", "", "Is a directory")
        self.prints("hash --hash sha256 -", "abc", f"0x{sha256(b'abc').hex()}\n")

    def test_bad_input(self) -> None:
        self.refuses("hash 1", "", "--hash is required", status=2)
        self.refuses("hash --hash md5 -", "", "md5 not in {keccak256,", status=2)
        self.refuses("hash --hash sha256 1 2", "", "sha256 takes one file")
        self.refuses(f"hash --hash poseidon-plonky2 {GOLDILOCKS}", "", "is not below the modulus")
        self.refuses("hash --hash poseidon-circom --field babybear 1", "", "is over bn254, not babybear")
        self.refuses("hash --hash poseidon-filecoin 1 2 3", "", "3")


class Merkle(Case):
    def test_plonky2s_caps(self) -> None:
        answers = (Path(__file__).parent.parent / "merkle/known_answers.txt").read_text().splitlines()
        trees = [line.split() for line in answers if line.startswith("tree") and "-plonky2" in line]
        self.assertEqual(len(trees), 14)
        for _, name, _, cap_height, _, cap, _, height, width in trees:
            count, length = int(height), int(width)
            values = [(i + 1) * 0x9E3779B97F4A7C15 % 2**64 % GOLDILOCKS for i in range(count * length)]
            text = lines(*(values[i * length : (i + 1) * length] for i in range(count)))
            data = bytes.fromhex(cap[1:])
            if name == "keccak-plonky2":
                expected = "".join(f"0x{data[i : i + 25].hex()}\n" for i in range(0, len(data), 25))
            else:
                words = [int.from_bytes(data[i : i + 8], "little") for i in range(0, len(data), 8)]
                expected = lines(*(words[i : i + 4] for i in range(0, len(words), 4)))
            self.prints(
                f"merkle --device {DEVICES[-1]} --hash {name} --cap-height {cap_height} -", text, expected
            )

    def test_a_root_is_the_hash_of_its_children(self) -> None:
        self.prints("merkle --hash poseidon-circom -", "7\n", "0x7\n")
        for name, arity in (("poseidon-circom", 2), ("poseidon-circom", 5), ("poseidon-filecoin", 8)):
            expected = run(f"hash --hash {name} 1 2" + " 0" * (arity - 2))[1]
            self.prints(f"merkle --hash {name} --arity {arity} -", "1\n2\n", expected)
        leaves = [run(f"hash --hash poseidon-circom {row}")[1] for row in ("1 2 3", "4 5 6")]
        expected = run(f"hash --hash poseidon-circom {' '.join(leaves)}")[1]
        self.prints("merkle --hash poseidon-circom -", "1 2 3\r\n\r\n4,5,6", expected)

    def test_bytes_and_padding(self) -> None:
        a, b, c = (sha256(leaf) for leaf in (b"\x00\x01", b"\xab\xcd", b"\xff\x10"))
        for padding, filler in (("zero-digests", bytes(32)), ("zero-leaves", sha256(bytes(2)))):
            root = sha256(sha256(a + b) + sha256(c + filler))
            self.prints(
                f"merkle --hash sha256 --padding {padding} -", "0001\n0xABcd\nff10", f"0x{root.hex()}\n"
            )

    def test_bad_input(self) -> None:
        self.refuses("merkle --hash sha256 -", "# none\n", "standard input has no leaves")
        self.refuses("merkle --hash sha256 -", "00\nabc\n", "line 2: 'abc' is not bytes in hex")
        self.refuses("merkle --hash sha256 -", "00\n-1\n", "line 2: '-1' is not bytes in hex")
        self.refuses(
            "merkle --hash sha256 -", "00\n\n0011\n", "line 3: the leaf has 2 bytes, and the first 1"
        )
        self.refuses("merkle --hash poseidon-plonky2 -", "1 2\n3\n", "line 2: expected as many values")
        self.refuses("merkle --hash sha256 --arity 1 -", "00\n", "--arity", status=2)
        self.refuses("merkle --hash sha256 --cap-height -1 -", "00\n", "must not be negative")


if __name__ == "__main__":
    unittest.main()
