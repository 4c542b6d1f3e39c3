use p3_baby_bear::{BabyBear, default_babybear_poseidon2_16, default_babybear_poseidon2_24};
use p3_challenger::{
    CanObserve, DuplexChallenger, GrindingChallenger, HashChallenger, SerializingChallenger32,
};
use p3_commit::Mmcs;
use p3_field::{PrimeCharacteristicRing, PrimeField64};
use p3_goldilocks::{Goldilocks, default_goldilocks_poseidon2_8};
use p3_keccak::{Keccak256Hash, KeccakF};
use p3_koala_bear::{KoalaBear, default_koalabear_poseidon2_16};
use p3_matrix::dense::RowMajorMatrix;
use p3_merkle_tree::MerkleTreeMmcs;
use p3_mersenne_31::{Mersenne31, default_mersenne31_poseidon2_16};
use p3_symmetric::{
    CompressionFunctionFromHasher, MerkleCap, PaddingFreeSponge, SerializingHasher,
    TruncatedPermutation,
};

use crate::{Shape, WORK_BITS, element, opened, print_tree, print_work};

/// Each tree's cap height and matrices.
type Trees = &'static [(usize, &'static [Shape])];

const MIXED: Trees = &[
    (0, &[(5, 3), (19, 7), (1, 2), (19, 30), (10, 1)]),
    (1, &[(64, 35), (8, 9)]),
];
const EDGES: Trees = &[
    (0, &[(1, 1)]),
    (3, &[(2, 8)]),
    (0, &[(3, 9)]),
    (2, &[(11, 16)]),
    (0, &[(1025, 4)]),
    (
        0,
        &[
            (8, 1),
            (8, 2),
            (8, 3),
            (8, 4),
            (8, 5),
            (8, 6),
            (4, 7),
            (2, 8),
        ],
    ),
];
const QUATERNARY: Trees = &[
    (0, &[(8, 3)]),
    (1, &[(37, 5)]),
    (0, &[(64, 3), (16, 2), (4, 1)]),
];

fn elements<F: PrimeField64>(matrix: usize, count: usize) -> Vec<F> {
    (0..count)
        .map(|i| F::from_u64(element(matrix, i)))
        .collect()
}

fn plain<F: PrimeField64>(x: &F) -> Vec<u8> {
    x.as_canonical_u64().to_le_bytes()[..size_of::<F>()].to_vec()
}

fn print_trees<F, W, M, const DIGEST: usize>(
    name: &str,
    arity: usize,
    trees: Trees,
    bytes_of: impl Fn(&W) -> Vec<u8>,
    with_cap: impl Fn(usize) -> M,
) where
    F: PrimeField64,
    M: Mmcs<F, Commitment = MerkleCap<F, [W; DIGEST]>, Proof = Vec<[W; DIGEST]>>,
{
    let bytes = |digests: &[[W; DIGEST]]| {
        digests
            .iter()
            .flatten()
            .flat_map(&bytes_of)
            .collect::<Vec<_>>()
    };
    for &(cap_height, shapes) in trees {
        let matrix = |(m, &(height, width)): (usize, &Shape)| {
            RowMajorMatrix::new(elements(m, height * width), width)
        };
        let mmcs = with_cap(cap_height);
        let (cap, tree) = mmcs.commit(shapes.iter().enumerate().map(matrix).collect());
        let (_, path) = mmcs.open_batch(opened(shapes), &tree).unpack();
        print_tree(
            name,
            arity,
            cap_height,
            shapes,
            &bytes(cap.roots()),
            &bytes(&path),
        );
    }
}

/// A sponge over the first permutation, and a truncation of the second.
macro_rules! poseidon2_trees {
    ($name:expr, $trees:expr, $field:ty, $digest:expr, $leaf:expr => $width:expr, $rate:expr; $node:expr => $narrow:expr) => {
        print_trees::<$field, _, _, $digest>($name, 2, $trees, plain, |cap_height| {
            let hash = PaddingFreeSponge::<_, $width, $rate, $digest>::new($leaf);
            let compress = TruncatedPermutation::<_, 2, $digest, $narrow>::new($node);
            MerkleTreeMmcs::<$field, $field, _, _, 2, $digest>::new(hash, compress, cap_height)
        })
    };
}

fn keccak256_trees<const ARITY: usize>(trees: Trees) {
    print_trees::<BabyBear, u8, _, 32>(
        "keccak256",
        ARITY,
        trees,
        |byte| vec![*byte],
        |cap_height| {
            let compress = CompressionFunctionFromHasher::<_, ARITY, 32>::new(Keccak256Hash);
            MerkleTreeMmcs::<BabyBear, u8, _, _, ARITY, 32>::new(
                SerializingHasher::new(Keccak256Hash),
                compress,
                cap_height,
            )
        },
    );
}

pub fn print() {
    let (narrow, wide) = (default_babybear_poseidon2_16, default_babybear_poseidon2_24);
    let (koala, mersenne) = (
        default_koalabear_poseidon2_16,
        default_mersenne31_poseidon2_16,
    );
    let goldilocks = default_goldilocks_poseidon2_8;
    poseidon2_trees!("poseidon2-babybear", EDGES, BabyBear, 8, narrow() => 16, 8; narrow() => 16);
    poseidon2_trees!("poseidon2-babybear", MIXED, BabyBear, 8, narrow() => 16, 8; narrow() => 16);
    poseidon2_trees!("poseidon2-babybear-24", MIXED, BabyBear, 8, wide() => 24, 16; narrow() => 16);
    poseidon2_trees!("poseidon2-koalabear", MIXED, KoalaBear, 8, koala() => 16, 8; koala() => 16);
    poseidon2_trees!("poseidon2-mersenne31", MIXED, Mersenne31, 8, mersenne() => 16, 8; mersenne() => 16);
    poseidon2_trees!("poseidon2-goldilocks", MIXED, Goldilocks, 4, goldilocks() => 8, 4; goldilocks() => 8);
    keccak256_trees::<2>(MIXED);
    keccak256_trees::<4>(QUATERNARY);
    print_trees::<BabyBear, u64, _, 4>(
        "keccak-plonky3",
        2,
        MIXED,
        |word| word.to_le_bytes().to_vec(),
        |cap_height| {
            let sponge = PaddingFreeSponge::<_, 25, 17, 4>::new(KeccakF);
            let compress = CompressionFunctionFromHasher::<_, 2, 4>::new(sponge);
            MerkleTreeMmcs::<BabyBear, u64, _, _, 2, 4>::new(
                SerializingHasher::new(sponge),
                compress,
                cap_height,
            )
        },
    );

    for observed in [2, 7] {
        let transcript = elements::<BabyBear>(0, observed);
        print_work("poseidon2-babybear", observed, |nonce| {
            let mut challenger = DuplexChallenger::<BabyBear, _, 16, 8>::new(narrow());
            challenger.observe_slice(&transcript);
            challenger.check_witness(WORK_BITS, BabyBear::from_u64(nonce))
        });
        print_work("keccak256", observed, |nonce| {
            let bytes = HashChallenger::<u8, _, 32>::new(vec![], Keccak256Hash);
            let mut challenger = SerializingChallenger32::<BabyBear, _>::new(bytes);
            challenger.observe_slice(&transcript);
            challenger.check_witness(WORK_BITS, BabyBear::from_u64(nonce))
        });
    }
}
