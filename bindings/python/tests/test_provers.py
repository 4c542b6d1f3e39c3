import json
import random
import subprocess
import sys
from pathlib import Path

import ckzg
import pytest

import verglas as vg
from verglas import ethereum, groth16, kzg

from .conftest import vector


def test_kzg_opens_and_verifies(ctx):
    setup = kzg.Setup.from_ptau(ctx, vector("groth16/ptau/bls12381_08.ptau"), 8)
    verifier, r = setup.verifier(), setup.field.modulus
    g, tau_g = setup.monomial().tolist()[:2]
    minus_g = (g[0], vg.Group("bls12-381-g1").coordinate_modulus - g[1])
    assert kzg.pairing_check(setup.field, [tau_g, minus_g], verifier.g2)
    assert not kzg.pairing_check(setup.field, [g, minus_g], verifier.g2)

    commitment = setup.commit([1, 2, 3])
    value, proof = setup.open([1, 2, 3], 10)
    assert value == 321
    assert verifier.verify(commitment, 10, 321, proof)
    assert not verifier.verify(commitment, 10, 322, proof)
    with pytest.raises(vg.InvalidArgumentError, match="modulus"):
        verifier.verify(commitment, 10, 321 + r, proof)

    other = kzg.Setup(ctx, setup.field, verifier.g2, monomial=setup.monomial(), keep="lagrange")
    assert (len(other.monomial()), len(other.lagrange()), other.domain_size) == (0, 8, 8)
    batch = vg.random(ctx, setup.field, (3, 8), seed=1)
    commitments = other.commit(batch, form="evaluations")
    values, proofs = setup.open(batch, [1, 5, 7], form="evaluations")
    assert values[0] == batch[0, 0]
    assert verifier.verify_batch(commitments, [1, 5, 7], values, proofs)
    folded = other.open_folded(batch, 5, 99, form="evaluations")
    assert verifier.verify_folded(commitments, 5, other.evaluate(batch, 5, form="evaluations"), 99, folded)


def test_random_blobs_agree_with_ckzg(ctx):
    path = vector("kzg/trusted_setup.txt")
    ours, theirs = ethereum.Setup(ctx, path), ckzg.load_trusted_setup(str(path), 0)
    draw, r = random.Random(1), vg.Field("bls12-381").modulus

    def elements(count):
        return b"".join(
            draw.choice([0, r - 1, draw.randrange(r), draw.randrange(r)]).to_bytes(32, "big")
            for _ in range(count)
        )

    blobs, zs = [elements(4096) for _ in range(3)], [elements(1) for _ in range(3)]
    commitments = [ckzg.blob_to_kzg_commitment(blob, theirs) for blob in blobs]
    proofs = [ckzg.compute_blob_kzg_proof(*pair, theirs) for pair in zip(blobs, commitments, strict=True)]
    openings, ys = zip(
        *(ckzg.compute_kzg_proof(*pair, theirs) for pair in zip(blobs, zs, strict=True)), strict=True
    )
    extended = [ckzg.compute_cells_and_kzg_proofs(blob, theirs) for blob in blobs]
    cells, cell_proofs = ([item for pair in extended for item in pair[side]] for side in (0, 1))
    join = b"".join
    assert ours.blob_to_kzg_commitment(vg.array(ctx, vg.BYTE, blobs)) == join(commitments)
    assert ours.compute_blob_kzg_proof(blobs, commitments) == join(proofs)
    assert ours.compute_kzg_proof(join(blobs), zs) == (join(openings), join(ys))
    assert ours.compute_cells(blobs) == join(cells)
    assert ours.compute_cells_and_kzg_proofs(blobs) == (join(cells), join(cell_proofs))
    indices = sorted(draw.sample(range(128), 70))
    known = [cells[128 * blob + i] for blob in range(3) for i in indices]
    assert ours.recover_cells_and_kzg_proofs(indices, known) == (join(cells), join(cell_proofs))

    assert ours.verify_kzg_proof(commitments[0], zs[0], ys[0], openings[0])
    assert ours.verify_blob_kzg_proof_batch(blobs, commitments, proofs)
    assert not ours.verify_blob_kzg_proof_batch(blobs, commitments, proofs[::-1])
    picks = [draw.randrange(384) for _ in range(20)]
    claims = [commitments[i // 128] for i in picks], [i % 128 for i in picks], [cells[i] for i in picks]
    assert ours.verify_cell_kzg_proof_batch(*claims, [cell_proofs[i] for i in picks])
    assert not ours.verify_cell_kzg_proof_batch(*claims, [cell_proofs[i - 1] for i in picks])
    with pytest.raises(vg.InvalidArgumentError, match="item 0 has 131071 bytes"):
        ours.blob_to_kzg_commitment([blobs[0][1:], blobs[1] + b"\0"])


@pytest.mark.parametrize("circuit", ["bn128_poseidon", "bls12381_multiplier"])
def test_groth16_speaks_snarkjs(ctx, circuit):
    folder = vector(f"groth16/{circuit}")
    key, theirs, public = (
        json.loads((folder / f"{n}.json").read_text()) for n in ("verification_key", "proof", "public")
    )
    prover, verifier = groth16.Prover(ctx, folder / "circuit.zkey"), groth16.Verifier(key)
    del key["vk_alphabeta_12"]
    assert prover.verification_key() == key
    ours, inputs = prover.prove(folder / "witness.wtns")
    assert (inputs, ours.keys()) == (public, theirs.keys())
    assert verifier.verify(public, ours)
    assert verifier.verify(public, theirs)
    assert not verifier.verify(public, {**ours, "pi_c": theirs["pi_c"]})
    with pytest.raises(vg.InvalidArgumentError, match="modulus"):
        verifier.verify([int(public[0]) + prover.field.modulus, *public[1:]], ours)
    with pytest.raises(vg.InvalidArgumentError, match="pi_a is missing"):
        verifier.verify(public, {})

    wrong = [1] * prover.signals
    with pytest.raises(vg.UnsatisfiedError):
        prover.prove(wrong)
    proof, inputs = prover.prove(wrong, verify=False)
    assert not verifier.verify(inputs, proof)
    with pytest.raises(vg.InvalidArgumentError, match=r"values|it is for"):
        prover.prove(vector("groth16/bn128_multiplier/witness.wtns").read_bytes())


def test_the_examples():
    def output(script, *files):
        command = [sys.executable, Path(__file__).parents[1] / "examples" / script, *map(vector, files)]
        return subprocess.check_output(command, text=True)

    assert output("blob.py", "kzg/trusted_setup.txt").endswith(" True\n")
    folder = "groth16/bn128_poseidon"
    proof, inputs = json.loads(output("groth16.py", f"{folder}/circuit.zkey", f"{folder}/witness.wtns"))
    key = json.loads(vector(f"{folder}/verification_key.json").read_text())
    assert groth16.Verifier(key).verify(inputs, proof)
