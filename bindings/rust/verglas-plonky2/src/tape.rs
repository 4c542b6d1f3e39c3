//! The commonest generators, as operations on the slots of a witness. The wires' places are those of `src/gates/` in
//! Plonky2 1.1.0.

use std::array;

use plonky2::field::extension::FieldExtension;
use plonky2::field::extension::quadratic::QuadraticExtension;
use plonky2::field::types::Field;
use plonky2::hash::poseidon::{HALF_N_FULL_ROUNDS, N_PARTIAL_ROUNDS, Poseidon, SPONGE_WIDTH};
use plonky2::util::serialization::{Buffer, Read};

use crate::{D, F};

pub type Slot = u32;

/// Each method gives `None` for a slot that is read before it is set, or set to a second value.
pub struct Slots<'a>(pub &'a mut [Option<F>]);

impl Slots<'_> {
    fn get(&self, slot: Slot) -> Option<F> {
        self.0[slot as usize]
    }

    pub fn set(&mut self, slot: Slot, value: F) -> Option<()> {
        match &mut self.0[slot as usize] {
            Some(known) => (*known == value).then_some(()),
            unset => {
                *unset = Some(value);
                Some(())
            }
        }
    }

    fn get_pair(&self, slots: [Slot; D]) -> Option<QuadraticExtension<F>> {
        Some(QuadraticExtension([self.get(slots[0])?, self.get(slots[1])?]))
    }
}

/// The wires are x, y, z and c0 x y + c1 z.
#[derive(Debug)]
pub struct Arithmetic<Wire> {
    wires: [Wire; 4],
    constants: [F; 2],
}

#[derive(Debug)]
pub enum Operation {
    Base(Arithmetic<Slot>),
    Extension(Box<Arithmetic<[Slot; D]>>),
    Poseidon(Box<[Slot; 135]>),
}

impl Operation {
    /// From a generator's id and what it serialises, with `slot` for the wire at a row and a column.
    pub fn decode(
        id: &str,
        bytes: impl FnOnce() -> Option<Vec<u8>>,
        slot: impl Fn(usize, usize) -> Slot,
    ) -> Option<Self> {
        // Wires for each operation of the gate, and constants.
        let (width, constant_count) = match id {
            "ArithmeticBaseGenerator" => (4, 2),
            "ArithmeticExtensionGenerator" => (4 * D, 2),
            "MulExtensionGenerator" => (3 * D, 1),
            "PoseidonGenerator" => (135, 0),
            _ => return None,
        };
        let bytes = bytes()?;
        let mut fields = Buffer::new(&bytes);
        let row = fields.read_usize().ok()?;
        if constant_count == 0 {
            return Some(Self::Poseidon(Box::new(array::from_fn(|column| slot(row, column)))));
        }
        let constants = [
            fields.read_field().ok()?,
            if constant_count == 2 { fields.read_field().ok()? } else { F::ZERO },
        ];
        let first = fields.read_usize().ok()?.checked_mul(width)?;
        if width == 4 {
            return Some(Self::Base(Arithmetic {
                wires: array::from_fn(|i| slot(row, first + i)),
                constants,
            }));
        }
        // A product has no z, so it takes y again, times zero.
        let columns = [0, D, width - 2 * D, width - D];
        let wires = columns.map(|column| array::from_fn(|i| slot(row, first + column + i)));
        Some(Self::Extension(Box::new(Arithmetic { wires, constants })))
    }

    #[inline]
    pub fn run(&self, slots: &mut Slots) -> Option<()> {
        match self {
            &Self::Base(Arithmetic { wires: [x, y, z, result], constants: [c0, c1] }) => {
                slots.set(result, slots.get(x)? * c0 * slots.get(y)? + slots.get(z)? * c1)
            }
            Self::Extension(operation) => {
                let Arithmetic { wires: [x, y, z, result], constants: [c0, c1] } = **operation;
                let scaled = <QuadraticExtension<F> as FieldExtension<D>>::scalar_mul;
                let value =
                    scaled(&(slots.get_pair(x)? * slots.get_pair(y)?), c0) + scaled(&slots.get_pair(z)?, c1);
                slots.set(result[0], value.0[0])?;
                slots.set(result[1], value.0[1])
            }
            Self::Poseidon(wires) => poseidon(wires, slots),
        }
    }
}

/// The wires are the input, the output, a flag that swaps the first two digests, its four changes, and the input of
/// every S-box after the first round.
fn poseidon(wires: &[Slot; 135], slots: &mut Slots) -> Option<()> {
    let mut state = [F::ZERO; SPONGE_WIDTH];
    for (element, &slot) in state.iter_mut().zip(wires) {
        *element = slots.get(slot)?;
    }
    let swap = slots.get(wires[2 * SPONGE_WIDTH])?;
    let mut later = wires[2 * SPONGE_WIDTH + 1..].iter();
    let mut note = |value| slots.set(*later.next()?, value);
    for i in 0..4 {
        note(swap * (state[i + 4] - state[i]))?;
        if swap == F::ONE {
            state.swap(i, i + 4);
        }
    }

    for full_round in 0..2 * HALF_N_FULL_ROUNDS {
        if full_round == HALF_N_FULL_ROUNDS {
            F::partial_first_constant_layer::<F, 1>(&mut state);
            state = F::mds_partial_layer_init::<F, 1>(&state);
            for round in 0..N_PARTIAL_ROUNDS {
                note(state[0])?;
                state[0] = F::sbox_monomial::<F, 1>(state[0])
                    + F::from_canonical_u64(F::FAST_PARTIAL_ROUND_CONSTANTS[round]);
                state = F::mds_partial_layer_fast(&state, round);
            }
        }
        F::constant_layer(
            &mut state,
            full_round + if full_round < HALF_N_FULL_ROUNDS { 0 } else { N_PARTIAL_ROUNDS },
        );
        if full_round > 0 {
            state.into_iter().try_for_each(&mut note)?;
        }
        F::sbox_layer(&mut state);
        state = F::mds_layer(&state);
    }
    (wires[SPONGE_WIDTH..].iter().zip(state)).try_for_each(|(&slot, value)| slots.set(slot, value))
}
