"""Usage: groth16.py circuit.zkey witness.wtns. Prints a proof and its public inputs, as snarkjs has them."""

import json
import sys

import verglas as vg

prover = vg.groth16.Prover(vg.Context(), sys.argv[1])
proof, public_inputs = prover.prove(sys.argv[2])
print(json.dumps([proof, public_inputs], indent=1))
