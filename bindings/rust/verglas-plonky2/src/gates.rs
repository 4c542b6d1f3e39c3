//! Tells the library which gate is which, and checks its kernels against Plonky2's own evaluation.

use std::ffi::{CString, c_void};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{ptr, slice};

use plonky2::field::goldilocks_field::GoldilocksField;
use plonky2::field::types::{Field, Sample};
use plonky2::gates::arithmetic_base::ArithmeticGate;
use plonky2::gates::arithmetic_extension::ArithmeticExtensionGate;
use plonky2::gates::constant::ConstantGate;
use plonky2::gates::coset_interpolation::CosetInterpolationGate;
use plonky2::gates::exponentiation::ExponentiationGate;
use plonky2::gates::gate::GateRef;
use plonky2::gates::lookup::LookupGate;
use plonky2::gates::lookup_table::LookupTableGate;
use plonky2::gates::multiplication_extension::MulExtensionGate;
use plonky2::gates::noop::NoopGate;
use plonky2::gates::poseidon::PoseidonGate;
use plonky2::gates::poseidon_mds::PoseidonMdsGate;
use plonky2::gates::public_input::PublicInputGate;
use plonky2::gates::random_access::RandomAccessGate;
use plonky2::gates::reducing::ReducingGate;
use plonky2::gates::reducing_extension::ReducingExtensionGate;
use plonky2::hash::hash_types::HashOut;
use plonky2::plonk::vars::EvaluationVarsBaseBatch;
use verglas::sys;

use crate::{Context, D, Error, ErrorKind, F, Result, narrow};

/// A gate's description, with the text that it points to.
pub struct Described<'a> {
    gate: &'a GateRef<F, D>,
    name: CString,
    selector: usize,
}

impl<'a> Described<'a> {
    pub fn new(gate: &'a GateRef<F, D>, selector: usize) -> Self {
        // Some ids go on to list whole tables.
        let name: String =
            gate.0.id().chars().take_while(|&letter| letter.is_alphanumeric() || letter == '_').collect();
        Self { gate, name: CString::new(name).expect("it has no null byte"), selector }
    }

    /// Its name is valid while `self` lives, and its evaluator for `'a`.
    pub fn as_raw(&self) -> sys::verglas_plonky2_gate {
        let (kind, parameters) = classify(self.gate);
        sys::verglas_plonky2_gate {
            kind,
            parameters: parameters.map(narrow),
            selector: narrow(self.selector),
            name: self.name.as_ptr(),
            evaluate: (kind == sys::VERGLAS_PLONKY2_CUSTOM).then_some(evaluate),
            user: ptr::from_ref(self.gate).cast_mut().cast(),
        }
    }

    /// On random rows, what the prover will run on the context's device must agree with the gate itself.
    pub fn check(&self, ctx: &Context) -> Result<()> {
        const ROWS: usize = 8;
        let gate = &self.gate.0;
        let (constants, wires) =
            (F::rand_vec(ROWS * gate.num_constants()), F::rand_vec(ROWS * gate.num_wires()));
        let hash = HashOut::<F>::rand();
        let rows = sys::verglas_plonky2_rows {
            count: ROWS as u64,
            constant_count: narrow(gate.num_constants()),
            wire_count: narrow(gate.num_wires()),
            constants: constants.as_ptr().cast(),
            wires: wires.as_ptr().cast(),
            public_inputs_hash: hash.elements.map(|element| element.0),
        };
        let count = gate.num_constraints();
        let mut found = vec![F::ZERO; ROWS * count];
        // SAFETY: an element is one word, and each array has the length that is declared for it.
        unsafe {
            let room = found.as_mut_ptr().cast();
            Error::check(sys::verglas_plonky2_evaluate_gate(
                ctx.as_raw(),
                &self.as_raw(),
                &rows,
                room,
                narrow(count),
            ))?;
        }
        if count > 0
            && found
                != gate
                    .eval_unfiltered_base_batch(EvaluationVarsBaseBatch::new(ROWS, &constants, &wires, &hash))
        {
            let message = format!("the library's constraints of {} differ from Plonky2's", gate.id());
            return Err(Error::new(ErrorKind::DeviceFailure, message));
        }
        Ok(())
    }
}

