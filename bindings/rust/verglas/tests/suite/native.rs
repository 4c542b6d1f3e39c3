//! The crate's own types.

use std::collections::BTreeSet;
use std::fmt::Debug;

use verglas::*;

use crate::{device_tests, random, refused};

device_tests! {
    every_field_and_group_of_the_library: catalogue,
}

fn catalogue(ctx: &Context) -> Result<()> {
    macro_rules! names {
        ($check:ident: $($kind:ty),+) => { [$($check::<$kind>(ctx)?.name()),+] };
    }
    let fields = names!(field: bn254::Fr, bls12_381::Fr, bls12_377::Fr, bw6_761::Fr,
        grumpkin::Fr, pallas::Fr, vesta::Fr, Stark252, Goldilocks, GoldilocksExt2, BabyBear, BabyBearExt4,
        KoalaBear, KoalaBearExt4, Mersenne31, Mersenne31Ext2, Mersenne31Ext4);
    let groups = names!(group: bn254::G1, bn254::G2, bls12_381::G1, bls12_381::G2, bls12_377::G1,
        bls12_377::G2, bw6_761::G1, bw6_761::G2, grumpkin::G1, pallas::G1, vesta::G1);
    let expected: BTreeSet<_> = Type::all().map(Type::name).filter(|name| !name.contains('/')).collect();
    assert_eq!(fields.into_iter().chain(groups).chain(["u8", "u64"]).collect::<BTreeSet<_>>(), expected);
    Ok(())
}

fn field<F: Field + Default + Debug + PartialEq>(ctx: &Context) -> Result<Type> {
    let a: Vec<F> = random(ctx, 2, 1)?;
    let mut transformed = a.clone();
    Domain::new(ctx, 2)?.ntt_in_place(ctx, &mut transformed, NttOptions::default())?;
    assert_eq!(transformed[0], vec::sum(ctx, &a)?);
    assert_eq!(Plain::of(&a[0])?.reduce()?, a[0]);
    Type::of::<F>()
}

fn group<G: Group>(ctx: &Context) -> Result<Type> {
    let (mut scalars, base) = (Buffer::<G::Scalar>::zeroed(ctx, 1)?, [generator::<Affine<G>>()?]);
    fill_random(ctx, 1, &mut scalars)?;
    let (mut jacobian, mut xyzz) = ([Jacobian::default()], [Xyzz::default()]);
    let (mut homogeneous, mut affine) = ([Homogeneous::default()], [Affine::default()]);
    points::mul(ctx, &scalars, &base, &mut jacobian)?;
    points::convert(ctx, &jacobian, &mut xyzz)?;
    points::convert(ctx, &xyzz, &mut homogeneous)?;
    points::convert(ctx, &homogeneous, &mut affine)?;
    assert_ne!(affine[0], Affine::default());
    assert_eq!(affine[0], msm(ctx, &scalars, &base)?);
    Type::of::<Affine<G>>()
}

#[test]
fn plain_integers_and_stored_words() -> Result<()> {
    assert_eq!(Plain::of(&generator::<Affine<bn254::G1>>()?)?.0, [[1, 0, 0, 0], [2, 0, 0, 0]]);
    assert_eq!(Plain::<BabyBear>(0x7800_0002).reduce()?.stored(), 0x0fff_fffe);
    assert_eq!(Plain::of(&Mersenne31::from_stored(0x7fff_ffff))?.0, 0);
    assert_eq!(root_of_unity::<Goldilocks>(1 << 32, RootPreset::Plonky2)?.stored(), 7277203076849721926);
    refused(generator::<BabyBearExt4>(), "babybear-ext4 has no generator");
    refused(Type::named("bn255"), "bn255");
    Ok(())
}
