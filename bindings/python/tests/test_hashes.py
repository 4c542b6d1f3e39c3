import hashlib
import math
from dataclasses import replace
from itertools import count

import pytest

import verglas as vg

from .oracle import Arithmetic, columns

BN254 = vg.Field("bn254")


def sha256(*parts):
    return hashlib.sha256(b"".join(parts)).digest()


@pytest.mark.parametrize("name", ["sha256", "sha3-256", "sha3-512", "blake2s"])
@pytest.mark.parametrize("length", [0, 1, 200])
def test_byte_hashes(ctx, name, length):
    messages = [bytes((i + k) % 256 for i in range(length)) for k in range(3)]
    expected = [hashlib.new(name.replace("-", "_"), message).digest() for message in messages]
    hasher = vg.Hasher(ctx, name)
    assert list(map(bytes, hasher.hash(messages))) == expected
    assert hasher.digest(messages[1]) == expected[1]
    assert name in vg.hash_presets()


@pytest.mark.parametrize(
    "name", ["keccak256", "keccak512", "sha3-256", "sha3-512", "sha256", "blake2s", "blake3"]
)
def test_algorithms_are_the_presets_of_their_names(ctx, name):
    assert vg.Hasher.byte_hash(ctx, name, prefix=b"a").digest(b"bc") == vg.Hasher(ctx, name).digest(b"abc")


@pytest.mark.parametrize("order", ["little", "big"])
def test_elements_are_hashed_as_their_values(ctx, field, order):
    f = Arithmetic.of(field)
    rows = [f.draw(3), f.draw(3, seed=2)]
    encoded = [
        b"".join(n.to_bytes(field.prime.itemsize, order) for v in row for n in f.numbers(v)) for row in rows
    ]
    hasher = vg.Hasher.byte_hash(ctx, "sha256", field.prime, encoding=order, digest_size=20)
    digests = hasher.hash(vg.array(ctx, field, rows), vg.array(ctx, field, columns(rows)).T)
    assert list(map(bytes, digests)) == [sha256(row, row)[:20] for row in encoded]


def test_circom(ctx):
    hasher = vg.Hasher(ctx, "poseidon-circom", BN254, inputs=2)
    expected = 7853200120776062878684798364095072458815029376092732009249414926327459813530
    assert hasher.digest([1, 2]) == hasher.compress([1, 2]).tolist() == [expected]
    shape = vg.PoseidonShape(3, 5, 8, 57)
    own = vg.Permutation.poseidon(ctx, BN254, shape, *vg.grain_poseidon(BN254, shape))
    assert own([0, 1, 2])[0] == hasher.permutation()([0, 1, 2])[0] == expected
    assert vg.Hasher.sponge(own, 2, rate_offset=1, padding="exact").digest([1, 2]) == [expected]


def shape_for(field):
    return vg.PoseidonShape(3, next(e for e in count(3) if math.gcd(e, field.modulus - 1) == 1), 4, 3)


def test_poseidon_and_its_sponge(ctx, prime):
    shape, f = shape_for(prime), Arithmetic.of(prime)
    constants, mds = vg.grain_poseidon(prime, shape)

    def permuted(state):
        for r in range(7):
            state = [x + c for x, c in zip(state, constants[3 * r : 3 * r + 3], strict=True)]
            state = [x**shape.exponent if i == 0 or r not in (2, 3, 4) else x for i, x in enumerate(state)]
            state = [f.dot(mds[3 * i : 3 * i + 3], state) for i in range(3)]
        return state

    permutation = vg.Permutation.poseidon(ctx, prime, shape, constants, mds)
    assert permutation([[1, 2, 3], [4, 5, 6]]).tolist() == [permuted([1, 2, 3]), permuted([4, 5, 6])]
    hasher = vg.Hasher.sponge(permutation, 2, digest_size=2, absorption="add", tag=9)
    first = permuted([1, 2, 9])
    digest = permuted([first[0] + 3, first[1] + 1, first[2]])[:2]
    assert hasher.digest([1, 2, 3]) == digest
    sponges = vg.Sponges(hasher, 2)
    sponges.absorb([[1], [1]])
    sponges.absorb([[2, 3], [2, 3]])
    assert sponges.squeeze(2).tolist() == [digest, digest]
    nonce = next(n for n in count() if permuted([1, n, 3])[2] % 16 == 0)
    assert permutation.grind([1, 2, 3], 4, zeros="trailing", nonce_index=1, response_index=2) == nonce


