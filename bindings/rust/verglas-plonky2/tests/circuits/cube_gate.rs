//! A gate that Plonky2 does not have: wire 1 is the cube of wire 0, plus a constant.

use plonky2::field::extension::quadratic::QuadraticExtension;
use plonky2::field::types::Field;
use plonky2::gates::gate::Gate;
use plonky2::iop::ext_target::ExtensionTarget;
use plonky2::iop::generator::{GeneratedValues, SimpleGenerator, WitnessGeneratorRef};
use plonky2::iop::target::Target;
use plonky2::iop::witness::{PartitionWitness, Witness, WitnessWrite};
use plonky2::plonk::circuit_builder::CircuitBuilder;
use plonky2::plonk::circuit_data::CommonCircuitData;
use plonky2::plonk::vars::{EvaluationTargets, EvaluationVars};
use plonky2::util::serialization::{Buffer, IoError, IoResult};

use super::F;

#[derive(Debug)]
pub struct CubeGate {
    pub error: F,
}

impl Gate<F, 2> for CubeGate {
    fn id(&self) -> String {
        "CubeGate".into()
    }

    fn serialize(&self, _: &mut Vec<u8>, _: &CommonCircuitData<F, 2>) -> IoResult<()> {
        Err(IoError)
    }

    fn deserialize(_: &mut Buffer, _: &CommonCircuitData<F, 2>) -> IoResult<Self> {
        Err(IoError)
    }

    fn eval_unfiltered(&self, vars: EvaluationVars<F, 2>) -> Vec<QuadraticExtension<F>> {
        vec![vars.local_wires[0].cube() + vars.local_constants[0] - vars.local_wires[1]]
    }

    fn eval_unfiltered_circuit(
        &self,
        builder: &mut CircuitBuilder<F, 2>,
        vars: EvaluationTargets<2>,
    ) -> Vec<ExtensionTarget<2>> {
        let cube = builder.cube_extension(vars.local_wires[0]);
        let due = builder.add_extension(cube, vars.local_constants[0]);
        vec![builder.sub_extension(due, vars.local_wires[1])]
    }

    fn generators(&self, row: usize, constants: &[F]) -> Vec<WitnessGeneratorRef<F, 2>> {
        vec![WitnessGeneratorRef::new(CubeGenerator { row, addend: constants[0] + self.error }.adapter())]
    }

    fn num_wires(&self) -> usize {
        2
    }

    fn num_constants(&self) -> usize {
        1
    }

    fn degree(&self) -> usize {
        3
    }

    fn num_constraints(&self) -> usize {
        1
    }
}

#[derive(Debug)]
struct CubeGenerator {
    row: usize,
    addend: F,
}

impl SimpleGenerator<F, 2> for CubeGenerator {
    fn id(&self) -> String {
        "CubeGenerator".into()
    }

    fn dependencies(&self) -> Vec<Target> {
        vec![Target::wire(self.row, 0)]
    }

    fn run_once(&self, witness: &PartitionWitness<F>, out: &mut GeneratedValues<F>) -> anyhow::Result<()> {
        out.set_target(
            Target::wire(self.row, 1),
            witness.get_target(Target::wire(self.row, 0)).cube() + self.addend,
        )
    }

    fn serialize(&self, _: &mut Vec<u8>, _: &CommonCircuitData<F, 2>) -> IoResult<()> {
        Err(IoError)
    }

    fn deserialize(_: &mut Buffer, _: &CommonCircuitData<F, 2>) -> IoResult<Self> {
        Err(IoError)
    }
}
