# Every curve that Verglas knows. This list drives the instantiations, the command, the tests and the benchmarks.
verglas_curve(bn254 GROUPS G1 G2)
verglas_curve(bls12-381 GROUPS G1 G2)
