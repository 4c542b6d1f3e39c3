//! MSM, NTT, vectors, polynomials, hashes, Merkle trees, KZG and Groth16, on CUDA and the CPU.
//!
//! Every function is generic over its field or group, and takes host slices and device [`Buffer`]s alike,
//! with no conversion. The elements are this crate's own, such as `bn254::Fr`, or those of arkworks or
//! Plonky3. Features choose the curves, the fields and CUDA. The crate's README has a quick start.
//!
//! Everything runs in variable time, so timing can reveal scalars to whoever shares the machine.
#![warn(missing_docs)]

#[cfg(feature = "arkworks")]
pub mod arkworks;
mod buffer;
mod catalogue;
mod context;
mod element;
mod error;
pub mod ethereum;
mod graph;
pub mod groth16;
mod handle;
pub mod hash;
pub mod kzg;
pub mod merkle;
mod msm;
mod ntt;
#[cfg(feature = "plonky3")]
pub mod plonky3;
pub mod points;
mod polynomial;
pub mod poseidon;
mod stored;
mod types;
mod usage;
pub mod vec;
mod view;

pub use buffer::{Buffer, PinnedBuffer, ReadOnlyBuffer, copy, fill_random, fill_zero};
#[allow(unused_imports, reason = "it is empty without a field's feature")]
pub use catalogue::*;
pub use context::{Context, ContextOptions, Device, DeviceInfo, MemoryUse, devices, require_cuda, version};
pub use element::{AffinePoint, Element, Field, Point, PrimeField, Scalar, Stored, Subfield, Words};
pub use error::{Error, ErrorKind, Result};
pub use graph::{Graph, memory_needed};
pub use msm::{Bases, MsmOptions, MsmPoints, msm, msm_batch};
pub use ntt::{Domain, Form, LdeOptions, NttOptions, Order, RootPreset, root_of_unity};
pub use polynomial::{Division, EvaluationOptions, Polynomial};
pub use stored::{Affine, Group, Homogeneous, Jacobian, Plain, Xyzz, from_plain, generator, to_plain};
pub use types::Type;
pub use verglas_sys as sys;
pub use view::{Array, ArrayMut, Input, Output, View, ViewMut, repeat};

#[cfg(all(doctest, feature = "all-fields", feature = "arkworks", feature = "plonky3"))]
#[doc = include_str!("../README.md")]
struct Manual;
