//! `proof.json`, `public.json` and `verification_key.json`. Numbers are decimal strings, and points are projective.

use std::{ptr, slice};

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::{Proof, VerificationKey};
use crate::{AffinePoint, Error, Plain, PrimeField, Result, Stored, Type};

fn modulus_of<T: Stored>() -> Result<&'static [u8]> {
    Ok(Type::of::<T>()?.modulus().expect("elements and points have one"))
}

fn numbers_of<T: Stored>(value: &T) -> Result<Vec<String>> {
    let plain = Plain::of(value)?;
    // SAFETY: an Element has no padding.
    let bytes = unsafe { slice::from_raw_parts(ptr::from_ref(&plain).cast::<u8>(), size_of_val(&plain)) };
    Ok(bytes.chunks(modulus_of::<T>()?.len()).map(|word| BigUint::from_bytes_le(word).to_string()).collect())
}

/// Appends each number in a value, or in nested lists.
fn flatten(value: &Value, numbers: &mut Vec<BigUint>) -> Option<()> {
    match value {
        Value::Array(items) => return items.iter().try_for_each(|item| flatten(item, numbers)),
        Value::String(text) if text.bytes().all(|letter| letter.is_ascii_digit()) => {
            numbers.push(text.parse().ok()?)
        }
        other => numbers.push(other.as_u64()?.into()),
    }
    Some(())
}

fn numbers_in(value: &Value, name: &str) -> Result<Vec<BigUint>> {
    let mut numbers = Vec::new();
    flatten(value, &mut numbers)
        .ok_or_else(|| Error::invalid(format!("{name} is missing, or is not decimal numbers")))?;
    Ok(numbers)
}

fn from_numbers<T: Stored>(numbers: &[BigUint], name: &str) -> Result<T> {
    let modulus = modulus_of::<T>()?;
    if numbers.len() * modulus.len() != size_of::<T>()
        || numbers.iter().any(|number| *number >= BigUint::from_bytes_le(modulus))
    {
        return Err(Error::invalid(format!(
            "{name} is not {} numbers below the modulus",
            size_of::<T>() / modulus.len()
        )));
    }
    let padded =
        |number: &BigUint| number.to_bytes_le().into_iter().chain(std::iter::repeat(0)).take(modulus.len());
    let bytes: Vec<u8> = numbers.iter().flat_map(padded).collect();
    // SAFETY: there are as many bytes as it has, and every pattern of bits is an Element.
    unsafe { bytes.as_ptr().cast::<Plain<T>>().read_unaligned() }.reduce()
}

/// Infinity is 0, 1 and 0.
fn point_to_json<P: AffinePoint>(point: &P) -> Result<Value> {
    let mut numbers = numbers_of(point)?;
    let degree = numbers.len() / 2;
    let one = if numbers.iter().all(|number| number == "0") { degree } else { 2 * degree };
    numbers.resize(3 * degree, "0".into());
    numbers[one] = "1".into();
    Ok(if degree == 1 { json!(numbers) } else { numbers.chunks(degree).collect() })
}

fn point_from_json<P: AffinePoint>(value: &Value, name: &str) -> Result<P> {
    let mut numbers = numbers_in(value, name)?;
    let degree = size_of::<P>() / modulus_of::<P>()?.len() / 2;
    let is_unit = |part: &[BigUint], one| {
        part.iter().enumerate().all(|(i, number)| *number == u8::from(i == one).into())
    };
    if numbers.len() == 3 * degree && is_unit(&numbers, degree) {
        return Ok(crate::element::zero());
    }
    if numbers.len() == 3 * degree && is_unit(&numbers[2 * degree..], 0) {
        numbers.truncate(2 * degree);
    }
    if is_unit(&numbers, usize::MAX) {
        return Err(Error::invalid(format!("{name} is not on the curve")));
    }
    from_numbers(&numbers, name)
}

fn curve_name<P: AffinePoint>() -> Result<String> {
    Ok(Type::of::<P::Scalar>()?.name().replace("bn254", "bn128").replace('-', ""))
}

/// rapidsnark leaves the curve out.
fn require_groth16<P: AffinePoint>(file: &Value) -> Result<()> {
    for (key, expected) in [("protocol", "groth16".into()), ("curve", curve_name::<P>()?)] {
        if file.get(key).is_some_and(|found| *found != expected) {
            return Err(Error::invalid(format!("the {key} is {}, not {expected}", file[key])));
        }
    }
    Ok(())
}

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> Proof<G1, G2> {
    /// A `proof.json`.
    pub fn to_json(&self) -> Result<Value> {
        let (a, b, c) = (point_to_json(&self.a)?, point_to_json(&self.b)?, point_to_json(&self.c)?);
        Ok(json!({ "pi_a": a, "pi_b": b, "pi_c": c, "protocol": "groth16", "curve": curve_name::<G1>()? }))
    }

    /// Verifying it checks that its points are in their groups.
    pub fn from_json(file: &Value) -> Result<Self> {
        require_groth16::<G1>(file)?;
        let g1 = |key| point_from_json(&file[key], key);
        Ok(Self { a: g1("pi_a")?, b: point_from_json(&file["pi_b"], "pi_b")?, c: g1("pi_c")? })
    }
}

impl<G1: AffinePoint, G2: AffinePoint<Scalar = G1::Scalar>> VerificationKey<G1, G2> {
    /// From a `verification_key.json`.
    pub fn from_json(file: &Value) -> Result<Self> {
        require_groth16::<G1>(file)?;
        let g2 = |key| point_from_json(&file[key], key);
        let ic = file["IC"].as_array().ok_or_else(|| Error::invalid("IC is missing, or is not a list"))?;
        Ok(Self {
            alpha: point_from_json(&file["vk_alpha_1"], "vk_alpha_1")?,
            beta: g2("vk_beta_2")?,
            gamma: g2("vk_gamma_2")?,
            delta: g2("vk_delta_2")?,
            ic: ic.iter().map(|point| point_from_json(point, "a point of IC")).collect::<Result<_>>()?,
        })
    }
}

/// A `public.json`.
pub fn inputs_to_json<F: PrimeField>(public_inputs: &[F]) -> Result<Value> {
    public_inputs.iter().map(|input| Ok(numbers_of(input)?.concat())).collect()
}

/// From a `public.json`. It refuses a number that is not below the modulus.
pub fn inputs_from_json<F: PrimeField>(file: &Value) -> Result<Vec<F>> {
    let numbers = numbers_in(file, "the list of public inputs")?;
    numbers.chunks(1).map(|number| from_numbers(number, "a public input")).collect()
}
