use std::marker::PhantomData;

use crate::types::raw_type;
use crate::view::Place;
use crate::{Context, Element, Field, Input, Result, View, sys};

/// What a message is made of: bytes, or field elements, which are read as their coefficients.
pub trait Message: Element {
    /// The input of the hashers that take it.
    type Symbol: Element;
}

impl Message for u8 {
    type Symbol = u8;
}

impl<F: Field> Message for F {
    type Symbol = F::Prime;
}

/// What a hasher takes: `u8`, or a prime field.
pub trait Symbol: Message<Symbol = Self> {}

impl<I: Message<Symbol = I>> Symbol for I {}

/// Several batches of symbols `I`, or of extensions of them, that are hashed together.
#[derive(Clone, Debug)]
pub struct Matrices<'a, I> {
    batches: Vec<Batch<'a>>,
    symbol: PhantomData<I>,
}

#[derive(Clone, Copy, Debug)]
struct Batch<'a> {
    place: Place<'a>,
    kind: fn() -> Result<sys::verglas_type>,
}

impl<'a, I: Element> Matrices<'a, I> {
    /// None so far.
    pub fn new() -> Self {
        Self { batches: Vec::new(), symbol: PhantomData }
    }

    /// Appends a batch.
    #[must_use]
    pub fn with<T: Message<Symbol = I>>(mut self, batch: View<'a, T>) -> Self {
        self.batches.push(Batch { place: batch.place(), kind: raw_type::<T> });
        self
    }
}

impl<I: Element> Default for Matrices<'_, I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<'a, T: Message> FromIterator<View<'a, T>> for Matrices<'a, T::Symbol> {
    fn from_iter<Batches: IntoIterator<Item = View<'a, T>>>(batches: Batches) -> Self {
        batches.into_iter().fold(Self::new(), Self::with)
    }
}

/// One batch as an [`Input`], or a reference to [`Matrices`]. Each vector is a message or a leaf.
pub trait Messages<I>: sealed::Batches {}

mod sealed {
    pub trait Batches {
        fn raw(&self, ctx: &crate::Context) -> crate::Result<Vec<crate::sys::verglas_array>>;
    }
}

impl<B: Input<Item: Message<Symbol = I>>, I> Messages<I> for B {}

impl<B: Input> sealed::Batches for B {
    fn raw(&self, ctx: &Context) -> Result<Vec<sys::verglas_array>> {
        Ok(vec![self.as_input().as_raw(ctx)?])
    }
}

impl<I> Messages<I> for &Matrices<'_, I> {}

impl<I> sealed::Batches for &Matrices<'_, I> {
    fn raw(&self, ctx: &Context) -> Result<Vec<sys::verglas_array>> {
        self.batches.iter().map(|batch| batch.place.readable(ctx, (batch.kind)()?)).collect()
    }
}
