//! Results equal Plonky3's, and its stock prover runs on our DFT.

use p3_air::{Air, AirBuilder, BaseAir, WindowAccess};
use p3_baby_bear::{BabyBear, Poseidon2BabyBear, default_babybear_poseidon2_16};
use p3_challenger::DuplexChallenger;
use p3_commit::{ExtensionMmcs, Mmcs};
use p3_dft::{Radix2Dit, TwoAdicSubgroupDft};
use p3_field::extension::{BinomialExtensionField, Complex};
use p3_field::{ExtensionField, PrimeCharacteristicRing, TwoAdicField};
use p3_fri::{FriParameters, TwoAdicFriPcs};
use p3_goldilocks::Goldilocks;
use p3_koala_bear::KoalaBear;
use p3_matrix::Matrix;
use p3_matrix::dense::{RowMajorMatrix, RowMajorMatrixViewMut};
use p3_merkle_tree::MerkleTreeMmcs;
use p3_mersenne_31::{Mersenne31, QM31};
use p3_symmetric::{PaddingFreeSponge, TruncatedPermutation};
use p3_uni_stark::{StarkConfig, prove, verify};
use verglas::hash::{Hasher, Matrices};
use verglas::merkle::{MerkleOptions, MerkleTree};
use verglas::plonky3::Dft;
use verglas::*;

use crate::{device_tests, random, refused};

type Challenge = BinomialExtensionField<BabyBear, 4>;
type Poseidon2 = Poseidon2BabyBear<16>;
type Commitments = MerkleTreeMmcs<
    BabyBear,
    BabyBear,
    PaddingFreeSponge<Poseidon2, 16, 8, 8>,
    TruncatedPermutation<Poseidon2, 2, 8, 16>,
    2,
    8,
>;

device_tests! {
    babybear_dft: dft::<BabyBear>,
    koalabear_dft: dft::<KoalaBear>,
    goldilocks_dft: dft::<Goldilocks>,
    babybear_ext4: extension::<BabyBear, Challenge>,
    koalabear_ext4: extension::<KoalaBear, BinomialExtensionField<KoalaBear, 4>>,
    goldilocks_ext2: extension::<Goldilocks, BinomialExtensionField<Goldilocks, 2>>,
    mersenne31_ext2: extension::<Mersenne31, Complex<Mersenne31>>,
    mersenne31_ext4: extension::<Mersenne31, QM31>,
    a_tree_of_several_matrices: tree,
    a_stock_stark_verifies: stark,
}

fn dft<F: PrimeField + TwoAdicField>(ctx: &Context) -> Result<()> {
    assert_eq!(
        root_of_unity::<F>(1 << F::TWO_ADICITY, RootPreset::Standard)?,
        F::two_adic_generator(F::TWO_ADICITY)
    );
    let (ours, theirs) = (Dft::<F>::new(ctx), Radix2Dit::default());
    for (height, width) in [(1, 1), (64, 19), (2, 3)] {
        let matrix = RowMajorMatrix::new(random(ctx, height * width, 1)?, width);
        let (input, shift) = (|| matrix.clone(), F::from_u8(11));
        assert_eq!(ours.dft_batch(input()).to_row_major_matrix(), theirs.dft_batch(input()));
        assert_eq!(ours.coset_idft_batch(input(), shift), theirs.coset_idft_batch(input(), shift));
        for bits in [0, 2] {
            let expected = theirs.coset_lde_batch(input(), bits, shift);
            assert_eq!(ours.coset_lde_batch(input(), bits, shift).to_row_major_matrix(), expected);
        }
        let change = |coefficients: &mut RowMajorMatrixViewMut<'_, F>, _| coefficients.values[0] += F::ONE;
        assert_eq!(
            ours.coset_lde_batch_with_transform(input(), 1, shift, change).to_row_major_matrix(),
            theirs.coset_lde_batch_with_transform(input(), 1, shift, change)
        );
    }
    let three_rows = RowMajorMatrix::new_col(vec![F::ONE; 3]);
    refused(ours.try_coset_lde_batch(&three_rows, 64, F::ONE), "64 added bits");
    refused(ours.try_coset_idft_batch(three_rows, F::ONE), "3 rows");
    Ok(())
}

