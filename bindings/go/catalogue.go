package verglas

// The scalar field of each curve. These types and those below only store elements: [FromIntegers] makes one, and
// [Integers] reads one.
type (
	BN254Fr    [4]uint64
	BLS12381Fr [4]uint64
	BLS12377Fr [4]uint64
	BW6761Fr   [6]uint64
	GrumpkinFr [4]uint64
	PallasFr   [4]uint64
	VestaFr    [4]uint64
)

// The other fields. An extension holds its coefficients from the constant up.
type (
	Stark252       [4]uint64
	Goldilocks     [1]uint64
	GoldilocksExt2 [2]Goldilocks
	BabyBear       [1]uint32
	BabyBearExt4   [4]BabyBear
	KoalaBear      [1]uint32
	KoalaBearExt4  [4]KoalaBear
	Mersenne31     [1]uint32
	Mersenne31Ext2 [2]Mersenne31
	Mersenne31Ext4 [4]Mersenne31
)

// The groups. Each is the type of its points' coordinates, and a parameter for [Affine] and its kin.
type (
	BN254G1    [4]uint64
	BN254G2    [2][4]uint64
	BLS12381G1 [6]uint64
	BLS12381G2 [2][6]uint64
	BLS12377G1 [6]uint64
	BLS12377G2 [2][6]uint64
	BW6761G1   [12]uint64
	BW6761G2   [12]uint64
	GrumpkinG1 [4]uint64
	PallasG1   [4]uint64
	VestaG1    [4]uint64
)

func (BN254Fr) VerglasType() string        { return "bn254" }
func (BLS12381Fr) VerglasType() string     { return "bls12-381" }
func (BLS12377Fr) VerglasType() string     { return "bls12-377" }
func (BW6761Fr) VerglasType() string       { return "bw6-761" }
func (GrumpkinFr) VerglasType() string     { return "grumpkin" }
func (PallasFr) VerglasType() string       { return "pallas" }
func (VestaFr) VerglasType() string        { return "vesta" }
func (Stark252) VerglasType() string       { return "stark252" }
func (Goldilocks) VerglasType() string     { return "goldilocks" }
func (GoldilocksExt2) VerglasType() string { return "goldilocks-ext2" }
func (BabyBear) VerglasType() string       { return "babybear" }
func (BabyBearExt4) VerglasType() string   { return "babybear-ext4" }
func (KoalaBear) VerglasType() string      { return "koalabear" }
func (KoalaBearExt4) VerglasType() string  { return "koalabear-ext4" }
func (Mersenne31) VerglasType() string     { return "mersenne31" }
func (Mersenne31Ext2) VerglasType() string { return "mersenne31-ext2" }
func (Mersenne31Ext4) VerglasType() string { return "mersenne31-ext4" }

func (BN254G1) group() string    { return "bn254-g1" }
func (BN254G2) group() string    { return "bn254-g2" }
func (BLS12381G1) group() string { return "bls12-381-g1" }
func (BLS12381G2) group() string { return "bls12-381-g2" }
func (BLS12377G1) group() string { return "bls12-377-g1" }
func (BLS12377G2) group() string { return "bls12-377-g2" }
func (BW6761G1) group() string   { return "bw6-761-g1" }
func (BW6761G2) group() string   { return "bw6-761-g2" }
func (GrumpkinG1) group() string { return "grumpkin-g1" }
func (PallasG1) group() string   { return "pallas-g1" }
func (VestaG1) group() string    { return "vesta-g1" }
