//! The order in which a circuit's generators run.
//!
//! Only running a generator shows what it sets, so the order is recorded from one witness and replayed for the
//! next. A replay keeps its values in *slots*: one for each class of equal targets that was set, in the order of
//! their setting. Every other target has slot 0, which must stay unset. Whatever goes wrong in a replay, it just
//! gives up, and a new recording either succeeds or finds the cause.

use std::collections::VecDeque;

use plonky2::field::types::Sample;
use plonky2::iop::generator::GeneratedValues;
use plonky2::iop::target::Target;
use plonky2::iop::witness::{PartialWitness, PartitionWitness, Witness as _, WitnessWrite};
use plonky2::plonk::circuit_data::{CommonCircuitData, ProverOnlyCircuitData};
use plonky2::plonk::prover::set_lookup_wires;
use plonky2::util::serialization::{Buffer, Read};
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::tape::{Operation, Slot, Slots};
use crate::witness::unsatisfied;
use crate::{Config, D, Error, ErrorKind, F, Result};

/// The parts of a circuit that generate its witnesses.
#[derive(Debug)]
pub struct Generators<'a, C: Config> {
    pub data: &'a ProverOnlyCircuitData<F, C, D>,
    pub common: &'a CommonCircuitData<F, D>,
}

/// A generator that set something or finished.
#[derive(Clone, Copy, Debug)]
struct Run {
    generator: usize,
    finishes: bool,
}

#[derive(Debug)]
enum Step {
    Tape(Operation),
    Random(Slot),
    Call(Run),
}

#[derive(Debug)]
pub struct Schedule {
    steps: Vec<Step>,
    /// By a target's index. It stands in for the circuit's representative map.
    pub slots: Vec<usize>,
    slot_count: usize,
}

