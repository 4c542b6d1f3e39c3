use std::marker::PhantomData;
use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use crate::handle::{Handle, call, describe, element, get, open, optional};
use crate::types::raw_type;
use crate::usage::Usage;
use crate::view::{read, single, write};
use crate::{
    Context, Domain, Field, Form, Input, Output, PrimeField, ReadOnlyBuffer, Result, Subfield, repeat,
};

/// Where evaluations lie: at `coset · root^i`.
#[derive(Clone, Copy, Debug)]
pub struct EvaluationOptions<F> {
    /// By default it is 1.
    pub coset: Option<F>,
    /// They are stored in bit-reversed order.
    pub bit_reversed: bool,
}

impl<F> Default for EvaluationOptions<F> {
    fn default() -> Self {
        Self { coset: None, bit_reversed: false }
    }
}

/// An immutable polynomial on a device. Clones and slices share the memory.
///
/// Work runs on the context that the left operand was made with. The operators `+`, `-` and `*` take
/// references, and return a [`Result`]: `(&(&a * &b)? + &c)?`.
#[derive(Clone, Debug)]
pub struct Polynomial<F> {
    handle: Arc<Handle>,
    ctx: Context,
    len: usize,
    form: Form,
    field: PhantomData<F>,
}

/// The two results of a division.
#[derive(Clone, Debug)]
pub struct Division<F> {
    /// The dividend is this times the divisor, plus the remainder.
    pub quotient: Polynomial<F>,
    /// Of lower degree than the divisor.
    pub remainder: Polynomial<F>,
}

impl<F: Field> Polynomial<F> {
    /// Copies coefficients, from the constant up. Products build a domain when they need one.
    pub fn from_coefficients(ctx: &Context, coefficients: impl Input<Item = F>) -> Result<Self> {
        Self::own(
            ctx,
            open!(verglas_polynomial_from_coefficients(ctx.as_raw(), 0, read(ctx, &coefficients)?))?,
        )
    }

    /// The same, with a domain for its products, which then stay in stream order.
    pub fn from_coefficients_in(
        ctx: &Context,
        domain: &Domain<F::Prime>,
        coefficients: impl Input<Item = F>,
    ) -> Result<Self> {
        let coefficients = read(ctx, &coefficients)?;
        Self::own(
            ctx,
            open!(verglas_polynomial_from_coefficients(ctx.as_raw(), domain.as_raw(), coefficients))?,
        )
    }

    /// Copies its values, of which there are a power of two within the domain.
    pub fn from_evaluations(
        ctx: &Context,
        domain: &Domain<F::Prime>,
        evaluations: impl Input<Item = F>,
        options: EvaluationOptions<F::Prime>,
    ) -> Result<Self> {
        let handle = open!(verglas_polynomial_from_evaluations(
            ctx.as_raw(),
            domain.as_raw(),
            read(ctx, &evaluations)?,
            optional(&options.coset),
            options.bit_reversed.into(),
        ))?;
        Self::own(ctx, handle)
    }

    fn own(ctx: &Context, handle: Handle) -> Result<Self> {
        let info = describe!(verglas_polynomial_describe(handle.raw()) -> verglas_polynomial_info)?;
        let form = if info.as_evaluations != 0 { Form::Evaluations } else { Form::Coefficients };
        Ok(Self {
            handle: Arc::new(handle),
            ctx: ctx.clone(),
            len: info.length as usize,
            form,
            field: PhantomData,
        })
    }

    /// Where its work runs.
    pub fn context(&self) -> &Context {
        &self.ctx
    }

    /// How many elements it holds. Top coefficients may be zero, so this only bounds the degree.
    pub fn size(&self) -> usize {
        self.len
    }

    /// What those elements are.
    pub fn form(&self) -> Form {
        self.form
    }

    /// Those elements, with no copy.
    pub fn elements(&self) -> Result<ReadOnlyBuffer<F>> {
        let raw = get!(verglas_polynomial_elements(self.handle.raw()))?;
        Ok(ReadOnlyBuffer::own(raw, Usage::written_by(self.ctx.stream())))
    }

    /// The same polynomial, held as coefficients.
    pub fn to_coefficients(&self) -> Result<Self> {
        Self::own(&self.ctx, open!(verglas_polynomial_to_coefficients(self.handle.raw()))?)
    }

