//! The low-degree extension that Plonky3's FRI commitment makes, by the fastest of its DFTs.

use p3_dft::{Radix2Bowers, Radix2DFTSmallBatch, Radix2Dit, Radix2DitParallel, TwoAdicSubgroupDft};
use p3_field::{PrimeField64, TwoAdicField};
use p3_matrix::Matrix;
use p3_matrix::bitrev::BitReversibleMatrix;
use p3_matrix::dense::RowMajorMatrix;

use crate::job::{Job, Limbs, Result, measure, timed};

const COLUMNS: usize = 64;
const LOG_BLOWUP: usize = 1;

/// One DFT, which keeps its twiddles between calls.
pub struct Extender<F> {
    name: &'static str,
    extend: Box<dyn Fn(Vec<F>) -> Vec<F>>,
}

pub fn extender<F: TwoAdicField, Dft: TwoAdicSubgroupDft<F> + 'static>() -> Extender<F> {
    let dft = Dft::default();
    let extend = move |values| {
        dft.coset_lde_batch(
            RowMajorMatrix::new(values, COLUMNS),
            LOG_BLOWUP,
            F::GENERATOR,
        )
        .bit_reverse_rows()
        .to_row_major_matrix()
        .values
    };
    let path = std::any::type_name::<Dft>().split('<').next();
    Extender {
        name: path.and_then(|path| path.rsplit(':').next()).unwrap_or(""),
        extend: Box::new(extend),
    }
}

/// `special` is a DFT that only this field has.
pub fn run<F>(job: &Job, special: Option<Extender<F>>) -> Result<()>
where
    F: TwoAdicField + PrimeField64 + Limbs,
{
    let input: Vec<F> = job.read("scalars", COLUMNS * job.size)?;
    // A DFT consumes its input and grows it. Refilling the last result spares it the page faults.
    let mut values = Vec::new();
    let mut time = |dft: &Extender<F>| {
        values.clear();
        values.extend_from_slice(&input);
        timed(|| values = (dft.extend)(std::mem::take(&mut values)))
    };

    let general = [
        extender::<F, Radix2DitParallel<F>>(),
        extender::<F, Radix2DFTSmallBatch<F>>(),
        extender::<F, Radix2Dit<F>>(),
        extender::<F, Radix2Bowers>(),
    ];
    let trials = general.into_iter().chain(special).map(|dft| {
        let (_cold, warm) = (time(&dft), time(&dft));
        eprintln!("  trial of {}: {warm:.1?}", dft.name);
        (warm, dft)
    });
    let (_, fastest) = trials.min_by_key(|trial| trial.0).ok_or("no DFT")?;
    measure(|| time(&fastest));

    for value in &mut values {
        *value = F::from_u64(value.as_canonical_u64());
    }
    job.write(&values)
}
