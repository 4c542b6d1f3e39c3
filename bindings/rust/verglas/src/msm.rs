//! Multi-scalar multiplication.

use std::marker::PhantomData;
use std::ops::{Range, RangeBounds};
use std::ptr;
use std::sync::Arc;

use crate::error::positive;
use crate::handle::{Handle, call, get, open, sized};
use crate::types::raw_type;
use crate::view::{read, single, within, write};
use crate::{AffinePoint, Context, Input, Output, Result, Scalar, sys};

/// The sum of `scalars[i] · points[i]`. It waits for the device.
///
/// Every point must lie in the prime-order group, infinity included, or the sum is meaningless.
/// [`points::first_flaw`](crate::points::first_flaw) checks that.
pub fn msm<P: AffinePoint>(
    ctx: &Context,
    scalars: impl Input<Item: Scalar<P::Scalar>>,
    points: impl MsmPoints<Point = P>,
) -> Result<P> {
    single(|sum| msm_batch(ctx, scalars, points, sum, MsmOptions::default()))
}

/// How [`msm_batch`] may save work.
#[derive(Clone, Copy, Debug, Default)]
pub struct MsmOptions {
    /// A promise that every scalar is below 2^bits. Of one that breaks it, only the low bits count.
    pub max_scalar_bits: Option<usize>,
}

/// One [`msm`] for each vector of the batch `scalars`, in stream order. The points are sets that are each as long as a
/// vector, and that the vectors take in turn.
pub fn msm_batch<P: AffinePoint>(
    ctx: &Context,
    scalars: impl Input<Item: Scalar<P::Scalar>>,
    points: impl MsmPoints<Point = P>,
    mut sums: impl Output<Item = P>,
    options: MsmOptions,
) -> Result<()> {
    let options = sized!(verglas_msm_options {
        max_scalar_bits: options.max_scalar_bits.map_or(Ok(0), |bits| positive(bits, "max_scalar_bits"))?,
    });
    call!(verglas_msm(ctx.as_raw(), read(ctx, &scalars)?, points.raw(ctx)?, write(ctx, &mut sums)?, &options))
}

/// An [`Input`] of affine points, or a reference to [`Bases`].
pub trait MsmPoints: sealed::Points {
    /// The type of the points, and of their sum.
    type Point: AffinePoint;
}

mod sealed {
    pub trait Points {
        fn raw(&self, ctx: &crate::Context) -> crate::Result<crate::sys::verglas_array>;
    }
}

impl<I: Input<Item: AffinePoint>> MsmPoints for I {
    type Point = I::Item;
}

impl<I: Input> sealed::Points for I {
    fn raw(&self, ctx: &Context) -> Result<sys::verglas_array> {
        read(ctx, self)
    }
}

impl<P: AffinePoint> MsmPoints for &Bases<P> {
    type Point = P;
}

impl<P: AffinePoint> sealed::Points for &Bases<P> {
    fn raw(&self, _: &Context) -> Result<sys::verglas_array> {
        Ok(sys::verglas_array {
            owner: self.handle.raw(),
            offset: (self.range.start * size_of::<P>()) as u64,
            length: self.len() as u64,
            r#type: raw_type::<P>()?,
            ..Default::default()
        })
    }
}

/// Points on a device with precomputed multiples, for many sums.
///
/// They are immutable and ready once built. Clones and slices share the memory, and any context on that
/// device may use them.
#[derive(Clone, Debug)]
pub struct Bases<P> {
    handle: Arc<Handle>,
    range: Range<usize>,
    point: PhantomData<P>,
}

impl<P: AffinePoint> Bases<P> {
    /// Takes up to a quarter of what the context has free.
    pub fn new(ctx: &Context, points: impl Input<Item = P>) -> Result<Self> {
        Self::create(ctx, read(ctx, &points)?, None)
    }

    /// Takes up to `max_bytes`. The points are always kept, so 0 means no precomputation.
    pub fn with_max_bytes(ctx: &Context, points: impl Input<Item = P>, max_bytes: usize) -> Result<Self> {
        let options = sized!(verglas_bases_options { has_max_bytes: 1, max_bytes: max_bytes as u64 });
        Self::create(ctx, read(ctx, &points)?, Some(&options))
    }

    fn create(
        ctx: &Context,
        points: sys::verglas_array,
        options: Option<&sys::verglas_bases_options>,
    ) -> Result<Self> {
        let handle =
            open!(verglas_bases_create(ctx.as_raw(), points, options.map_or(ptr::null(), ptr::from_ref)))?;
        Ok(Self { handle: Arc::new(handle), range: 0..points.length as usize, point: PhantomData })
    }

    /// How many points there are.
    pub fn len(&self) -> usize {
        self.range.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.range.is_empty()
    }

    /// Some of the points.
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Self> {
        let Range { start, end } = within(range, self.len())?;
        Ok(Self { range: self.range.start + start..self.range.start + end, ..self.clone() })
    }

    /// What all the points and their multiples take, also for a slice.
    pub fn memory_bytes(&self) -> Result<usize> {
        get!(verglas_bases_memory(self.handle.raw())).map(|bytes: u64| bytes as usize)
    }
}