fn classify(gate: &GateRef<F, D>) -> (u32, [usize; 3]) {
    let gate = &gate.0;
    macro_rules! built_in {
        ($($kind:ident: $found:tt @ $type:ty => $parameters:expr,)+) => {$(
            if let Some($found) = gate.as_any().downcast_ref::<$type>() {
                return (sys::$kind, $parameters);
            }
        )+};
    }
    built_in! {
        VERGLAS_PLONKY2_NOOP: _ @ NoopGate => [0; 3],
        VERGLAS_PLONKY2_ARITHMETIC: it @ ArithmeticGate => [it.num_ops, 0, 0],
        VERGLAS_PLONKY2_ARITHMETIC_EXTENSION: it @ ArithmeticExtensionGate<D> => [it.num_ops, 0, 0],
        VERGLAS_PLONKY2_MUL_EXTENSION: it @ MulExtensionGate<D> => [it.num_ops, 0, 0],
        VERGLAS_PLONKY2_CONSTANT: _ @ ConstantGate => [gate.num_constants(), 0, 0],
        VERGLAS_PLONKY2_COSET_INTERPOLATION: it @ CosetInterpolationGate<F, D> => [it.subgroup_bits, it.degree, 0],
        VERGLAS_PLONKY2_EXPONENTIATION: it @ ExponentiationGate<F, D> => [it.num_power_bits, 0, 0],
        VERGLAS_PLONKY2_LOOKUP: _ @ LookupGate => [0; 3],
        VERGLAS_PLONKY2_LOOKUP_TABLE: _ @ LookupTableGate => [0; 3],
        VERGLAS_PLONKY2_POSEIDON: _ @ PoseidonGate<F, D> => [0; 3],
        VERGLAS_PLONKY2_POSEIDON_MDS: _ @ PoseidonMdsGate<F, D> => [0; 3],
        VERGLAS_PLONKY2_PUBLIC_INPUT: _ @ PublicInputGate => [0; 3],
        VERGLAS_PLONKY2_RANDOM_ACCESS: it @ RandomAccessGate<F, D> => [it.bits, it.num_copies, it.num_extra_constants],
        VERGLAS_PLONKY2_REDUCING: it @ ReducingGate<D> => [it.num_coeffs, 0, 0],
        VERGLAS_PLONKY2_REDUCING_EXTENSION: it @ ReducingExtensionGate<D> => [it.num_coeffs, 0, 0],
    }
    // Each base makes another type, so this one is known by its id.
    let (limbs, base) = (gate.num_wires().saturating_sub(1), gate.degree());
    if gate.id() == format!("BaseSumGate {{ num_limbs: {limbs} }} + Base: {base}") {
        return (sys::VERGLAS_PLONKY2_BASE_SUM, [limbs, base, 0]);
    }
    (sys::VERGLAS_PLONKY2_CUSTOM, [gate.num_constraints(), gate.num_wires(), gate.num_constants()])
}

/// # Safety
/// `user` is a `GateRef`, and the rest is as `verglas_plonky2_evaluator` promises.
unsafe extern "C" fn evaluate(
    user: *mut c_void,
    rows: *const sys::verglas_plonky2_rows,
    constraints: *mut u64,
) -> i32 {
    // SAFETY: the caller's promise.
    let (gate, rows) = unsafe { (&(*user.cast::<GateRef<F, D>>()).0, &*rows) };
    let count = rows.count as usize;
    let columns = |data: *const u64, width: u32| match width as usize * count {
        0 => &[][..],
        // SAFETY: likewise, and an element is one word.
        len => unsafe { slice::from_raw_parts(data.cast::<F>(), len) },
    };
    let hash = HashOut { elements: rows.public_inputs_hash.map(GoldilocksField) };
    let (constants, wires) =
        (columns(rows.constants, rows.constant_count), columns(rows.wires, rows.wire_count));
    let run =
        || gate.eval_unfiltered_base_batch(EvaluationVarsBaseBatch::new(count, constants, wires, &hash));
    match catch_unwind(AssertUnwindSafe(run)) {
        Ok(values) if values.len() == count * gate.num_constraints() => {
            // SAFETY: there is room for as many constraints as `classify` declared.
            unsafe { ptr::copy_nonoverlapping(values.as_ptr().cast(), constraints, values.len()) };
            0
        }
        _ => 1,
    }
}