fn extension<F: PrimeField + Subfield<E> + p3_field::Field, E: Field<Prime = F> + ExtensionField<F>>(
    ctx: &Context,
) -> Result<()> {
    let (a, b): (Vec<E>, Vec<F>) = (random(ctx, 3, 1)?, random(ctx, 3, 2)?);
    let mut out = a.clone();
    vec::mul_assign(ctx, &mut out, repeat(&a[0]))?;
    vec::mul_assign(ctx, &mut out, &b)?;
    assert_eq!(out[2], a[2] * a[0] * b[2]);
    let p = Polynomial::from_coefficients(ctx, &b)?;
    let expected = (a[0] * b[2] + b[1]) * a[0] + b[0];
    assert_eq!((p.evaluate(a[0])?, p.embed::<E>()?.evaluate(a[0])?), (expected, expected));
    Ok(())
}

fn commitments(cap_height: usize) -> Commitments {
    let permutation = default_babybear_poseidon2_16();
    Commitments::new(
        PaddingFreeSponge::new(permutation.clone()),
        TruncatedPermutation::new(permutation),
        cap_height,
    )
}

fn tree(ctx: &Context) -> Result<()> {
    let (tall, short): (Vec<BabyBear>, Vec<Challenge>) = (random(ctx, 16 * 5, 1)?, random(ctx, 4 * 3, 2)?);
    let hasher = Hasher::<BabyBear>::new(ctx, "poseidon2-babybear")?;
    let leaves = Matrices::new().with(tall.rows(16)).with(short.rows(4));
    let ours = MerkleTree::new(ctx, &hasher, &leaves, MerkleOptions { cap_height: 1, ..Default::default() })?;

    let theirs = commitments(1);
    let flattened = RowMajorMatrix::new(short.clone(), 3).flatten_to_base();
    let (cap, data) = theirs.commit(vec![RowMajorMatrix::new(tall.clone(), 5), flattened]);
    assert_eq!(ours.cap(ctx)?, cap.roots().concat());
    let (rows, siblings) = theirs.open_batch(13, &data).unpack();
    let opening = ours.open(ctx, &leaves, &[2, 13])?.remove(1);
    assert_eq!((opening.rows, opening.siblings), (rows, siblings.concat()));
    Ok(())
}

/// Each row is two neighbouring Fibonacci numbers, and the last of them is public.
struct Fibonacci;

impl<F> BaseAir<F> for Fibonacci {
    fn width(&self) -> usize {
        2
    }

    fn num_public_values(&self) -> usize {
        1
    }
}

impl<Builder: AirBuilder> Air<Builder> for Fibonacci {
    fn eval(&self, builder: &mut Builder) {
        let (window, last) = (builder.main(), builder.public_values()[0]);
        let (row, next) = (window.current_slice(), window.next_slice());
        builder.when_first_row().assert_zero(row[0]);
        builder.when_first_row().assert_one(row[1]);
        builder.when_transition().assert_eq(next[0], row[1]);
        builder.when_transition().assert_eq(next[1], row[0] + row[1]);
        builder.when_last_row().assert_eq(row[1], last);
    }
}

fn stark(ctx: &Context) -> Result<()> {
    let fri = FriParameters::new_testing(ExtensionMmcs::<_, Challenge, _>::new(commitments(0)), 0);
    let pcs = TwoAdicFriPcs::new(Dft::new(ctx), commitments(0), fri);
    let challenger = DuplexChallenger::<BabyBear, _, 16, 8>::new(default_babybear_poseidon2_16());
    let config = StarkConfig::<_, Challenge, _>::new(pcs, challenger);

    let rows = std::iter::successors(Some([BabyBear::ZERO, BabyBear::ONE]), |&[a, b]| Some([b, a + b]));
    let trace: Vec<_> = rows.take(64).flatten().collect();
    let last = trace[127];
    let proof = prove(&config, &Fibonacci, RowMajorMatrix::new(trace, 2), &[last]).unwrap();
    verify(&config, &Fibonacci, &proof, &[last]).unwrap();
    assert!(verify(&config, &Fibonacci, &proof, &[last + BabyBear::ONE]).is_err());
    Ok(())
}
