//! A circuit in the library.

use std::ffi::{CStr, c_char, c_void};
use std::marker::PhantomData;
use std::{ptr, slice};

use log::Level;
use plonky2::plonk::circuit_data::{CommonCircuitData, ProverOnlyCircuitData};
use plonky2::plonk::config::GenericHashOut;
use plonky2::util::serialization::{Buffer, Read, Write};
use plonky2::util::timing::TimingTree;
use verglas::{Array, Goldilocks, View, sys};

use crate::gates::Described;
use crate::{Config, Context, D, Error, F, ProveOptions, Result, narrow, stored};

/// Closes one of the library's objects when dropped.
#[derive(Debug)]
struct Handle(sys::verglas_handle);

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the library checks every handle. This one is open, so it cannot fail.
        let _ = unsafe { Error::check(sys::verglas_close(self.0)) };
    }
}

/// It borrows the custom gates, which the library calls.
#[derive(Debug)]
pub struct Circuit<'a>(Handle, PhantomData<&'a CommonCircuitData<F, D>>);

impl<'a> Circuit<'a> {
    pub fn new<C: Config>(
        ctx: &Context,
        data: &ProverOnlyCircuitData<F, C, D>,
        common: &'a CommonCircuitData<F, D>,
    ) -> Result<Self> {
        let described: Vec<_> = common
            .gates
            .iter()
            .zip(selector_indices(common))
            .map(|(gate, selector)| Described::new(gate, selector))
            .collect();
        described.iter().try_for_each(|gate| gate.check(ctx))?;
        let gates: Vec<_> = described.iter().map(Described::as_raw).collect();

        let entries: Vec<Vec<u16>> = common
            .luts
            .iter()
            .map(|table| table.iter().flat_map(|&(input, output)| [input, output]).collect())
            .collect();
        let tables: Vec<_> = (entries.iter().zip(&data.lookup_rows))
            .map(|(entries, rows)| sys::verglas_plonky2_table {
                entries: entries.as_ptr(),
                entry_count: entries.len() as u64 / 2,
                last_lookup_row: rows.last_lu_gate as u64,
                last_table_row: rows.last_lut_gate as u64,
                first_table_row: rows.first_lut_gate as u64,
            })
            .collect();

        let (config, fri) = (&common.config, &common.fri_params);
        let committed = &data.constants_sigmas_commitment;
        let polynomials: Vec<_> =
            committed.polynomials.iter().flat_map(|one| &one.coeffs).copied().map(stored).collect();
        let cap: Vec<_> =
            committed.merkle_tree.cap.0.iter().flat_map(GenericHashOut::<F>::to_bytes).collect();
        let digest = GenericHashOut::<F>::to_bytes(&data.circuit_digest);
        let arity_bits: Vec<_> = fri.reduction_arity_bits.iter().copied().map(narrow).collect();
        let strategy: Vec<F> = fri.config.reduction_strategy.serialize();
        // The library reads these two for lengths that follow from the configuration.
        if common.k_is.len() != config.num_routed_wires
            || committed.merkle_tree.cap.len() != 1 << fri.config.cap_height
        {
            return Err(Error::new(
                crate::ErrorKind::InvalidArgument,
                "the circuit's data does not match its configuration",
            ));
        }
        let circuit = sys::verglas_plonky2_circuit {
            size: narrow(size_of::<sys::verglas_plonky2_circuit>()),
            hash: C::HASH,
            zero_knowledge: fri.hiding.into(),
            degree_bits: narrow(fri.degree_bits),
            wire_count: narrow(config.num_wires),
            routed_wire_count: narrow(config.num_routed_wires),
            challenge_count: narrow(config.num_challenges),
            quotient_degree_factor: narrow(common.quotient_degree_factor),
            rate_bits: narrow(fri.config.rate_bits),
            cap_height: narrow(fri.config.cap_height),
            proof_of_work_bits: fri.config.proof_of_work_bits,
            query_count: narrow(fri.config.num_query_rounds),
            arity_bits: arity_bits.as_ptr(),
            fold_count: arity_bits.len() as u64,
            reduction_strategy: strategy.as_ptr().cast(),
            reduction_strategy_length: strategy.len() as u64,
            gates: gates.as_ptr(),
            gate_count: gates.len() as u64,
            tables: tables.as_ptr(),
            table_count: tables.len() as u64,
            public_input_count: common.num_public_inputs as u64,
            coset_shifts: common.k_is.as_ptr().cast(),
            constants_sigmas: polynomials.view().as_raw(ctx)?,
            constants_sigmas_cap: cap.as_ptr(),
            circuit_digest: digest.as_ptr(),
        };
        let mut handle = 0;
        // SAFETY: every array lives through the call, with the length that is declared for it. The library keeps
        // only the gates' evaluators, which are valid for 'a.
        unsafe { Error::check(sys::verglas_plonky2_prover_create(ctx.as_raw(), &circuit, &mut handle))? };
        Ok(Self(Handle(handle), PhantomData))
    }

    /// The bytes of a `ProofWithPublicInputs`.
    pub fn prove(
        &self,
        ctx: &Context,
        wires: View<Goldilocks>,
        public_inputs: &[F],
        options: ProveOptions,
    ) -> Result<Vec<u8>> {
        let options = sys::verglas_plonky2_options {
            size: narrow(size_of::<sys::verglas_plonky2_options>()),
            has_nonce: options.nonce.is_some().into(),
            nonce: options.nonce.map_or(0, |nonce| nonce.0),
            on_stage: options.timing.is_some().then_some(on_stage),
            user: options.timing.map_or(ptr::null_mut(), |timing| ptr::from_mut(timing).cast()),
        };
        let (wires, inputs, count) =
            (wires.as_raw(ctx)?, public_inputs.as_ptr().cast(), public_inputs.len() as u64);
        let mut proof = sys::verglas_array::default();
        // SAFETY: the arguments stay borrowed through the call. The proof is on the host, until its owner closes.
        unsafe {
            Error::check(sys::verglas_plonky2_prove(
                ctx.as_raw(),
                self.0.0,
                wires,
                inputs,
                count,
                &options,
                &mut proof,
            ))?;
            let _owner = Handle(proof.owner);
            Ok(slice::from_raw_parts(proof.data.cast(), proof.length as usize).to_vec())
        }
    }
}

/// They are private, but they come first in what Plonky2 writes.
fn selector_indices(common: &CommonCircuitData<F, D>) -> Vec<usize> {
    let mut bytes = Vec::new();
    bytes.write_selectors_info(&common.selectors_info).expect("a vector takes any bytes");
    Buffer::new(&bytes).read_usize_vec().expect("it was just written")
}

/// # Safety
/// `user` is a `TimingTree` that nothing else is using, and `name` is null or text.
unsafe extern "C" fn on_stage(user: *mut c_void, name: *const c_char) {
    // SAFETY: the caller's promise.
    unsafe {
        let timing = &mut *user.cast::<TimingTree>();
        if name.is_null() {
            timing.pop()
        } else {
            timing.push(&CStr::from_ptr(name).to_string_lossy(), Level::Debug)
        }
    }
}
