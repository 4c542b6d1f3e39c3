# Every curve and field that Verglas knows. This list drives the instantiations, the command, the tests and the
# benchmarks.
verglas_curve(bn254 GROUPS G1 G2)
verglas_curve(bls12-381 GROUPS G1 G2)

verglas_field(goldilocks Goldilocks word EXTENSIONS 2)
verglas_field(babybear BabyBear word EXTENSIONS 4)
verglas_field(koalabear KoalaBear word EXTENSIONS 4)
verglas_field(mersenne31 Mersenne31 word EXTENSIONS 2 4 NO_NTT)
