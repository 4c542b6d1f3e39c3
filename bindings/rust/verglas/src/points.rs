//! Points in bulk. Products are right only for points of the prime-order group: see [`first_flaw`].

use std::marker::PhantomData;
use std::sync::Arc;

use crate::element::zeros;
use crate::handle::{Handle, call, element, get, open, sized};
use crate::types::raw_type;
use crate::view::{read, write};
use crate::{AffinePoint, Context, Input, Output, Point, Result, Scalar, sys};

/// `out[i] = scalars[i] · points[i]`, in any coordinates on each side. One scalar may be
/// [`repeat`](crate::repeat)ed.
pub fn mul<P: Point>(
    ctx: &Context,
    scalars: impl Input<Item: Scalar<P::Scalar>>,
    points: impl Input<Item = P>,
    mut out: impl Output<Item: Point<Affine = P::Affine>>,
) -> Result<()> {
    call!(verglas_points_multiply(
        ctx.as_raw(),
        read(ctx, &scalars)?,
        read(ctx, &points)?,
        write(ctx, &mut out)?
    ))
}

/// [`mul`], with the result in `points`.
pub fn mul_assign<P: Point>(
    ctx: &Context,
    mut points: impl Output<Item = P>,
    scalars: impl Input<Item: Scalar<P::Scalar>>,
) -> Result<()> {
    let points = write(ctx, &mut points)?;
    call!(verglas_points_multiply(ctx.as_raw(), read(ctx, &scalars)?, points, points))
}

/// The same points in the output's coordinates. Affine ones share a few inversions.
pub fn convert<P: Point>(
    ctx: &Context,
    points: impl Input<Item = P>,
    mut out: impl Output<Item: Point<Affine = P::Affine>>,
) -> Result<()> {
    call!(verglas_convert(ctx.as_raw(), read(ctx, &points)?, write(ctx, &mut out)?))
}

/// How large a [`FixedBase`] may be.
#[derive(Clone, Copy, Debug)]
pub struct FixedBaseOptions {
    /// How many scalars it will serve, 2^20 by default. The table is no larger than they pay back.
    pub expected_scalars: usize,
    /// By default, a quarter of what the context has free.
    pub max_bytes: Option<usize>,
}

impl Default for FixedBaseOptions {
    fn default() -> Self {
        Self { expected_scalars: 1 << 20, max_bytes: None }
    }
}

/// The multiples of one point, which make a product a few additions. Clones share the memory.
#[derive(Clone, Debug)]
pub struct FixedBase<P>(Arc<Handle>, PhantomData<P>);

impl<P: AffinePoint> FixedBase<P> {
    /// It refuses a base outside the group, and waits until the table is ready.
    pub fn new(ctx: &Context, base: P, options: FixedBaseOptions) -> Result<Self> {
        let options = sized!(verglas_fixed_base_options {
            has_max_bytes: options.max_bytes.is_some().into(),
            max_bytes: options.max_bytes.unwrap_or(0) as u64,
            expected_scalars: options.expected_scalars.max(1) as u64,
        });
        let handle =
            open!(verglas_fixed_base_create(ctx.as_raw(), raw_type::<P>()?, element(&base), &options))?;
        Ok(Self(Arc::new(handle), PhantomData))
    }

    /// `out[i] = scalars[i] · base`, in any coordinates.
    pub fn mul(
        &self,
        ctx: &Context,
        scalars: impl Input<Item: Scalar<P::Scalar>>,
        mut out: impl Output<Item: Point<Affine = P>>,
    ) -> Result<()> {
        call!(verglas_fixed_base_multiply(
            ctx.as_raw(),
            read(ctx, &scalars)?,
            self.0.raw(),
            write(ctx, &mut out)?
        ))
    }
}

/// Where a point must lie. Infinity passes both.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u32)]
pub enum Check {
    /// In the prime-order group.
    #[default]
    Subgroup = sys::VERGLAS_CHECK_SUBGROUP,
    /// On the curve.
    Curve = sys::VERGLAS_CHECK_CURVE,
}

/// What is wrong with a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// A coordinate is not below the modulus.
    Coordinate,
    /// It is not on the curve.
    OffCurve,
    /// It is on the curve, but not in the prime-order group.
    OutsideSubgroup,
}

impl Flaw {
    fn from_raw(raw: u32) -> Option<Self> {
        match raw {
            sys::VERGLAS_FLAW_NONE => None,
            sys::VERGLAS_FLAW_COORDINATE => Some(Self::Coordinate),
            sys::VERGLAS_FLAW_OUTSIDE_SUBGROUP => Some(Self::OutsideSubgroup),
            _ => Some(Self::OffCurve),
        }
    }
}

/// What is wrong with each point, if anything. It waits for the device.
pub fn flaws(
    ctx: &Context,
    points: impl Input<Item: AffinePoint>,
    check: Check,
) -> Result<Vec<Option<Flaw>>> {
    let points = read(ctx, &points)?;
    let mut codes = zeros::<u8>(points.length as usize)?;
    call!(verglas_points_check(ctx.as_raw(), points, check as u32, write(ctx, &mut &mut codes)?))?;
    Ok(codes.into_iter().map(|code| Flaw::from_raw(code.into())).collect())
}

/// The index and the flaw of the first bad point, if any. It waits for the device.
pub fn first_flaw(
    ctx: &Context,
    points: impl Input<Item: AffinePoint>,
    check: Check,
) -> Result<Option<(usize, Flaw)>> {
    let mut flaw = sys::VERGLAS_FLAW_NONE;
    let index: u64 =
        get!(verglas_points_first_flaw(ctx.as_raw(), read(ctx, &points)?, check as u32, &mut flaw))?;
    Ok(Flaw::from_raw(flaw).map(|flaw| (index as usize, flaw)))
}

/// Whose compressed points to read or write. Using one on a curve that it lacks is an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[repr(u32)]
pub enum Encoding {
    /// BLS12-381 as in Ethereum and blst; Pallas and Vesta as in pasta_curves.
    Zcash = sys::VERGLAS_POINTS_ZCASH,
    /// Every curve.
    Arkworks = sys::VERGLAS_POINTS_ARKWORKS,
    /// Every curve but Pallas and Vesta.
    Gnark = sys::VERGLAS_POINTS_GNARK,
}

/// The bytes of one compressed point.
pub fn compressed_size<P: AffinePoint>(encoding: Encoding) -> Result<usize> {
    get!(verglas_points_compressed_size(raw_type::<P>()?, encoding as u32)).map(|bytes: u64| bytes as usize)
}

/// Writes the encodings end to end.
pub fn compress(
    ctx: &Context,
    points: impl Input<Item: AffinePoint>,
    encoding: Encoding,
    mut bytes: impl Output<Item = u8>,
) -> Result<()> {
    call!(verglas_points_compress(
        ctx.as_raw(),
        read(ctx, &points)?,
        encoding as u32,
        write(ctx, &mut bytes)?
    ))
}

/// Accepts exactly what [`compress`] writes. Its error names the first bad point. It waits for the device.
pub fn decompress(
    ctx: &Context,
    bytes: impl Input<Item = u8>,
    encoding: Encoding,
    check: Check,
    mut points: impl Output<Item: AffinePoint>,
) -> Result<()> {
    let (bytes, points) = (read(ctx, &bytes)?, write(ctx, &mut points)?);
    call!(verglas_points_decompress(ctx.as_raw(), bytes, encoding as u32, check as u32, points))
}
