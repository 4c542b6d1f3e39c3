"""Fields and curves in Python's integers: the oracle of the command's tests."""

import math
from dataclasses import dataclass

Element = tuple[int, int]
"""c0 + c1 u with u^2 the curve's non-residue. Over a prime field, c1 is zero."""
Point = tuple[Element, Element]
INFINITY: Point = ((0, 0), (0, 0))


@dataclass(frozen=True)
class Curve:
    name: str
    p: int
    r: int
    generators: dict[str, Point]
    non_residue: int = -1

    def times(self, a: Element, b: Element) -> Element:
        return (a[0] * b[0] + self.non_residue * a[1] * b[1]) % self.p, (a[0] * b[1] + a[1] * b[0]) % self.p

    def minus(self, a: Element, b: Element) -> Element:
        return (a[0] - b[0]) % self.p, (a[1] - b[1]) % self.p

    def over(self, a: Element, b: Element) -> Element:
        scale = pow(b[0] ** 2 - self.non_residue * b[1] ** 2, -1, self.p)
        return self.times(a, (b[0] * scale, -b[1] * scale))

    def add(self, a: Point, b: Point) -> Point:
        if INFINITY in (a, b):
            return b if a == INFINITY else a
        (x, y), (other_x, other_y) = a, b
        if a == b:
            slope = self.over(self.times((3, 0), self.times(x, x)), self.times((2, 0), y))
        elif x == other_x:
            return INFINITY
        else:
            slope = self.over(self.minus(other_y, y), self.minus(other_x, x))
        new_x = self.minus(self.minus(self.times(slope, slope), x), other_x)
        return new_x, self.minus(self.times(slope, self.minus(x, new_x)), y)

    def multiple(self, k: int, group: str) -> Point:
        """k times the group's generator."""
        total = INFINITY
        for bit in f"{k % self.r:b}":
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, self.generators[group])
        return total

    def coordinates(self, k: int, group: str) -> list[int]:
        """Of k times the group's generator, as the command reads and writes them."""
        x, y = self.multiple(k, group)
        over_extension = self.generators[group][0][1] != 0
        return [*x, *y] if over_extension else [x[0], y[0]]


