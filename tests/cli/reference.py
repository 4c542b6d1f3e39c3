"""Fields and curves in Python's integers: the oracle of the command's tests."""

from dataclasses import dataclass

Element = tuple[int, int]
"""c0 + c1 u with u^2 = -1. In G1, c1 is zero."""
Point = tuple[Element, Element]
INFINITY: Point = ((0, 0), (0, 0))


@dataclass(frozen=True)
class Curve:
    name: str
    p: int
    r: int
    non_squares: dict[str, int]
    """The number from which each preset derives its roots of unity."""
    generators: dict[str, Point]

    def times(self, a: Element, b: Element) -> Element:
        return (a[0] * b[0] - a[1] * b[1]) % self.p, (a[0] * b[1] + a[1] * b[0]) % self.p

    def minus(self, a: Element, b: Element) -> Element:
        return (a[0] - b[0]) % self.p, (a[1] - b[1]) % self.p

    def over(self, a: Element, b: Element) -> Element:
        scale = pow(b[0] ** 2 + b[1] ** 2, -1, self.p)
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

    def root(self, order: int, preset: str = "standard") -> int:
        return pow(self.non_squares[preset], (self.r - 1) // order, self.r)

    def evaluations(self, coefficients: list[int], root: int, coset: int = 1) -> list[int]:
        points = (coset * pow(root, k, self.r) for k in range(len(coefficients)))
        return [sum(c * pow(x, i, self.r) for i, c in enumerate(coefficients)) % self.r for x in points]


def coordinates(point: Point, group: str) -> list[int]:
    x, y = point
    return [x[0], y[0]] if group == "g1" else [*x, *y]


BN254 = Curve(
    name="bn254",
    p=0x30644E72E131A029B85045B68181585D97816A916871CA8D3C208C16D87CFD47,
    r=0x30644E72E131A029B85045B68181585D2833E84879B9709143E1F593F0000001,
    non_squares={"standard": 5, "snarkjs": 5, "halo2": 7},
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
    non_squares={"standard": 7, "snarkjs": 5, "halo2": 7},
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

CURVES = [BN254, BLS12_381]
