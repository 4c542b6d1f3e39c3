# Every curve and field that Verglas knows. This list drives the instantiations, the command, the tests and the
# benchmarks.
verglas_curve(bn254 GROUPS G1 G2 PAIRING)
verglas_curve(bls12-381 GROUPS G1 G2 PAIRING)
verglas_curve(bls12-377 GROUPS G1 G2 PAIRING)
verglas_curve(bw6-761 GROUPS G1 G2)
verglas_curve(grumpkin GROUPS G1 NO_NTT)
verglas_curve(pallas GROUPS G1)
verglas_curve(vesta GROUPS G1)

verglas_field(stark252 Stark252 wide)
verglas_field(goldilocks Goldilocks word EXTENSIONS 2)
verglas_field(babybear BabyBear word EXTENSIONS 4)
verglas_field(koalabear KoalaBear word EXTENSIONS 4)
verglas_field(mersenne31 Mersenne31 word EXTENSIONS 2 4 NO_NTT)