impl<C: Config> Generators<'_, C> {
    fn witness<'m>(&self, map: &'m [usize], values: Vec<Option<F>>) -> PartitionWitness<'m, F> {
        PartitionWitness {
            values,
            representative_map: map,
            num_wires: self.common.config.num_wires,
            degree: self.common.degree(),
        }
    }

    pub fn index(&self, target: Target) -> usize {
        target.index(self.common.config.num_wires, self.common.degree())
    }

    /// Runs each generator whenever a target that it watches is set, as Plonky2 does. It returns the values by slot.
    pub fn record(&self, inputs: &PartialWitness<F>) -> Result<(Schedule, Vec<Option<F>>)> {
        let (generators, classes) = (&self.data.generators, &self.data.representative_map);
        let mut witness = self.witness(classes, vec![None; classes.len()]);
        let mut set_classes = Vec::new();
        for (&target, &value) in &inputs.target_values {
            if self.index(target) >= classes.len() {
                return Err(Error::new(
                    ErrorKind::InvalidArgument,
                    format!("{target:?} is not a target of this circuit"),
                ));
            }
            set_classes.extend(witness.set_target_returning_rep(target, value).map_err(unsatisfied)?);
        }

        let mut runs = Vec::with_capacity(generators.len());
        let mut finished = vec![false; generators.len()];
        let mut queue: VecDeque<_> = (0..generators.len()).collect();
        let mut generated = GeneratedValues::empty();
        while let Some(generator) = queue.pop_front() {
            if finished[generator] {
                continue;
            }
            let finishes = generators[generator].0.run(&witness, &mut generated);
            finished[generator] = finishes;
            if finishes || !generated.target_values.is_empty() {
                runs.push(Run { generator, finishes });
            }
            for (target, value) in generated.target_values.drain(..) {
                let Some(class) = witness.set_target_returning_rep(target, value).map_err(unsatisfied)?
                else {
                    continue;
                };
                set_classes.push(class);
                queue.extend(
                    self.data
                        .generator_indices_by_watches
                        .get(&class)
                        .into_iter()
                        .flatten()
                        .filter(|&&i| !finished[i]),
                );
            }
        }
        if finished.contains(&false) {
            return Err(self.why_stuck(&witness, &finished));
        }
        set_lookup_wires(self.data, self.common, &mut witness).map_err(unsatisfied)?;
        Ok(self.compile(&runs, set_classes, &witness.values))
    }

    fn why_stuck(&self, witness: &PartitionWitness<F>, finished: &[bool]) -> Error {
        let stuck = || {
            self.data
                .generators
                .iter()
                .zip(finished)
                .filter(|&(_, &done)| !done)
                .map(|(generator, _)| &generator.0)
        };
        let unset = |targets: Vec<Target>| targets.into_iter().find(|&target| !witness.contains(target));
        if let Some(failed) = stuck().find(|generator| unset(generator.watch_list()).is_none()) {
            return unsatisfied(format!("a {} refuses its inputs", failed.id()));
        }
        let (generator, target) = stuck()
            .find_map(|generator| Some((generator, unset(generator.watch_list())?)))
            .expect("one is stuck");
        // A user knows the virtual target, and not the wire that copies it.
        let classes = &self.data.representative_map;
        let mut virtual_classes = classes[self.index(Target::VirtualTarget { index: 0 })..].iter();
        let index = virtual_classes.position(|&class| class == classes[self.index(target)]);
        let target = index.map_or(target, |index| Target::VirtualTarget { index });
        unsatisfied(format!(
            "it is incomplete: {target:?} is never set, and a {} waits for it",
            generator.id()
        ))
    }

    fn compile(
        &self,
        runs: &[Run],
        set_classes: Vec<usize>,
        by_class: &[Option<F>],
    ) -> (Schedule, Vec<Option<F>>) {
        let mut values = vec![None];
        let mut class_slots = vec![0; by_class.len()];
        for class in set_classes.into_iter().chain(0..by_class.len()) {
            if by_class[class].is_some() && class_slots[class] == 0 {
                class_slots[class] = values.len();
                values.push(by_class[class]);
            }
        }
        let slots: Vec<_> = self.data.representative_map.iter().map(|&class| class_slots[class]).collect();
        let steps =
            runs.iter().map(|&run| self.step(run, &slots, &mut values).unwrap_or(Step::Call(run))).collect();
        (Schedule { steps, slots, slot_count: values.len() }, values)
    }

    /// An operation replaces a generator only if it gives the very values that were recorded.
    fn step(&self, run: Run, slots: &[usize], values: &mut [Option<F>]) -> Option<Step> {
        let generator = &self.data.generators[run.generator].0;
        let bytes = || {
            let mut bytes = Vec::new();
            generator.serialize(&mut bytes, self.common).ok().map(|()| bytes)
        };
        let slot = |target| slots.get(self.index(target)).and_then(|&slot| slot.try_into().ok()).unwrap_or(0);
        let id = generator.id();
        if id == "RandomValueGenerator" {
            return Some(Step::Random(slot(Buffer::new(&bytes()?).read_target().ok()?)));
        }
        let operation = Operation::decode(&id, bytes, |row, column| slot(Target::wire(row, column)))?;
        let agrees = operation.run(&mut Slots(values)).is_some();
        (values[0].take().is_none() && agrees).then_some(Step::Tape(operation))
    }

    /// The values by slot, unless these inputs need another schedule or satisfy none.
    pub fn replay(&self, schedule: &Schedule, inputs: &PartialWitness<F>) -> Option<Vec<Option<F>>> {
        let mut witness = self.witness(&schedule.slots, vec![None; schedule.slot_count]);
        for (&target, &value) in &inputs.target_values {
            schedule.slots.get(self.index(target))?;
            witness.set_target(target, value).ok()?;
        }
        let mut random = StdRng::from_entropy();
        let mut generated = GeneratedValues::empty();
        for step in &schedule.steps {
            match step {
                Step::Tape(operation) => operation.run(&mut Slots(&mut witness.values))?,
                &Step::Random(slot) => Slots(&mut witness.values).set(slot, F::sample(&mut random))?,
                &Step::Call(Run { generator, finishes }) => {
                    let finished = self.data.generators[generator].0.run(&witness, &mut generated);
                    (finished == finishes).then_some(())?;
                    generated
                        .target_values
                        .drain(..)
                        .try_for_each(|(target, value)| witness.set_target(target, value))
                        .ok()?;
                }
            }
        }
        set_lookup_wires(self.data, self.common, &mut witness).ok()?;
        witness.values[0].is_none().then_some(witness.values)
    }
}
