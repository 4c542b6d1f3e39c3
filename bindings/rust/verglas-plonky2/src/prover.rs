use std::sync::{Arc, PoisonError, RwLock};

use log::Level;
use plonky2::iop::target::Target;
use plonky2::iop::witness::{PartialWitness, PartitionWitness, Witness as _};
use plonky2::plonk::circuit_data::{CircuitData, CommonCircuitData, ProverOnlyCircuitData};
use plonky2::plonk::proof::ProofWithPublicInputs;
use plonky2::plonk::prover::set_lookup_wires;
use plonky2::util::timing::TimingTree;
use verglas::{Array, Buffer};

use crate::circuit::Circuit;
use crate::schedule::{Generators, Schedule};
use crate::witness::{or_zero, public_inputs, unsatisfied, without_panics};
use crate::{Config, Context, D, Error, ErrorKind, F, Result, Witness};

/// How [`Prover::prove_witness`] works.
#[derive(Debug, Default)]
pub struct ProveOptions<'t> {
    /// The proof-of-work witness, which must be valid. By default it is the least.
    pub nonce: Option<F>,
    /// Gets the stages under Plonky2's own names. Each then waits for the device.
    pub timing: Option<&'t mut TimingTree>,
}

/// A schedule, and on the device, the slot of each wire.
#[derive(Debug)]
struct Plan {
    schedule: Schedule,
    places: Arc<Buffer<u64>>,
}

/// A circuit on a device. Any number of threads may prove with it.
#[derive(Debug)]
pub struct Prover<'a, C: Config> {
    ctx: Context,
    circuit: Circuit<'a>,
    generators: Generators<'a, C>,
    plan: RwLock<Option<Arc<Plan>>>,
}

impl<'a, C: Config> Prover<'a, C> {
    /// Commits to the circuit's constants on the context's device, and checks every gate's kernel there.
    pub fn new(ctx: &Context, circuit: &'a CircuitData<F, C, D>) -> Result<Self> {
        Self::from_parts(ctx, &circuit.prover_only, &circuit.common)
    }

    /// The same from the parts of a `ProverCircuitData`.
    pub fn from_parts(
        ctx: &Context,
        data: &'a ProverOnlyCircuitData<F, C, D>,
        common: &'a CommonCircuitData<F, D>,
    ) -> Result<Self> {
        let circuit = Circuit::new(ctx, data, common)?;
        Ok(Self {
            ctx: ctx.clone(),
            circuit,
            generators: Generators { data, common },
            plan: RwLock::default(),
        })
    }

    /// A proof that Plonky2's verifier accepts. The first call also works out the generators' order, and so takes
    /// longer.
    pub fn prove(&self, inputs: PartialWitness<F>) -> Result<ProofWithPublicInputs<F, C, D>> {
        self.prove_witness(&self.generate_witness(&inputs)?, ProveOptions::default())
    }

    /// The same, with its stages.
    pub fn prove_with_timing(
        &self,
        inputs: PartialWitness<F>,
        timing: &mut TimingTree,
    ) -> Result<ProofWithPublicInputs<F, C, D>> {
        let name = format!("run {} generators", self.generators.data.generators.len());
        let witness = timed(Some(timing), &name, || self.generate_witness(&inputs))?;
        self.prove_witness(&witness, ProveOptions { timing: Some(timing), ..Default::default() })
    }

    /// The first half of [`prove`](Self::prove), on the calling thread. Other threads can keep the device busy
    /// meanwhile.
    pub fn generate_witness(&self, inputs: &PartialWitness<F>) -> Result<Witness> {
        let known = self.plan.read().unwrap_or_else(PoisonError::into_inner).clone();
        let (plan, values) = without_panics(|| {
            let replayed = known
                .and_then(|plan| self.generators.replay(&plan.schedule, inputs).map(|values| (plan, values)));
            replayed.map_or_else(|| self.plan_anew(inputs), Ok)
        })?;
        let value = |target| values[plan.schedule.slots[self.generators.index(target)]];
        Ok(Witness {
            public_inputs: public_inputs(&self.generators.data.public_inputs, value)?,
            values: values.iter().copied().map(or_zero).collect(),
            places: Some(plan.places.clone()),
        })
    }

    /// Takes over what Plonky2's `generate_partial_witness` returned for this circuit.
    pub fn adopt_witness(&self, mut witness: PartitionWitness<F>) -> Result<Witness> {
        let Generators { data, common } = self.generators;
        if witness.representative_map != data.representative_map
            || witness.values.len() != data.representative_map.len()
        {
            return Err(Error::new(ErrorKind::InvalidArgument, "the witness is of another circuit"));
        }
        without_panics(|| set_lookup_wires(data, common, &mut witness).map_err(unsatisfied))?;
        Ok(Witness {
            public_inputs: public_inputs(&data.public_inputs, |target| witness.try_get_target(target))?,
            values: self.wires().map(|wire| or_zero(witness.try_get_target(wire))).collect(),
            places: None,
        })
    }

    /// The second half of [`prove`](Self::prove).
    pub fn prove_witness(
        &self,
        witness: &Witness,
        mut options: ProveOptions,
    ) -> Result<ProofWithPublicInputs<F, C, D>> {
        let ctx = &self.ctx;
        let waits = options.timing.is_some();
        let expand = |places: &Arc<Buffer<u64>>| {
            timed(options.timing.as_deref_mut(), "compute full witness", || {
                let mut wires = Buffer::zeroed(ctx, places.len())?;
                verglas::vec::gather(ctx, &witness.values, &**places, &mut wires)?;
                if waits { ctx.synchronize().map(|()| wires) } else { Ok(wires) }
            })
        };
        let expanded = witness.places.as_ref().map(expand).transpose()?;
        let wires = expanded.as_ref().map_or(witness.values.view(), Array::view);
        let bytes = self.circuit.prove(ctx, wires, &witness.public_inputs, options)?;
        ProofWithPublicInputs::from_bytes(bytes, self.generators.common).map_err(|_| {
            Error::new(ErrorKind::InvalidArgument, "the circuit's data does not match the proof's shape")
        })
    }

    fn plan_anew(&self, inputs: &PartialWitness<F>) -> Result<(Arc<Plan>, Vec<Option<F>>)> {
        let (schedule, values) = self.generators.record(inputs)?;
        let places: Vec<_> =
            self.wires().map(|wire| schedule.slots[self.generators.index(wire)] as u64).collect();
        let plan = Arc::new(Plan { schedule, places: Arc::new(Buffer::copy_of(&self.ctx, &places)?) });
        *self.plan.write().unwrap_or_else(PoisonError::into_inner) = Some(plan.clone());
        Ok((plan, values))
    }

    /// In the library's order: column by column.
    fn wires(&self) -> impl Iterator<Item = Target> {
        let (columns, rows) = (self.generators.common.config.num_wires, self.generators.common.degree());
        (0..columns).flat_map(move |column| (0..rows).map(move |row| Target::wire(row, column)))
    }
}

fn timed<T>(timing: Option<&mut TimingTree>, name: &str, work: impl FnOnce() -> T) -> T {
    let Some(timing) = timing else { return work() };
    timing.push(name, Level::Debug);
    let result = work();
    timing.pop();
    result
}
