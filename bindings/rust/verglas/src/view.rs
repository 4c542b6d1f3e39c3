//! Borrowed arrays, wherever they lie, and the traits through which functions take them.

use std::marker::PhantomData;
use std::ops::{Bound, Range, RangeBounds};
use std::slice;

use crate::error::{narrow, positive, reserved};
use crate::types::raw_type;
use crate::usage::{Reach, Usage};
use crate::{Context, Element, Error, Result, sys};

/// Where elements lie and who guards them, whatever their type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place<'a> {
    /// All but its type. Its stride is at least 1, and 0 vectors are refused when it is used.
    raw: sys::verglas_array,
    usage: Option<&'a Usage>,
    reach: Reach,
}

// SAFETY: it stands for a borrow of Elements, which are Send and Sync.
unsafe impl Send for Place<'_> {}
// SAFETY: likewise.
unsafe impl Sync for Place<'_> {}

impl<'a> Place<'a> {
    pub fn new(raw: sys::verglas_array, usage: Option<&'a Usage>) -> Self {
        Self {
            raw: sys::verglas_array { stride: raw.stride.max(1), vectors: 1, ..raw },
            usage,
            reach: Reach::Whole,
        }
    }

    fn on_host<T>(data: *const T, len: usize) -> Self {
        Self::new(
            sys::verglas_array { data: data.cast_mut().cast(), length: len as u64, ..Default::default() },
            None,
        )
    }

    fn on_card<T>(data: *const T, len: usize, card: u32) -> Result<Self> {
        let mut place = Self::on_host(data, len);
        place.raw.memory = sys::VERGLAS_DEVICE;
        place.raw.card = narrow(card as usize, "the card")?;
        Ok(place)
    }

    fn len(&self) -> usize {
        self.raw.length as usize
    }

    fn batch(mut self, layout: u32, vectors: usize) -> Self {
        self.raw.layout = layout;
        self.raw.vectors = vectors as u64;
        self
    }

    fn slice(mut self, range: impl RangeBounds<usize>, element_size: usize) -> Result<Self> {
        let range = within(range, self.len())?;
        if !range.is_empty() {
            self.raw.offset += range.start as u64 * self.raw.stride * element_size as u64;
        }
        self.raw.length = range.len() as u64;
        Ok(self.batch(sys::VERGLAS_ROWS, 1))
    }

    fn step_by(mut self, step: usize) -> Result<Self> {
        let step: u64 = positive(step, "the step")?;
        self.raw.length = self.raw.length.div_ceil(step);
        if self.raw.length > 1 {
            self.raw.stride *= step;
        }
        Ok(self.batch(sys::VERGLAS_ROWS, 1))
    }

    pub fn readable(&self, ctx: &Context, kind: sys::verglas_type) -> Result<sys::verglas_array> {
        let raw = self.typed(kind)?;
        self.usage.map_or(Ok(()), |usage| usage.read(ctx, self.reach))?;
        Ok(raw)
    }

    fn writable(&self, ctx: &Context, kind: sys::verglas_type) -> Result<sys::verglas_array> {
        let raw = self.typed(kind)?;
        self.usage.map_or(Ok(()), |usage| usage.write(ctx, self.reach))?;
        Ok(raw)
    }

