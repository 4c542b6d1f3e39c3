//! Operations on arrays of field elements.
//!
//! An operand is an array as long as the output, or one element from [`repeat`](crate::repeat). Over an
//! extension it may lie in the prime field. After an invalid argument, the output is untouched.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::handle::{Handle, call, element, open, optional};
use crate::view::{read, single, write};
use crate::{Context, Field, Input, Output, Result, Subfield};

macro_rules! binary {
    ($($(#[$doc:meta])* $name:ident, $assign:ident: $function:ident;)+) => {$(
        $(#[$doc])*
        pub fn $name<F: Field>(
            ctx: &Context,
            a: impl Input<Item: Subfield<F>>,
            b: impl Input<Item: Subfield<F>>,
            mut out: impl Output<Item = F>,
        ) -> Result<()> {
            call!($function(ctx.as_raw(), read(ctx, &a)?, read(ctx, &b)?, write(ctx, &mut out)?))
        }

        #[doc = concat!("[`", stringify!($name), "`], with the result in `a`.")]
        pub fn $assign<F: Field>(
            ctx: &Context,
            mut a: impl Output<Item = F>,
            b: impl Input<Item: Subfield<F>>,
        ) -> Result<()> {
            let a = write(ctx, &mut a)?;
            call!($function(ctx.as_raw(), a, read(ctx, &b)?, a))
        }
    )+};
}

binary! {
    /// `out[i] = a[i] + b[i]`
    add, add_assign: verglas_vec_add;
    /// `out[i] = a[i] - b[i]`
    sub, sub_assign: verglas_vec_subtract;
    /// `out[i] = a[i] b[i]`
    mul, mul_assign: verglas_vec_multiply;
    /// `out[i] = a[i] / b[i]`. Division by zero gives zero.
    div, div_assign: verglas_vec_divide;
}

/// After the function come the arguments that C takes between its input and its output.
macro_rules! unary {
    ($(
        $(#[$doc:meta])*
        $name:ident, $in_place:ident ($($parameter:ident: $kind:ty)?): $function:ident($($argument:expr),*);
    )+) => {$(
        $(#[$doc])*
        pub fn $name<F: Field>(
            ctx: &Context,
            a: impl Input<Item = F>,
            $($parameter: $kind,)?
            mut out: impl Output<Item = F>,
        ) -> Result<()> {
            call!($function(ctx.as_raw(), read(ctx, &a)?, $($argument,)* write(ctx, &mut out)?))
        }

        #[doc = concat!("[`", stringify!($name), "`] in one array.")]
        pub fn $in_place(
            ctx: &Context,
            mut a: impl Output<Item: Field>,
            $($parameter: $kind,)?
        ) -> Result<()> {
            let a = write(ctx, &mut a)?;
            call!($function(ctx.as_raw(), a, $($argument,)* a))
        }
    )+};
}

/// Whether a prefix at `i` takes element `i` in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    /// It does.
    Inclusive,
    /// It does not.
    Exclusive,
}

// An exponent's words are passed as little-endian bytes.
const _: () = assert!(cfg!(target_endian = "little"));

unary! {
    /// `out[i] = -a[i]`
    neg, neg_in_place (): verglas_vec_negate();
    /// `out[i] = 1 / a[i]`. Zero gives zero.
    invert, invert_in_place (): verglas_vec_invert();
    /// `out[i] = a[i]^exponent`, for little-endian words that are no more, zeros aside, than the field's
    /// order has.
    pow, pow_in_place (exponent: &[u64]):
        verglas_vec_power(exponent.as_ptr().cast(), size_of_val(exponent) as u64);
    /// The running sum.
    prefix_sum, prefix_sum_in_place (kind: Prefix):
        verglas_vec_prefix_sum((kind == Prefix::Exclusive).into());
    /// The running product.
    prefix_product, prefix_product_in_place (kind: Prefix):
        verglas_vec_prefix_product((kind == Prefix::Exclusive).into());
    /// Puts each vector of a batch in bit-reversed order.
    bit_reverse, bit_reverse_in_place (): verglas_vec_bit_reverse();
    /// Transposes a row-major matrix with so many rows.
    transpose, transpose_in_place (rows: usize): verglas_vec_transpose(rows as u64);
}

/// `out[i] = first · base^i`. By default `first` is 1.
pub fn powers<F: Field>(
    ctx: &Context,
    base: F,
    first: Option<F>,
    mut out: impl Output<Item = F>,
) -> Result<()> {
    call!(verglas_vec_powers(ctx.as_raw(), element(&base), optional(&first), write(ctx, &mut out)?))
}

/// It waits for the device.
pub fn sum<F: Field>(ctx: &Context, a: impl Input<Item = F>) -> Result<F> {
    single(|out| sum_batch(ctx, a, out))
}

/// The sum of each vector of a batch.
pub fn sum_batch<F: Field>(
    ctx: &Context,
    a: impl Input<Item = F>,
    mut out: impl Output<Item = F>,
) -> Result<()> {
    call!(verglas_vec_sum(ctx.as_raw(), read(ctx, &a)?, write(ctx, &mut out)?))
}

/// It waits for the device.
pub fn product<F: Field>(ctx: &Context, a: impl Input<Item = F>) -> Result<F> {
    single(|out| product_batch(ctx, a, out))
}

/// The product of each vector of a batch.
pub fn product_batch<F: Field>(
    ctx: &Context,
    a: impl Input<Item = F>,
    mut out: impl Output<Item = F>,
) -> Result<()> {
    call!(verglas_vec_product(ctx.as_raw(), read(ctx, &a)?, write(ctx, &mut out)?))
}

/// It waits for the device.
pub fn inner_product<F: Field>(
    ctx: &Context,
    a: impl Input<Item: Subfield<F>>,
    b: impl Input<Item = F>,
) -> Result<F> {
    single(|out| inner_product_batch(ctx, a, b, out))
}

/// That of each vector of the batch `a` with `b`: a matrix times a vector. Over an extension, one of the two
/// may lie in the prime field.
pub fn inner_product_batch<F: Field>(
    ctx: &Context,
    a: impl Input<Item: Subfield<F>>,
    b: impl Input<Item: Subfield<F>>,
    mut out: impl Output<Item = F>,
) -> Result<()> {
    call!(verglas_vec_inner_product(ctx.as_raw(), read(ctx, &a)?, read(ctx, &b)?, write(ctx, &mut out)?))
}

/// `out[i] = a[indices[i]]`. It checks the indices, and so waits for the device.
pub fn gather<F: Field>(
    ctx: &Context,
    a: impl Input<Item = F>,
    indices: impl Input<Item = u64>,
    mut out: impl Output<Item = F>,
) -> Result<()> {
    call!(verglas_vec_gather(ctx.as_raw(), read(ctx, &a)?, read(ctx, &indices)?, write(ctx, &mut out)?))
}

/// An immutable matrix on a device. Clones share the memory.
#[derive(Clone, Debug)]
pub struct SparseMatrix<F>(Arc<Handle>, PhantomData<F>);

impl<F: Field> SparseMatrix<F> {
    /// From compressed sparse rows: row r has the columns and the values from `row_starts[r]` to
    /// `row_starts[r + 1]`.
    pub fn new(
        ctx: &Context,
        column_count: usize,
        row_starts: &[u64],
        columns: &[u64],
        values: impl Input<Item = F>,
    ) -> Result<Self> {
        let (starts, columns, values) = (read(ctx, &row_starts)?, read(ctx, &columns)?, read(ctx, &values)?);
        let handle =
            open!(verglas_sparse_matrix_create(ctx.as_raw(), column_count as u64, starts, columns, values))?;
        Ok(Self(Arc::new(handle), PhantomData))
    }

    /// The matrix times the vector `x`.
    pub fn mul(&self, ctx: &Context, x: impl Input<Item = F>, mut out: impl Output<Item = F>) -> Result<()> {
        call!(verglas_sparse_matrix_multiply(
            ctx.as_raw(),
            self.0.raw(),
            read(ctx, &x)?,
            write(ctx, &mut out)?
        ))
    }
}