    /// `None` for zero. It waits for the device.
    pub fn degree(&self) -> Result<Option<usize>> {
        get!(verglas_polynomial_degree(self.handle.raw())).map(|degree: i64| degree.try_into().ok())
    }

    /// `count` of its coefficients, from `first` in steps of `step`. Steps of 2 give the even and odd parts.
    pub fn slice(&self, first: usize, count: usize, step: usize) -> Result<Self> {
        let handle =
            open!(verglas_polynomial_slice(self.handle.raw(), first as u64, count as u64, step as u64))?;
        Self::own(&self.ctx, handle)
    }

    /// Plus a constant.
    pub fn add_constant(&self, constant: F) -> Result<Self> {
        Self::own(&self.ctx, open!(verglas_polynomial_add_element(self.handle.raw(), element(&constant)))?)
    }

    /// Times a constant.
    pub fn scale(&self, factor: F) -> Result<Self> {
        Self::own(&self.ctx, open!(verglas_polynomial_multiply_element(self.handle.raw(), element(&factor)))?)
    }

    /// Division by the zero polynomial is an error. It waits for the device.
    pub fn divide(&self, divisor: &Self) -> Result<Division<F>> {
        self.division(|quotient| {
            open!(verglas_polynomial_divide(self.handle.raw(), divisor.handle.raw(), quotient))
        })
    }

    /// By `x - z`. The remainder is its value at z.
    pub fn divide_by_linear(&self, z: F) -> Result<Division<F>> {
        self.division(|quotient| {
            open!(verglas_polynomial_divide_by_linear(self.handle.raw(), element(&z), quotient))
        })
    }

    /// By `x^n - coset^n`. By default the coset is 1.
    pub fn divide_by_vanishing(&self, n: usize, coset: Option<F::Prime>) -> Result<Division<F>> {
        self.division(|quotient| {
            open!(verglas_polynomial_divide_by_vanishing(
                self.handle.raw(),
                n as u64,
                optional(&coset),
                quotient
            ))
        })
    }

    /// `divide` stores the quotient, and returns the remainder.
    fn division(&self, divide: impl FnOnce(&mut u64) -> Result<Handle>) -> Result<Division<F>> {
        let mut quotient = 0;
        let remainder = divide(&mut quotient);
        let quotient = Handle::own(quotient);
        Ok(Division {
            remainder: Self::own(&self.ctx, remainder?)?,
            quotient: Self::own(&self.ctx, quotient)?,
        })
    }

    /// Its value at a point of its field, or of an extension of it. It waits for the device.
    pub fn evaluate<E: Field>(&self, point: E) -> Result<E>
    where
        F: Subfield<E>,
    {
        single(|value| self.evaluate_batch(repeat(&point), value))
    }

    /// Its value at each point, in stream order.
    pub fn evaluate_batch<E: Field>(
        &self,
        points: impl Input<Item: Subfield<E>>,
        mut values: impl Output<Item = E>,
    ) -> Result<()>
    where
        F: Subfield<E>,
    {
        call!(verglas_polynomial_evaluate(
            self.handle.raw(),
            read(&self.ctx, &points)?,
            write(&self.ctx, &mut values)?
        ))
    }

    /// Its values at as many points as `values` has: a power of two within the domain.
    pub fn evaluate_on(
        &self,
        domain: &Domain<F::Prime>,
        mut values: impl Output<Item = F>,
        options: EvaluationOptions<F::Prime>,
    ) -> Result<()> {
        call!(verglas_polynomial_evaluate_on(
            self.handle.raw(),
            domain.as_raw(),
            optional(&options.coset),
            options.bit_reversed.into(),
            write(&self.ctx, &mut values)?,
        ))
    }
}

impl<F: PrimeField> Polynomial<F> {
    /// The same polynomial over an extension.
    pub fn embed<E: Field<Prime = F>>(&self) -> Result<Polynomial<E>> {
        Polynomial::own(&self.ctx, open!(verglas_polynomial_embed(self.handle.raw(), raw_type::<E>()?))?)
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $function:ident) => {
        impl<F: Field> $operator for &Polynomial<F> {
            type Output = Result<Polynomial<F>>;

            fn $method(self, other: Self) -> Self::Output {
                Polynomial::own(&self.ctx, open!($function(self.handle.raw(), other.handle.raw()))?)
            }
        }
    };
}

operator!(Add, add, verglas_polynomial_add);
operator!(Sub, sub, verglas_polynomial_subtract);
operator!(Mul, mul, verglas_polynomial_multiply);