    fn typed(&self, kind: sys::verglas_type) -> Result<sys::verglas_array> {
        if self.raw.vectors == 0 {
            return Err(Error::invalid("a batch must have at least one vector"));
        }
        Ok(sys::verglas_array { r#type: kind, ..self.raw })
    }
}

pub(crate) fn within(range: impl RangeBounds<usize>, len: usize) -> Result<Range<usize>> {
    let start = match range.start_bound() {
        Bound::Included(&first) => first,
        Bound::Excluded(&before) => before.saturating_add(1),
        Bound::Unbounded => 0,
    };
    let end = match range.end_bound() {
        Bound::Included(&last) => last.saturating_add(1),
        Bound::Excluded(&end) => end,
        Bound::Unbounded => len,
    };
    if start > end || end > len {
        return Err(Error::invalid(format!("the range {start}..{end} is not within {len} elements")));
    }
    Ok(start..end)
}

/// Like `&[T]`, for elements that may be strided, on a device, or a batch of equally long vectors.
#[derive(Clone, Copy, Debug)]
pub struct View<'a, T>(Place<'a>, PhantomData<&'a [T]>);

/// Like `&mut [T]`, for the same.
#[derive(Debug)]
pub struct ViewMut<'a, T>(Place<'a>, PhantomData<&'a mut [T]>);

/// What the two kinds of view share.
macro_rules! view_methods {
    () => {
        /// The caller vouches for the borrow.
        pub(crate) fn at(place: Place<'a>) -> Self {
            Self(place, PhantomData)
        }

        /// The elements of all its vectors together.
        pub fn len(&self) -> usize {
            self.0.len()
        }

        /// Whether it has no elements.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// A batch of `count` vectors that follow one another.
        pub fn rows(self, count: usize) -> Self {
            Self::at(self.0.batch(sys::VERGLAS_ROWS, count))
        }

        /// A batch of the `count` columns of a row-major matrix.
        pub fn columns(self, count: usize) -> Self {
            Self::at(self.0.batch(sys::VERGLAS_COLUMNS, count))
        }

        /// Some of its elements, as one vector.
        pub fn slice(self, range: impl RangeBounds<usize>) -> Result<Self> {
            self.0.slice(range, size_of::<T>()).map(Self::at)
        }

        /// Its first element and every `step`-th after it, as one vector.
        pub fn step_by(self, step: usize) -> Result<Self> {
            self.0.step_by(step).map(Self::at)
        }
    };
}

impl<'a, T: Element> View<'a, T> {
    view_methods!();

    /// Wraps device memory of your own.
    ///
    /// # Safety
    /// It must hold `len` initialised elements on that card, and stay allocated and unchanged until the work
    /// on it has finished, which may be after `'a`.
    pub unsafe fn from_device_ptr(data: *const T, len: usize, card: u32) -> Result<Self> {
        Place::on_card(data, len, card).map(Self::at)
    }

    /// As an operand, its one element stands at every index. That element may still be on its way on a
    /// stream.
    pub fn repeated(self) -> Self {
        Self::at(self.0.batch(sys::VERGLAS_REPEATED, 1))
    }

    /// Orders `ctx` after the writes to these elements, and describes them for one call on it that only reads
    /// them. Make that call before the borrow ends.
    pub fn as_raw(&self, ctx: &Context) -> Result<sys::verglas_array> {
        self.0.readable(ctx, raw_type::<T>()?)
    }

    pub(crate) fn place(self) -> Place<'a> {
        self.0
    }
}

impl<'a, T: Element> ViewMut<'a, T> {
    view_methods!();

    /// Wraps device memory of your own.
    ///
    /// # Safety
    /// It must have room for `len` elements on that card, and stay allocated and otherwise unused until the
    /// work on it has finished, which may be after `'a`. Whatever is read of it must be initialised.
    pub unsafe fn from_device_ptr(data: *mut T, len: usize, card: u32) -> Result<Self> {
        Place::on_card(data, len, card).map(Self::at)
    }

    /// The elements before `middle`, and the rest.
    pub fn split_at(self, middle: usize) -> Result<(Self, Self)> {
        let part = Place { reach: Reach::Part, ..self.0 };
        Ok((Self::at(part).slice(..middle)?, Self::at(part).slice(middle..)?))
    }

    /// Orders `ctx` after all use of these elements, and describes them for one call on it. Make that call
    /// before the borrow ends.
    pub fn as_raw(&mut self, ctx: &Context) -> Result<sys::verglas_array> {
        self.0.writable(ctx, raw_type::<T>()?)
    }
}

/// As an operand, one element that stands at every index.
pub fn repeat<T: Element>(element: &T) -> View<'_, T> {
    slice::from_ref(element).view().repeated()
}

/// A slice, a vector, an array, a buffer or a view.
pub trait Array {
    /// Its elements.
    type Item: Element;

    /// Borrows all of it.
    fn view(&self) -> View<'_, Self::Item>;

    /// A batch of `count` vectors that follow one another.
    fn rows(&self, count: usize) -> View<'_, Self::Item> {
        self.view().rows(count)
    }

    /// A batch of the `count` columns of a row-major matrix.
    fn columns(&self, count: usize) -> View<'_, Self::Item> {
        self.view().columns(count)
    }

    /// Some of its elements.
    fn slice(&self, range: impl RangeBounds<usize>) -> Result<View<'_, Self::Item>> {
        self.view().slice(range)
    }

    /// A copy on the host. It waits for the device.
    fn download(&self, ctx: &Context) -> Result<Vec<Self::Item>> {
        let source = self.view();
        // SAFETY: a copy writes all of its output, and reads none of it.
        unsafe { filled(ctx, source.len(), |room| crate::copy(ctx, source, room)) }
    }
}

