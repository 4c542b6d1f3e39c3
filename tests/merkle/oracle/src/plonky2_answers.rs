use plonky2::field::goldilocks_field::GoldilocksField as F;
use plonky2::field::types::{Field, PrimeField64};
use plonky2::hash::keccak::KeccakHash;
use plonky2::hash::merkle_tree::MerkleTree;
use plonky2::hash::poseidon::PoseidonHash;
use plonky2::iop::challenger::Challenger;
use plonky2::plonk::config::{GenericHashOut, Hasher};

use crate::{WORK_BITS, element, opened, print_tree, print_work};

fn elements(range: std::ops::Range<usize>) -> Vec<F> {
    range
        .map(|i| F::from_noncanonical_u64(element(0, i)))
        .collect()
}

fn answers<H: Hasher<F>>(name: &str) {
    // Widths on both sides of what stays unhashed, and of a block.
    let trees = [
        (1, 9, 0),
        (2, 3, 0),
        (4, 4, 1),
        (4, 5, 2),
        (8, 8, 0),
        (8, 17, 1),
        (512, 135, 2),
    ];
    for (height, width, cap_height) in trees {
        let leaves = (0..height)
            .map(|row| elements(row * width..(row + 1) * width))
            .collect();
        let tree = MerkleTree::<F, H>::new(leaves, cap_height);
        let shapes = [(height, width)];
        let bytes = |digests: &[H::Hash]| {
            digests
                .iter()
                .flat_map(|d| d.to_bytes())
                .collect::<Vec<_>>()
        };
        let path = tree.prove(opened(&shapes)).siblings;
        print_tree(
            name,
            2,
            cap_height,
            &shapes,
            &bytes(&tree.cap.0),
            &bytes(&path),
        );
    }
    for observed in [0, 3, 7] {
        print_work(name, observed, |nonce| {
            let mut challenger = Challenger::<F, H>::new();
            challenger.observe_elements(&elements(0..observed));
            challenger.observe_element(F::from_canonical_u64(nonce));
            challenger
                .get_challenge()
                .to_canonical_u64()
                .leading_zeros() as usize
                >= WORK_BITS
        });
    }
}

pub fn print() {
    answers::<PoseidonHash>("poseidon-plonky2");
    answers::<KeccakHash<25>>("keccak-plonky2");
}
