//! Plonky3 0.8's fields as elements, with no copy, and its DFT on Verglas.
//!
//! The fields are `BabyBear`, `KoalaBear`, `Goldilocks` and `Mersenne31`, and the extensions that the library
//! has.

use std::sync::{Arc, Mutex, PoisonError};

use p3_baby_bear::BabyBear;
use p3_dft::{Layout, TwoAdicSubgroupDft};
use p3_field::TwoAdicField;
use p3_field::extension::{BinomialExtensionField, Complex};
use p3_goldilocks::Goldilocks;
use p3_koala_bear::KoalaBear;
use p3_matrix::Matrix;
use p3_matrix::bitrev::{BitReversedMatrixView, BitReversibleMatrix};
use p3_matrix::dense::{RowMajorMatrix, RowMajorMatrixViewMut};
use p3_mersenne_31::{Mersenne31, QM31};

use crate::element::named_field;
use crate::view::filled;
use crate::{
    Array, ArrayMut, Context, Domain, Error, Form, LdeOptions, NttOptions, Order, PrimeField, Result, ViewMut,
};

named_field!(BabyBear, "babybear", u32);
named_field!(BinomialExtensionField<BabyBear, 4>, "babybear-ext4", [u32; 4], over BabyBear);
named_field!(KoalaBear, "koalabear", u32);
named_field!(BinomialExtensionField<KoalaBear, 4>, "koalabear-ext4", [u32; 4], over KoalaBear);
named_field!(Goldilocks, "goldilocks", u64);
named_field!(BinomialExtensionField<Goldilocks, 2>, "goldilocks-ext2", [u64; 2], over Goldilocks);
named_field!(Mersenne31, "mersenne31", u32);
named_field!(Complex<Mersenne31>, "mersenne31-ext2", [u32; 2], over Mersenne31);
named_field!(QM31, "mersenne31-ext4", [u32; 4], over Mersenne31);

/// Stands in for `Radix2DitParallel` in a prover's configuration, with the same results in the same order.
///
/// It builds a domain for the tallest matrix so far, which its clones share.
///
/// # Panics
/// Plonky3's trait has no errors, so its methods and `default` panic at a failure. The `try_` methods return
/// it.
#[derive(Clone, Debug)]
pub struct Dft<F> {
    ctx: Context,
    domain: Arc<Mutex<Option<Domain<F>>>>,
}

impl<F: PrimeField + TwoAdicField> Dft<F> {
    /// Works on that context.
    pub fn new(ctx: &Context) -> Self {
        Self { ctx: ctx.clone(), domain: Arc::default() }
    }

    /// Evaluates each column on a coset.
    pub fn try_coset_dft_batch(
        &self,
        mut matrix: RowMajorMatrix<F>,
        shift: F,
    ) -> Result<BitReversedMatrixView<RowMajorMatrix<F>>> {
        let options = NttOptions { order: Order::ToBitReversed, coset: Some(shift) };
        self.domain(matrix.height())?.ntt_in_place(
            &self.ctx,
            matrix.values.columns_mut(matrix.width),
            options,
        )?;
        Ok(matrix.bit_reverse_rows())
    }

    /// Interpolates each column from a coset.
    pub fn try_coset_idft_batch(&self, mut matrix: RowMajorMatrix<F>, shift: F) -> Result<RowMajorMatrix<F>> {
        let options = NttOptions { order: Order::Natural, coset: Some(shift) };
        let domain = self.domain(matrix.height())?;
        domain.inverse_ntt_in_place(&self.ctx, matrix.values.columns_mut(matrix.width), options)?;
        Ok(matrix)
    }

    /// Extends each column from the subgroup to a coset that is `2^added_bits` times as large.
    pub fn try_coset_lde_batch(
        &self,
        matrix: &RowMajorMatrix<F>,
        added_bits: usize,
        shift: F,
    ) -> Result<BitReversedMatrixView<RowMajorMatrix<F>>> {
        self.extend(matrix, Form::Evaluations, added_bits, shift)
    }

    fn extend(
        &self,
        matrix: &RowMajorMatrix<F>,
        input: Form,
        added_bits: usize,
        shift: F,
    ) -> Result<BitReversedMatrixView<RowMajorMatrix<F>>> {
        let width = matrix.width;
        let len = u32::try_from(added_bits)
            .ok()
            .and_then(|bits| matrix.values.len().checked_mul(1usize.checked_shl(bits)?))
            .ok_or_else(|| {
                Error::invalid(format!("{added_bits} added bits are more than can be addressed"))
            })?;
        let domain = self.domain(len / width.max(1))?;
        let options = LdeOptions { order: Order::ToBitReversed, coset: Some(shift), input };
        let extend = |room: ViewMut<'_, F>| {
            domain.lde(&self.ctx, matrix.values.columns(width), room.columns(width), options)
        };
        // SAFETY: an extension writes all of its output, and reads only what it has written there.
        let values = unsafe { filled(&self.ctx, len, extend) }?;
        Ok(RowMajorMatrix::new(values, width).bit_reverse_rows())
    }

    fn domain(&self, height: usize) -> Result<Domain<F>> {
        if !height.is_power_of_two() {
            return Err(Error::invalid(format!("the matrix has {height} rows, which is not a power of two")));
        }
        let mut kept = self.domain.lock().unwrap_or_else(PoisonError::into_inner);
        match &*kept {
            Some(domain) if domain.size() >= height => Ok(domain.clone()),
            _ => Ok(kept.insert(Domain::new(&self.ctx, height)?).clone()),
        }
    }
}

#[track_caller]
fn expect<T>(result: Result<T>) -> T {
    match result {
        Ok(value) => value,
        Err(error) => panic!("Verglas: {error}"),
    }
}

impl<F: PrimeField + TwoAdicField> Default for Dft<F> {
    /// Works on [`Context::best`].
    fn default() -> Self {
        Self::new(&expect(Context::best()))
    }
}

impl<F: PrimeField + TwoAdicField> TwoAdicSubgroupDft<F> for Dft<F> {
    type Evaluations = BitReversedMatrixView<RowMajorMatrix<F>>;

    fn dft_batch(&self, matrix: RowMajorMatrix<F>) -> Self::Evaluations {
        self.coset_dft_batch(matrix, F::ONE)
    }

    fn coset_dft_batch(&self, matrix: RowMajorMatrix<F>, shift: F) -> Self::Evaluations {
        expect(self.try_coset_dft_batch(matrix, shift))
    }

    fn idft_batch(&self, matrix: RowMajorMatrix<F>) -> RowMajorMatrix<F> {
        self.coset_idft_batch(matrix, F::ONE)
    }

    fn coset_idft_batch(&self, matrix: RowMajorMatrix<F>, shift: F) -> RowMajorMatrix<F> {
        expect(self.try_coset_idft_batch(matrix, shift))
    }

    fn coset_lde_batch(&self, matrix: RowMajorMatrix<F>, added_bits: usize, shift: F) -> Self::Evaluations {
        expect(self.try_coset_lde_batch(&matrix, added_bits, shift))
    }

    fn coset_lde_batch_with_transform<T>(
        &self,
        matrix: RowMajorMatrix<F>,
        added_bits: usize,
        shift: F,
        transform: T,
    ) -> Self::Evaluations
    where
        T: FnOnce(&mut RowMajorMatrixViewMut<'_, F>, Layout),
    {
        let mut coefficients = self.idft_batch(matrix);
        transform(&mut coefficients.as_view_mut(), Layout::Natural);
        expect(self.extend(&coefficients, Form::Coefficients, added_bits, shift))
    }
}
