"""Runs `verglas groth16` as a user would, on the files that snarkjs made."""

from __future__ import annotations

import json
import shutil
import unittest
from pathlib import Path

from cli_test import DEVICES, run
from reference import BN254
from vectors import OnVectors

PROVE = "groth16 prove circuit.zkey witness.wtns"
VERIFY = "groth16 verify verification_key.json public.json proof.json"


def take(circuit: str) -> None:
    for file in Path("vectors/groth16", circuit).iterdir():
        shutil.copyfile(file, file.name)


def read(file: str) -> dict | list:
    return json.loads(Path(file).read_text())


class Groth16(OnVectors):
    def test_our_proofs_and_those_of_snarkjs(self) -> None:
        for circuit in ("bn128_multiplier", "bn128_poseidon", "bls12381_multiplier"):
            take(circuit)
            self.prints(VERIFY, "", "valid\n")
            theirs, inputs = read("proof.json"), read("public.json")
            for device in DEVICES:
                self.prints(f"{PROVE} proof.json public.json --device {device}", "", "")
                self.prints(VERIFY, "", "valid\n")
                ours = read("proof.json")
                self.assertEqual(read("public.json"), inputs)
                self.assertEqual((list(ours), ours["curve"]), (list(theirs), theirs["curve"]))
                self.assertNotEqual(ours["pi_a"], theirs["pi_a"])

    def test_many_witnesses_with_one_load(self) -> None:
        take("bn128_poseidon")
        status, output, errors = run(f"{PROVE} a.json a.in witness.wtns b.json b.in --timings")
        self.assertEqual((status, output), (0, ""))
        self.assertEqual((errors.count(" ms  load "), errors.count(" ms  read ")), (1, 2))
        self.assertNotEqual(read("a.json"), read("b.json"))
        for name in "ab":
            self.prints(f"groth16 verify verification_key.json {name}.in {name}.json", "", "valid\n")

    def test_a_witness_that_fails_the_circuit(self) -> None:
        take("bn128_poseidon")
        witness = bytearray(Path("witness.wtns").read_bytes())
        witness[-32] ^= 1
        Path("witness.wtns").write_bytes(witness)
        before = {file: file.read_bytes() for file in Path().glob("*") if file.is_file()}
        self.refuses(f"{PROVE} proof.json public.json", "", "witness.wtns: ")
        self.assertEqual({file: file.read_bytes() for file in Path().glob("*") if file.is_file()}, before)
        self.prints(f"{PROVE} proof.json public.json --no-verify", "", "")
        self.refuses(VERIFY, "", "proof.json: the proof is not valid")

    def test_files_that_do_not_belong_together(self) -> None:
        take("bn128_poseidon")
        Path("cut.zkey").write_bytes(Path("circuit.zkey").read_bytes()[:100_000])
        other = "groth16 prove circuit.zkey vectors/groth16/{}_multiplier/witness.wtns a b"
        self.refuses(other.format("bn128"), "", "it has 1003 values")
        self.refuses(other.format("bls12381"), "", "it is for bls12-381, not for bn254")
        self.refuses("groth16 prove cut.zkey witness.wtns a b", "", "cut.zkey")
        self.refuses("groth16 prove witness.wtns circuit.zkey a b", "", "witness.wtns")
        self.refuses(f"{PROVE} a", "", "must come in threes", status=2)
        self.refuses(f"{PROVE} a ./a", "", "named twice")
        self.refuses(f"{PROVE} a circuit.zkey", "", "named twice")
        self.refuses(f"{PROVE} a absent/b", "", "absent/b")
        self.assertFalse(Path("a").exists() or Path("b").exists())

    def test_only_a_valid_proof_is_accepted(self) -> None:
        take("bn128_poseidon")
        proof, inputs = read("proof.json"), [int(item) for item in read("public.json")]
        x, y, _ = proof["pi_a"]
        for file, contents, words in [
            ("public.json", [str(inputs[0] + 1)], "the proof is not valid"),
            ("public.json", [str(inputs[0] + BN254.r)], "is not below the modulus"),
            ("public.json", [], "public inputs"),
            ("public.json", [1.5], "public.json[0]: it must be a string"),
            ("proof.json", proof | {"pi_a": proof["pi_c"]}, "the proof is not valid"),
            ("proof.json", proof | {"pi_a": [y, x, "1"]}, "is not on the curve"),
            ("proof.json", proof | {"pi_a": [x, y, "2"]}, "pi_a: its z is not 1"),
            ("proof.json", proof | {"curve": "bls12381"}, "it is not the key's"),
            ("proof.json", proof | {"protocol": "plonk"}, "it is not groth16"),
            ("proof.json", {}, "it has no pi_a"),
        ]:
            take("bn128_poseidon")
            Path(file).write_text(json.dumps(contents))
            self.refuses(VERIFY, "", words)
        Path("proof.json").write_text("{")
        self.refuses(VERIFY, "", "proof.json is not JSON")

    def test_json_as_people_save_it(self) -> None:
        take("bn128_poseidon")
        for file in Path().glob("*.json"):
            file.write_bytes(("\ufeff" + file.read_text().replace("\n", "\r\n") + "\r\n").encode())
        self.prints(VERIFY, "", "valid\n")


if __name__ == "__main__":
    unittest.main()