/// An [`Array`] that can be written.
pub trait ArrayMut: Array {
    /// Borrows all of it.
    fn view_mut(&mut self) -> ViewMut<'_, Self::Item>;

    /// A batch of `count` vectors that follow one another.
    fn rows_mut(&mut self, count: usize) -> ViewMut<'_, Self::Item> {
        self.view_mut().rows(count)
    }

    /// A batch of the `count` columns of a row-major matrix.
    fn columns_mut(&mut self, count: usize) -> ViewMut<'_, Self::Item> {
        self.view_mut().columns(count)
    }

    /// Some of its elements.
    fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<ViewMut<'_, Self::Item>> {
        self.view_mut().slice(range)
    }
}

macro_rules! host_array {
    ($array:ty $(, $len:ident)?) => {
        impl<T: Element $(, const $len: usize)?> Array for $array {
            type Item = T;

            fn view(&self) -> View<'_, T> {
                View::at(Place::on_host(self.as_ptr(), self.len()))
            }
        }

        impl<T: Element $(, const $len: usize)?> ArrayMut for $array {
            fn view_mut(&mut self) -> ViewMut<'_, T> {
                let len = self.len();
                ViewMut::at(Place::on_host(self.as_mut_ptr(), len))
            }
        }
    };
}

host_array!([T]);
host_array!(Vec<T>);
host_array!([T; N], N);

impl<T: Element> Array for View<'_, T> {
    type Item = T;

    fn view(&self) -> View<'_, T> {
        *self
    }
}

impl<T: Element> Array for ViewMut<'_, T> {
    type Item = T;

    fn view(&self) -> View<'_, T> {
        View::at(self.0)
    }
}

impl<T: Element> ArrayMut for ViewMut<'_, T> {
    fn view_mut(&mut self) -> ViewMut<'_, T> {
        ViewMut::at(self.0)
    }
}

/// An argument that is read: a reference to an [`Array`], or a [`View`].
pub trait Input {
    /// Its elements.
    type Item: Element;

    /// Borrows all of it.
    fn as_input(&self) -> View<'_, Self::Item>;
}

/// An argument that is written: a mutable reference to an [`ArrayMut`], or a [`ViewMut`].
pub trait Output {
    /// Its elements.
    type Item: Element;

    /// Borrows all of it.
    fn as_output(&mut self) -> ViewMut<'_, Self::Item>;
}

impl<A: Array + ?Sized> Input for &A {
    type Item = A::Item;

    fn as_input(&self) -> View<'_, A::Item> {
        self.view()
    }
}

impl<T: Element> Input for View<'_, T> {
    type Item = T;

    fn as_input(&self) -> View<'_, T> {
        *self
    }
}

impl<A: ArrayMut + ?Sized> Output for &mut A {
    type Item = A::Item;

    fn as_output(&mut self) -> ViewMut<'_, A::Item> {
        self.view_mut()
    }
}

impl<T: Element> Output for ViewMut<'_, T> {
    type Item = T;

    fn as_output(&mut self) -> ViewMut<'_, T> {
        self.view_mut()
    }
}

pub(crate) fn read(ctx: &Context, input: &impl Input) -> Result<sys::verglas_array> {
    input.as_input().as_raw(ctx)
}

pub(crate) fn write(ctx: &Context, output: &mut impl Output) -> Result<sys::verglas_array> {
    output.as_output().as_raw(ctx)
}

/// The one element that `fill` writes.
pub(crate) fn single<T: Element>(fill: impl FnOnce(&mut [T; 1]) -> Result<()>) -> Result<T> {
    let mut room = [crate::element::zero()];
    fill(&mut room)?;
    Ok(room[0])
}

/// A new vector that `fill` writes, with no pass to clear it first.
///
/// # Safety
/// If `ctx` runs its calls, `fill` must write every element before it reads it or succeeds.
pub(crate) unsafe fn filled<T: Element>(
    ctx: &Context,
    len: usize,
    fill: impl FnOnce(ViewMut<'_, T>) -> Result<()>,
) -> Result<Vec<T>> {
    let mut vector = reserved(len)?;
    if ctx.capture().is_some() {
        vector.resize(len, crate::element::zero());
    }
    fill(ViewMut::at(Place::on_host(vector.as_mut_ptr(), len)))?;
    // SAFETY: the caller's promise.
    unsafe { vector.set_len(len) };
    Ok(vector)
}
