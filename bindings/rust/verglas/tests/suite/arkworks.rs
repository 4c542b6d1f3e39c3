//! Results equal arkworks', in arkworks' own types.

use ark_ec::short_weierstrass::{Affine, Projective};
use ark_ec::{AffineRepr, CurveGroup};
use ark_ff::{AdditiveGroup, BigInt, FftField, Field, PrimeField};
use ark_poly::univariate::DensePolynomial;
use ark_poly::{DenseUVPolynomial, EvaluationDomain, Polynomial as _, Radix2EvaluationDomain};
use ark_serialize::CanonicalSerialize;
use verglas::arkworks::{Curve, plain};
use verglas::points::{self, Check, Encoding, FixedBase, FixedBaseOptions, Flaw};
use verglas::vec::{self, Prefix, SparseMatrix};
use verglas::*;

use crate::{device_tests, random, refused};

device_tests! {
    bn254_g1: group::<ark_bn254::g1::Config>,
    bn254_g2: group::<ark_bn254::g2::Config>,
    bls12_381_g1: group::<ark_bls12_381::g1::Config>,
    bls12_381_g2: group::<ark_bls12_381::g2::Config>,
    bls12_377_g1: group::<ark_bls12_377::g1::Config>,
    bls12_377_g2: group::<ark_bls12_377::g2::Config>,
    bw6_761_g1: group::<ark_bw6_761::g1::Config>,
    bw6_761_g2: group::<ark_bw6_761::g2::Config>,
    grumpkin_g1: group::<ark_grumpkin::GrumpkinConfig>,
    pallas_g1: group::<ark_pallas::PallasConfig>,
    vesta_g1: group::<ark_vesta::VestaConfig>,
    bn254_fr: field::<ark_bn254::Fr>,
    bls12_381_fr: field::<ark_bls12_381::Fr>,
    bls12_377_fr: field::<ark_bls12_377::Fr>,
    bw6_761_fr: field::<ark_bw6_761::Fr>,
    grumpkin_fr: field::<ark_grumpkin::Fr>,
    pallas_fr: field::<ark_pallas::Fr>,
    vesta_fr: field::<ark_vesta::Fr>,
    msm_in_every_form: msm_forms,
    flawed_points: flaws,
    vector_operations: vectors,
    polynomial_operations: polynomials,
}

fn group<C: Curve>(ctx: &Context) -> Result<()> {
    let mut bases: Vec<Affine<C>> = random(ctx, 4, 1)?;
    (bases[0], bases[3]) = (C::GENERATOR, Affine::identity());
    let scalars: Vec<C::ScalarField> = random(ctx, 4, 2)?;
    let expected: Vec<Projective<C>> =
        bases.iter().zip(&scalars).map(|(&base, &scalar)| base * scalar).collect();
    assert_eq!(msm(ctx, &scalars, &bases)?, expected.iter().sum::<Projective<C>>().into_affine());

    let mut products = vec![Projective::<C>::ZERO; 4];
    points::mul(ctx, &scalars, &bases, &mut products)?;
    assert_eq!(products, expected);

    let (mut theirs, mut ours) =
        (Vec::new(), vec![0; 4 * points::compressed_size::<Affine<C>>(Encoding::Arkworks)?]);
    bases.iter().for_each(|base| base.serialize_compressed(&mut theirs).unwrap());
    points::compress(ctx, &bases, Encoding::Arkworks, &mut ours)?;
    assert_eq!(ours, theirs);
    let mut read = vec![C::GENERATOR; 4];
    points::decompress(ctx, &theirs, Encoding::Arkworks, Check::Subgroup, &mut read)?;
    assert_eq!(read, bases);

    let size = 1 << C::ScalarField::TWO_ADICITY.min(2);
    let domain = Domain::new(ctx, size)?;
    let root = C::ScalarField::get_root_of_unity(size as u64).unwrap();
    domain.ecntt(ctx, &expected[..size], &mut read[..size], NttOptions::default())?;
    let at_root = expected[..size].iter().rfold(Projective::ZERO, |sum, point| sum * root + point);
    assert_eq!(read[1], at_root.into_affine());
    domain.inverse_ecntt_in_place(ctx, &mut read[..size], NttOptions::default())?;
    assert_eq!(expected[..size], read[..size]);
    Ok(())
}

