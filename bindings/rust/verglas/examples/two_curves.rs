//! One generic function serves two curves: it checks an MSM against one product.

use verglas::{Affine, Context, Group, Result, fill_random, generator, msm, pallas, points, vec, vesta};

fn check<G: Group<Scalar: Default>>(ctx: &Context) -> Result<()> {
    let base = generator::<Affine<G>>()?;
    let (mut scalars, mut logarithms) = ([G::Scalar::default(); 256], [G::Scalar::default(); 256]);
    fill_random(ctx, 1, &mut scalars)?;
    fill_random(ctx, 2, &mut logarithms)?;
    let (mut bases, mut expected) = ([base; 256], [base]);
    points::mul_assign(ctx, &mut bases, &logarithms)?;
    points::mul_assign(ctx, &mut expected, &[vec::inner_product(ctx, &scalars, &logarithms)?])?;

    assert_eq!(msm(ctx, &scalars, &bases)?, expected[0]);
    println!("{}: the sum is right on {}", G::NAME, ctx.device());
    Ok(())
}

fn main() -> Result<()> {
    let ctx = Context::best()?;
    check::<pallas::G1>(&ctx)?;
    check::<vesta::G1>(&ctx)
}
