//! Plonky3's Merkle commitment to one matrix, with its default Poseidon2.

use p3_baby_bear::{BabyBear, default_babybear_poseidon2_16};
use p3_commit::Mmcs;
use p3_field::{Field, PrimeField64};
use p3_goldilocks::{Goldilocks, default_goldilocks_poseidon2_8};
use p3_matrix::dense::RowMajorMatrixView;
use p3_merkle_tree::MerkleTreeMmcs;
use p3_symmetric::{MerkleCap, PaddingFreeSponge, TruncatedPermutation};

use crate::job::{Job, Limbs, Result, measure, timed};

const COLUMNS: usize = 64;

fn run<F, M, const DIGEST: usize>(job: &Job, mmcs: M) -> Result<()>
where
    F: PrimeField64 + Limbs,
    M: Mmcs<F, Commitment = MerkleCap<F, [F; DIGEST]>>,
{
    let input: Vec<F> = job.read("scalars", COLUMNS * job.size)?;
    let matrix = RowMajorMatrixView::new(&input, COLUMNS);
    let mut root = [F::ZERO; DIGEST];
    measure(|| timed(|| root = mmcs.commit_matrix(matrix).0.roots()[0]));
    job.write(&root.map(|value| F::from_u64(value.as_canonical_u64())))
}

pub fn babybear(job: &Job) -> Result<()> {
    type Packed = <BabyBear as Field>::Packing;
    let hash = PaddingFreeSponge::<_, 16, 8, 8>::new(default_babybear_poseidon2_16());
    let compress = TruncatedPermutation::<_, 2, 8, 16>::new(default_babybear_poseidon2_16());
    run(
        job,
        MerkleTreeMmcs::<Packed, Packed, _, _, 2, 8>::new(hash, compress, 0),
    )
}

pub fn goldilocks(job: &Job) -> Result<()> {
    type Packed = <Goldilocks as Field>::Packing;
    let hash = PaddingFreeSponge::<_, 8, 4, 4>::new(default_goldilocks_poseidon2_8());
    let compress = TruncatedPermutation::<_, 2, 4, 8>::new(default_goldilocks_poseidon2_8());
    run(
        job,
        MerkleTreeMmcs::<Packed, Packed, _, _, 2, 4>::new(hash, compress, 0),
    )
}
