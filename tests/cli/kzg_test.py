"""Runs `verglas kzg` as a user would. The answers are those of Ethereum's reference tests."""

import functools
import re
import tarfile
import unittest
from pathlib import Path

from cli_test import DEVICES
from reference import BLS12_381
from vectors import VECTORS, OnVectors

SETUP = "--setup vectors/kzg/trusted_setup.txt"


@functools.cache
def cases() -> dict[str, list[str]]:
    """The hex values of each case in the file's order, which is the inputs and then the outputs."""
    with tarfile.open(VECTORS / "kzg/reference_tests.tar.xz") as archive:
        return {
            Path(member.name).parent.name: re.findall(
                "0x[0-9a-f]*", archive.extractfile(member).read().decode()
            )
            for member in archive
            if member.isfile() and re.search(r"/compute_\w+_case_valid_\w*[23](_3)?/", member.name)
        }


def blob_case(number: int) -> tuple[str, str]:
    """Writes the file blobNUMBER, and returns its commitment and its proof."""
    blob, commitment, proof = cases()[f"compute_blob_kzg_proof_case_valid_blob_{number}"]
    Path(f"blob{number}").write_bytes(bytes.fromhex(blob[2:]))
    return commitment, proof


class Kzg(OnVectors):
    def test_commit_prove_and_verify(self) -> None:
        (first, first_proof), (second, second_proof) = blob_case(2), blob_case(3)
        for device in DEVICES:
            options = f"--device {device} {SETUP}"
            self.prints(f"kzg commit {options} blob2 blob3", "", f"{first}\n{second}\n")
            self.prints(f"kzg prove {options} blob2 blob3", "", f"{first_proof}\n{second_proof}\n")
            claim = f"kzg verify {options} blob2 {first} {first_proof} blob3 {second}"
            self.prints(f"{claim} {second_proof.upper()}", "", "valid\n")
            self.refuses(f"{claim} {first_proof}", "", "blob3: the proof is not valid")

    def test_an_opening(self) -> None:
        blob, z, proof, y = cases()["compute_kzg_proof_case_valid_blob_2_3"]
        self.prints(f"kzg prove {SETUP} --at {int(z, 16)} -", blob, f"{proof} {y}\n")

    def test_cells(self) -> None:
        blob, *answers = cases()["compute_cells_and_kzg_proofs_case_valid_2"]
        expected = "".join(f"{answers[i]} {answers[128 + i]}\n" for i in range(128))
        self.prints(f"kzg cells {SETUP} -", blob, expected)

    def test_hex_as_people_save_it(self) -> None:
        commitment, _ = blob_case(2)
        digits = Path("blob2").read_bytes().hex()
        rows = [digits[i : i + 64] for i in range(0, len(digits), 64)]
        texts = [
            f"0x{digits}\n",
            f"\ufeff0X{digits.upper()}\r\n\r\n",
            f'"0x{digits}"',
            "\r\n".join(rows),
            "".join(f"0x{row},\n" for row in rows),
        ]
        for i, text in enumerate(texts):
            Path(f"text{i}").write_bytes(text.encode())
        files = " ".join(f"text{i}" for i in range(len(texts)))
        self.prints(f"kzg commit {SETUP} {files}", "", f"{commitment}\n" * len(texts))

    def test_bad_input(self) -> None:
        commitment, proof = blob_case(2)
        commit = f"kzg commit {SETUP} blob2"
        self.refuses("kzg commit blob2", "", "--setup is required", status=2)
        self.refuses(f"kzg verify {SETUP} blob2 {commitment}", "", "must come in threes", status=2)
        self.refuses("kzg commit --setup absent blob2", "", "absent")
        self.refuses("kzg commit --setup blob2 blob2", "", "blob2")
        self.refuses(f"{commit} absent", "", "absent")
        self.refuses(f"{commit} -", "00" * 100, "it has 200 bytes")
        self.refuses(f"{commit} -", "00" * 131071, "its hex is of 131071 bytes")
        self.refuses(f"{commit} -", "0g" * 131072, "is not bytes in hex")
        self.refuses(f"{commit} -", f"{0:064x}" * 4095 + f"{BLS12_381.r:064x}", "element 4095 is not below")
        self.refuses(f"kzg prove {SETUP} --at {BLS12_381.r} blob2", "", "--at")
        self.refuses(f"kzg verify {SETUP} blob2 0x00 {proof}", "", "the commitment to blob2 has 1 bytes")
        self.refuses(f"kzg verify {SETUP} blob2 {commitment} {'00' * 48}", "", "proof")


if __name__ == "__main__":
    unittest.main()