fn field<F: verglas::PrimeField + PrimeField>(ctx: &Context) -> Result<()> {
    assert_eq!(generator::<F>()?, F::GENERATOR);
    assert_eq!(root_of_unity::<F>(1 << F::TWO_ADICITY, RootPreset::Standard)?, F::TWO_ADIC_ROOT_OF_UNITY);
    let size = 1 << F::TWO_ADICITY.min(6);
    let (ours, theirs) = (Domain::new(ctx, size)?, Radix2EvaluationDomain::<F>::new(size).unwrap());
    let on_coset = theirs.get_coset(F::GENERATOR).unwrap();
    let input: Vec<F> = random(ctx, size, 3)?;
    let mut output = input.clone();

    ours.ntt_in_place(ctx, &mut output, NttOptions::default())?;
    assert_eq!(output, theirs.fft(&input));
    ours.inverse_ntt(
        ctx,
        &input,
        &mut output,
        NttOptions { coset: Some(F::GENERATOR), ..Default::default() },
    )?;
    assert_eq!(output, on_coset.ifft(&input));
    ours.lde(
        ctx,
        &input[..size / 2],
        &mut output,
        LdeOptions { order: Order::Natural, ..Default::default() },
    )?;
    assert_eq!(output, on_coset.fft(&input[..size / 2]));
    Ok(())
}

type Fr = ark_bn254::Fr;
type G1 = ark_bn254::G1Affine;

fn msm_forms(ctx: &Context) -> Result<()> {
    let (scalars, points): (Vec<Fr>, Vec<G1>) = (random(ctx, 64, 1)?, random(ctx, 64, 2)?);
    let theirs = |scalars: &[Fr], points: &[G1]| {
        <ark_bn254::G1Projective as ark_ec::VariableBaseMSM>::msm(points, scalars).unwrap().into_affine()
    };
    let expected = theirs(&scalars, &points);
    assert_eq!(msm(ctx, &Buffer::copy_of(ctx, &scalars)?, &Buffer::copy_of(ctx, &points)?)?, expected);
    let integers: Vec<_> = scalars.iter().map(|scalar| scalar.into_bigint()).collect();
    assert_eq!(msm(ctx, plain::<Fr, 4>(&integers), &points)?, expected);
    assert_eq!(msm(ctx, &scalars[..0], &points[..0])?, G1::identity());

    let bases = Bases::new(ctx, &points)?;
    assert_eq!(msm(ctx, &scalars, &bases)?, expected);
    assert!(Bases::with_max_bytes(ctx, &points, 0)?.memory_bytes()? < bases.memory_bytes()?);
    let mut sums = [G1::identity(); 8];
    msm_batch(ctx, scalars.rows(8), &bases.slice(4..)?.slice(1..9)?, &mut sums, MsmOptions::default())?;
    assert_eq!(sums[7], theirs(&scalars[56..], &points[5..13]));
    let low_bits = MsmOptions { max_scalar_bits: Some(3) };
    msm_batch(ctx, &[Fr::from(5)], &points[..1], &mut sums[..1], low_bits)?;
    assert_eq!(sums[0], points[0] * Fr::from(5));

    let table = FixedBase::new(ctx, points[0], FixedBaseOptions { expected_scalars: 8, max_bytes: None })?;
    table.mul(ctx, &scalars[..8], &mut sums)?;
    points::mul_assign(ctx, &mut sums, repeat(&scalars[9]))?;
    assert_eq!(sums[2], points[0] * (scalars[2] * scalars[9]));

    refused(msm(ctx, &scalars[..63], &points), "63");
    refused(bases.slice(60..65), "60..65");
    Ok(())
}

fn flaws(ctx: &Context) -> Result<()> {
    use ark_bls12_381::{Fq, G1Affine};
    let good = G1Affine::generator();
    let outside = (1..).find_map(|x| G1Affine::get_point_from_x_unchecked(Fq::from(x), true)).unwrap();
    let unreduced = G1Affine::new_unchecked(Fq::new_unchecked(BigInt([u64::MAX; 6])), good.y);
    let all = [good, outside, G1Affine::new_unchecked(good.x, good.x), unreduced];
    let expected = [None, Some(Flaw::OutsideSubgroup), Some(Flaw::OffCurve), Some(Flaw::Coordinate)];
    assert_eq!(points::flaws(ctx, &all, Check::Subgroup)?, expected);
    assert_eq!(points::first_flaw(ctx, &all, Check::Curve)?, Some((2, Flaw::OffCurve)));
    assert_eq!(points::first_flaw(ctx, &[good], Check::Subgroup)?, None);
    Ok(())
}

#[test]
fn types_that_the_library_lacks_are_errors() {
    refused(Type::of::<ark_bls12_381::Fq>(), "not a type in this build");
}

