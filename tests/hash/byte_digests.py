"""Prints byte_digests.txt, which byte_hash_test.cpp reads. It needs the packages in requirements.txt."""

import hashlib
from collections.abc import Callable

from blake3 import blake3
from Crypto.Hash import keccak

HASHES: dict[str, Callable[[bytes], bytes]] = {
    "keccak256": lambda data: keccak.new(digest_bits=256, data=data).digest(),
    "keccak512": lambda data: keccak.new(digest_bits=512, data=data).digest(),
    "sha3-256": lambda data: hashlib.sha3_256(data).digest(),
    "sha3-512": lambda data: hashlib.sha3_512(data).digest(),
    "sha256": lambda data: hashlib.sha256(data).digest(),
    "blake2s": lambda data: hashlib.blake2s(data).digest(),
    "blake3": lambda data: blake3(data).digest(),
}

# The shortest and longest length, and the messages of each length. The middle ones end near BLAKE3's chunks.
GROUPS = [
    (0, 300, 19),
    (1023, 1025, 3),
    (2047, 2049, 3),
    (3072, 3073, 3),
    (4096, 4097, 3),
    (31744, 31745, 2),
    (3_000_001, 3_000_001, 1),
]


def main() -> None:
    size = max(last * count for _, last, count in GROUPS)
    stream = bytes((i * i * 0x9E3779B97F4A7C15 >> 40) & 0xFF for i in range(size))
    print("# From hashlib, blake3 and pycryptodome: python3 byte_digests.py > byte_digests.txt")
    print("# HASH FIRST LAST COUNT, then SHA-256 of the digests of COUNT messages of each length.")
    for name, digest in HASHES.items():
        for first, last, count in GROUPS:
            messages = (stream[i * n : (i + 1) * n] for n in range(first, last + 1) for i in range(count))
            print(name, first, last, count, hashlib.sha256(b"".join(map(digest, messages))).hexdigest())


if __name__ == "__main__":
    main()
