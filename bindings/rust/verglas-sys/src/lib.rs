//! The declarations of `verglas.h`, whose headers state every contract. Most programs want the safe crate,
//! `verglas`, instead.
//!
//! This crate builds the library with CMake, for the fields that its features name, and for CUDA with the
//! feature `cuda`. If `VERGLAS_PREFIX` names an installation, it links that instead.
#![no_std]
#![allow(non_camel_case_types)]

#[rustfmt::skip]
mod declarations;

pub use declarations::*;