fn vectors(ctx: &Context) -> Result<()> {
    let (a, b): (Vec<Fr>, Vec<Fr>) = (random(ctx, 8, 1)?, random(ctx, 8, 2)?);
    let expect = |run: &dyn Fn(&mut Buffer<Fr>) -> Result<()>, at: &dyn Fn(usize) -> Fr| {
        let mut out = Buffer::copy_of(ctx, &a).unwrap();
        run(&mut out).unwrap();
        assert_eq!(out.download(ctx).unwrap(), (0..8).map(at).collect::<Vec<_>>());
    };
    expect(&|out| vec::add(ctx, &b, repeat(&a[0]), out), &|i| b[i] + a[0]);
    expect(&|out| vec::sub(ctx, &b, &a, out), &|i| b[i] - a[i]);
    expect(&|out| vec::mul_assign(ctx, out, &b), &|i| a[i] * b[i]);
    expect(&|out| vec::div_assign(ctx, out, &b), &|i| a[i] / b[i]);
    expect(&|out| vec::neg(ctx, &b, out), &|i| -b[i]);
    expect(&|out| vec::invert_in_place(ctx, out), &|i| a[i].inverse().unwrap());
    expect(&|out| vec::pow(ctx, &b, &[3, 1], out), &|i| b[i].pow([3, 1]));
    expect(&|out| vec::powers(ctx, a[0], Some(b[0]), out), &|i| b[0] * a[0].pow([i as u64]));
    expect(&|out| vec::prefix_sum(ctx, &b, Prefix::Inclusive, out), &|i| b[..=i].iter().sum());
    expect(&|out| vec::prefix_product_in_place(ctx, out, Prefix::Exclusive), &|i| a[..i].iter().product());
    expect(&|out| vec::bit_reverse_in_place(ctx, out), &|i| a[[0, 4, 2, 6, 1, 5, 3, 7][i]]);
    expect(&|out| vec::transpose(ctx, &b, 2, out), &|i| b[i % 2 * 4 + i / 2]);
    expect(&|out| vec::gather(ctx, &b, &[7, 6, 5, 4, 3, 2, 1, 0], out), &|i| b[7 - i]);
    assert_eq!(vec::sum(ctx, &a)?, a.iter().sum());
    assert_eq!(vec::product(ctx, &a)?, a.iter().product());
    assert_eq!(vec::inner_product(ctx, &a, &b)?, a.iter().zip(&b).map(|(x, y)| x * y).sum());

    let mut pair = [Fr::ZERO; 2];
    vec::sum_batch(ctx, a[..4].columns(2), &mut pair)?;
    assert_eq!(pair, [a[0] + a[2], a[1] + a[3]]);
    SparseMatrix::new(ctx, 8, &[0, 2, 3], &[1, 7, 0], &a[..3])?.mul(ctx, &b, &mut pair)?;
    assert_eq!(pair, [a[0] * b[1] + a[1] * b[7], a[2] * b[0]]);
    Ok(())
}

fn polynomials(ctx: &Context) -> Result<()> {
    let theirs = |p: &Polynomial<Fr>| {
        DensePolynomial::from_coefficients_vec(
            p.to_coefficients().unwrap().elements().unwrap().download(ctx).unwrap(),
        )
    };
    let (domain, z) = (Domain::new(ctx, 128)?, Fr::from(9));
    let values = random(ctx, 64, 2)?;
    let a = Polynomial::from_coefficients(ctx, &random(ctx, 40, 1)?)?;
    let on_coset = EvaluationOptions { coset: Some(z), ..Default::default() };
    let b = Polynomial::from_evaluations(ctx, &domain, &values, on_coset)?;
    let (x, y) = (theirs(&a), theirs(&b));
    assert_eq!(y.evaluate(&z), values[0]);
    assert_eq!((a.degree()?, b.size(), b.form()), (Some(39), 64, Form::Evaluations));
    assert_eq!(theirs(&(&a + &b)?), &x + &y);
    assert_eq!(theirs(&(&a - &b)?), &x - &y);
    assert_eq!(theirs(&(&a * &b)?), x.naive_mul(&y));
    assert_eq!(a.scale(z)?.add_constant(z)?.evaluate(z)?, x.evaluate(&z) * z + z);
    assert_eq!(a.slice(1, 2, 2)?.elements()?.download(ctx)?, [x[1], x[3]]);

    let Division { quotient, remainder } = b.divide(&a)?;
    assert_eq!(&theirs(&quotient).naive_mul(&x) + &theirs(&remainder), y);
    assert_eq!(theirs(&a.divide_by_linear(z)?.remainder).coeffs, [x.evaluate(&z)]);
    let Division { quotient, remainder } = a.divide_by_vanishing(16, None)?;
    let small = Radix2EvaluationDomain::<Fr>::new(16).unwrap();
    assert_eq!((theirs(&quotient), theirs(&remainder)), x.divide_by_vanishing_poly(small));

    let mut again = vec![Fr::ZERO; 64];
    Polynomial::from_coefficients_in(ctx, &domain, &y.coeffs)?.evaluate_on(&domain, &mut again, on_coset)?;
    assert_eq!(again, values);
    domain.convolve(ctx, &x.coeffs, &x.coeffs[..25], &mut again)?;
    assert_eq!(again, x.naive_mul(&DensePolynomial::from_coefficients_slice(&x.coeffs[..25])).coeffs);

    let zero = (&a - &a.clone())?;
    assert_eq!(zero.degree()?, None);
    refused(a.divide(&zero), "zero");
    Ok(())
}
