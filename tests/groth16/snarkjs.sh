#!/usr/bin/env bash
# Has snarkjs verify our proofs, and verifies those of snarkjs, for each circuit of the test vectors. It needs npm.
# Usage: tests/groth16/snarkjs.sh VERGLAS [--sha256], where VERGLAS is the command.
# --sha256 adds circomlib's SHA-256 of one block, whose ceremony takes snarkjs some minutes.
set -euo pipefail
verglas=$(realpath "${1:?usage: $0 VERGLAS [--sha256]}")
vectors=$(realpath "${VERGLAS_VECTORS:-$(dirname "$0")/../../../shared/vectors}")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
npm install --prefix . --silent --ignore-scripts snarkjs@0.7.6 circom2@0.2.23 circomlib@2.0.5
PATH=$scratch/node_modules/.bin:$PATH

both_ways() {
  "$verglas" groth16 prove "$1/circuit.zkey" "$1/witness.wtns" ours.json our_inputs.json
  snarkjs groth16 prove "$1/circuit.zkey" "$1/witness.wtns" theirs.json their_inputs.json
  diff --ignore-all-space our_inputs.json their_inputs.json
  echo "${1##*/}, our proof: $(snarkjs groth16 verify "$1/verification_key.json" our_inputs.json ours.json)" | grep OK
  "$verglas" groth16 verify "$1/verification_key.json" their_inputs.json theirs.json
}

for key in "$vectors"/groth16/*/circuit.zkey; do both_ways "$(dirname "$key")"; done
[[ ${2-} == --sha256 ]] || exit 0

mkdir sha256
cat >block.circom <<'CIRCOM'
pragma circom 2.0.0;
include "node_modules/circomlib/circuits/sha256/sha256.circom";
component main = Sha256(256);
CIRCOM
circom2 block.circom --r1cs --wasm --O2
node --print 'JSON.stringify({in: Array.from({length: 256}, (_, i) => i % 3 & 1)})' >input.json
snarkjs wtns calculate block_js/block.wasm input.json sha256/witness.wtns
{
  snarkjs powersoftau new bn128 15 new.ptau
  snarkjs powersoftau contribute new.ptau contributed.ptau --entropy=first
  snarkjs powersoftau prepare phase2 contributed.ptau prepared.ptau
  snarkjs groth16 setup block.r1cs prepared.ptau new.zkey
  snarkjs zkey contribute new.zkey sha256/circuit.zkey --entropy=second
  snarkjs zkey export verificationkey sha256/circuit.zkey sha256/verification_key.json
} >/dev/null
both_ways sha256