def test_poseidon2(ctx, prime):
    shape, diagonal = shape_for(prime), [1, 1, 2]
    constants = vg.grain_poseidon2(prime, shape)

    def mixed(state, factors):
        return [(d * x + sum(state)) % prime.modulus for d, x in zip(factors, state, strict=True)]

    state, next_constant = mixed([4, 5, 6], [1, 1, 1]), iter(constants)
    for full in [True] * 2 + [False] * 3 + [True] * 2:
        state = [
            (x + next(next_constant)) ** shape.exponent if full or i == 0 else x for i, x in enumerate(state)
        ]
        state = mixed(state, [1, 1, 1] if full else diagonal)
    assert vg.Permutation.poseidon2(ctx, prime, shape, constants, diagonal)([4, 5, 6]).tolist() == state


def test_optimised_poseidon(ctx):
    """With no partial rounds and identities for matrices, it is two layers of S-boxes between constants."""
    identity, shape = [1, 0, 0, 1], vg.PoseidonShape(2, 3, 2, 0)
    made = vg.Permutation.unchecked_poseidon_from_optimised(
        ctx, BN254, shape, [1, 2, 3, 4], identity, identity, []
    )
    assert made([5, 6]).tolist() == [(6**3 + 3) ** 3, (8**3 + 4) ** 3]


def test_proof_of_work(ctx):
    hasher = vg.Hasher(ctx, "sha256")
    assert hasher.grind(b"seed", 8) == next(
        n for n in count() if sha256(b"seed", n.to_bytes(8, "little"))[0] == 0
    )
    nonce = next(n for n in count() if sha256(b"seed", n.to_bytes(8, "big"))[-1] == 0)
    assert hasher.grind(b"seed", 8, nonce_order="big", digest_order="little") == nonce


def test_tree(ctx):
    leaves = [bytes([i] * 5) for i in range(8)]
    levels = [[sha256(b"\0", leaf) for leaf in leaves]]
    while len(levels[-1]) > 1:
        levels.append([sha256(b"\1", *pair) for pair in zip(levels[-1][::2], levels[-1][1::2], strict=True)])
    leaf, node = (vg.Hasher.byte_hash(ctx, "sha256", prefix=prefix) for prefix in (b"\0", b"\1"))
    tree = vg.MerkleTree(leaf, leaves, node_hasher=node)
    assert (tree.root(), tree.leaf_count, tree.path_length) == (levels[3][0], 8, 3)
    assert list(map(bytes, tree.level(1))) == levels[1]
    siblings = [levels[0][4], levels[1][3], levels[2][0]]
    assert tree.open([5], leaves) == [vg.Opening(5, [leaves[5]], siblings)]
    assert tree.open([5]) == [vg.Opening(5, [], siblings)]
    short = vg.MerkleTree(leaf, leaves, node_hasher=node, cap_height=1, kept_levels=1)
    assert short.cap() == levels[2]
    verifier = vg.MerkleVerifier(leaf, (8, 5), node_hasher=node, cap_height=1)
    assert verifier.verify(levels[2], short.open([5], leaves)[0])


def test_trees_over_every_field(ctx, field):
    f, prime = Arithmetic.of(field), field.prime
    shape = shape_for(prime)
    hasher = vg.Hasher.sponge(vg.Permutation.poseidon(ctx, prime, shape, *vg.grain_poseidon(prime, shape)), 2)
    tall, short = vg.array(ctx, field, f.draw(8)).reshape(2, 4).T, [[7], [8]]
    tree = vg.MerkleTree(hasher, tall, short)
    cap, verifier, (opening,) = tree.cap(), tree.verifier(), tree.open([3], tall, short)
    assert opening.rows == [[n for value in tall[3] for n in f.numbers(value)], [8]]
    assert opening.siblings[0] == hasher.digest(tall[2])
    assert verifier.verify(cap, opening)
    assert vg.MerkleVerifier(hasher, (4, 2 * field.degree), (2, 1)).verify(cap, opening)
    for wrong in (
        replace(opening, index=2),
        replace(opening, index=-1),
        replace(opening, rows=[opening.rows[0], [9]]),
        replace(opening, rows=[opening.rows[0], [8 + prime.modulus]]),
        replace(opening, siblings=[opening.siblings[0] + opening.siblings[1]]),
        replace(opening, siblings=opening.siblings[1:]),
    ):
        assert not verifier.verify(cap, wrong)