@dataclass(frozen=True)
class Field:
    name: str
    p: int
    non_squares: dict[str, int]
    """The number from which each preset derives its roots of unity."""
    extension_degrees: tuple[int, ...] = ()

    def longest(self, wanted: int) -> int:
        """The longest transform there is, up to a power of two."""
        return math.gcd(self.p - 1, wanted)

    def root(self, order: int, preset: str = "standard") -> int:
        return pow(self.non_squares[preset], (self.p - 1) // order, self.p)

    def evaluations(self, coefficients: list[int], root: int, coset: int = 1) -> list[int]:
        points = (coset * pow(root, k, self.p) for k in range(len(coefficients)))
        return [sum(c * pow(x, i, self.p) for i, c in enumerate(coefficients)) % self.p for x in points]


BN254 = Curve(
    name="bn254",
    p=0x30644E72E131A029B85045B68181585D97816A916871CA8D3C208C16D87CFD47,
    r=0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
    generators={
        "g1": ((1, 0), (2, 0)),
        "g2": (
            (
                0x1800DEEF121F1E76426A00665E5C4479674322D4F75EDADD46DEBD5CD992F6ED,
                0x198E9393920D483A7260BFB731FB5D25F1AA493335A9E71297E485B7AEF312C2,
            ),
            (
                0x12C85EA5DB8C6DEB4AAB71808DCB408FE3D1E7690C43D37B4CE6CC0166FA7DAA,
                0x090689D0585FF075EC9E99AD690C3395BC4B313370B38EF355ACDADCD122975B,
            ),
        ),
    },
)

BLS12_381 = Curve(
    name="bls12-381",
    p=0x1A0111EA397FE69A4B1BA7B6434BACD764774B84F38512BF6730D2A0F6B0F6241EABFFFEB153FFFFB9FEFFFFFFFFAAAB,
    r=0x73EDA753299D7D483339D80809A1D80553BDA402FFFE5BFEFFFFFFFF00000001,
    generators={
        "g1": (
            (
                0x17F1D3A73197D7942695638C4FA9AC0FC3688C4F9774B905A14E3A3F171BAC586C55E83FF97A1AEFFB3AF00ADB22C6BB,
                0,
            ),
            (
                0x08B3F481E3AAA0F1A09E30ED741D8AE4FCF5E095D5D00AF600DB18CB2C04B3EDD03CC744A2888AE40CAA232946C5E7E1,
                0,
            ),
        ),
        "g2": (
            (
                0x024AA2B2F08F0A91260805272DC51051C6E47AD4FA403B02B4510B647AE3D1770BAC0326A805BBEFD48056C8C121BDB8,
                0x13E02B6052719F607DACD3A088274F65596BD0D09920B61AB5DA61BBDC7F5049334CF11213945D57E5AC7D055D042B7E,
            ),
            (
                0x0CE5D527727D6E118CC9CDC6DA2E351AADFD9BAA8CBDD3A76D429A695160D12C923AC9CC3BACA289E193548608B82801,
                0x0606C4A02EA734CC32ACD2B02BC28B99CB3E287E85A763AF267492AB572E99AB3F370D275CEC1DA1AAA9075FF05F79BE,
            ),
        ),
    },
)

BLS12_377 = Curve(
    name="bls12-377",
    p=0x1AE3A4617C510EAC63B05C06CA1493B1A22D9F300F5138F1EF3622FBA094800170B5D44300000008508C00000000001,
    r=0x12AB655E9A2CA55660B44D1E5C37B00159AA76FED00000010A11800000000001,
    generators={
        "g1": (
            (
                0x8848DEFE740A67C8FC6225BF87FF5485951E2CAA9D41BB188282C8BD37CB5CD5481512FFCD394EEAB9B16EB21BE9EF,
                0,
            ),
            (
                0x1914A69C5102EFF1F674F5D30AFEEC4BD7FB348CA3E52D96D182AD44FB82305C2FE3D3634A9591AFD82DE55559C8EA6,
                0,
            ),
        ),
        "g2": (
            (
                0x18480BE71C785FEC89630A2A3841D01C565F071203E50317EA501F557DB6B9B71889F52BB53540274E3E48F7C005196,
                0xEA6040E700403170DC5A51B1B140D5532777EE6651CECBE7223ECE0799C9DE5CF89984BFF76FE6B26BFEFA6EA16AFE,
            ),
            (
                0x690D665D446F7BD960736BCBB2EFB4DE03ED7274B49A58E458C282F832D204F2CF88886D8C7C2EF094094409FD4DDF,
                0xF8169FD28355189E549DA3151A70AA61EF11AC3D591BF12463B01ACEE304C24279B83F5E52270BD9A1CDD185EB8F93,
            ),
        ),
    },
    non_residue=-5,
)

BW6_761 = Curve(
    name="bw6-761",
    p=int(
        "0122E824FB83CE0AD187C94004FAFF3EB926186A81D14688528275EF8087BE41707BA638E584E91903CEBAFF25B42304"
        "8689C8ED12F9FD9071DCD3DC73EBFF2E98A116C25667A8F8160CF8AEEAF0A437E6913E6870000082F49D00000000008B",
        16,
    ),
    r=BLS12_377.p,
    generators={
        "g1": (
            (
                int(
                    "01075B020EA190C8B277CE98A477BEAEE6A0CFB7551B27F0EE05C54B85F56FC779017FFAC15520AC11DBFCD294C2E746"
                    "A17A54CE47729B905BD71FA0C9EA097103758F9A280CA27F6750DD0356133E82055928ACA6AF603F4088F3AF66E5B43D",
                    16,
                ),
                0,
            ),
            (
                int(
                    "0058B84E0A6FC574E6FD637B45CC2A420F952589884C9EC61A7348D2A2E573A3265909F1AF7E0DBAC5B8FA1771B5B806"
                    "CC685D31717A4C55BE3FB90B6FC2CDD49F9DF141B3053253B2B08119CAD0FB93AD1CB2BE0B20D2A1BAFC8F2DB4E95363",
                    16,
                ),
                0,
            ),
        ),
        "g2": (
            (
                int(
                    "0110133241D9B816C852A82E69D660F9D61053AAC5A7115F4C06201013890F6D26B41C5DAB3DA268734EC3F1F09FEB58"
                    "C5BBCAE9AC70E7C7963317A300E1B6BACE6948CB3CD208D700E96EFBC2AD54B06410CF4FE1BF995BA830C194CD025F1C",
                    16,
                ),
                0,
            ),
            (
                int(
                    "0017C3357761369F8179EB10E4B6D2DC26B7CF9ACEC2181C81A78E2753FFE3160A1D86C80B95A59C94C97EB733293FEF"
                    "64F293DBD2C712B88906C170FFA823003EA96FCD504AFFC758AA2D3A3C5A02A591EC0594F9EAC689EB70A16728C73B61",
                    16,
                ),
                0,
            ),
        ),
    },
)

GRUMPKIN = Curve(
    name="grumpkin",
    p=BN254.r,
    r=BN254.p,
    generators={"g1": ((1, 0), (0x2CF135E7506A45D632D270D45F1181294833FC48D823F272C, 0))},
)

PASTA_P = 0x40000000000000000000000000000000224698FC094CF91B992D30ED00000001
PASTA_Q = 0x40000000000000000000000000000000224698FC0994A8DD8C46EB2100000001
PALLAS = Curve(name="pallas", p=PASTA_P, r=PASTA_Q, generators={"g1": ((PASTA_P - 1, 0), (2, 0))})
VESTA = Curve(name="vesta", p=PASTA_Q, r=PASTA_P, generators={"g1": ((PASTA_Q - 1, 0), (2, 0))})

CURVES = [BN254, BLS12_381, BLS12_377, BW6_761, GRUMPKIN, PALLAS, VESTA]

FIELDS = [
    Field("bn254", BN254.r, {"standard": 5, "snarkjs": 5, "halo2": 7, "plonky2": 5}),
    Field("bls12-381", BLS12_381.r, {"standard": 7, "snarkjs": 5, "halo2": 7}),
    Field("bls12-377", BLS12_377.r, {"standard": 22}),
    Field("bw6-761", BW6_761.r, {"standard": 15}),
    Field("grumpkin", GRUMPKIN.r, {"standard": 3}),
    Field("pallas", PALLAS.r, {"standard": 5, "halo2": 5}),
    Field("vesta", VESTA.r, {"standard": 5, "halo2": 5}),
    Field("stark252", 2**251 + 17 * 2**192 + 1, {"standard": 3}),
    Field("goldilocks", 2**64 - 2**32 + 1, {"standard": 7, "plonky2": 14293326489335486720}, (2,)),
    Field("babybear", 2**31 - 2**27 + 1, {"standard": 31}, (4,)),
    Field("koalabear", 2**31 - 2**24 + 1, {"standard": 3}, (4,)),
    Field("mersenne31", 2**31 - 1, {"standard": 7}, (2, 4)),
]
