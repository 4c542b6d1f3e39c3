"""Fields and curves in Python's own integers, on the values that the package takes and gives."""

import random
from functools import reduce

# u**degree in each extension, and u**2 in each G2's Fq2.
NON_RESIDUES = {
    "goldilocks-ext2": 7,
    "babybear-ext4": 11,
    "koalabear-ext4": 3,
    "mersenne31-ext2": -1,
    "bn254-g2": -1,
    "bls12-381-g2": -1,
    "bls12-377-g2": -5,
}


class Arithmetic:
    def __init__(self, name, modulus, degree):
        self.name, self.p, self.degree = name, modulus, degree
        self.zero, self.one = self.lift(0), self.lift(1)

    @staticmethod
    def of(field):
        return Arithmetic(field.name, field.modulus, field.degree)

    def value(self, numbers):
        return numbers[0] % self.p if self.degree == 1 else tuple(n % self.p for n in numbers)

    def numbers(self, a):
        return a if isinstance(a, tuple) else (a, *[0] * (self.degree - 1))

    def lift(self, a):
        return self.value(self.numbers(a))

    def draw(self, count, seed=1):
        """Zero, -1 and then uniform elements."""
        source = random.Random(seed)
        uniform = [self.value([source.randrange(self.p) for _ in range(self.degree)]) for _ in range(count)]
        return [self.zero, self.lift(-1), *uniform][:count] if seed == 1 else uniform

    def add(self, a, b):
        return self.value([x + y for x, y in zip(self.numbers(a), self.numbers(b), strict=True)])

    def subtract(self, a, b):
        return self.add(a, self.multiply(b, -1))

    def multiply(self, a, b):
        a, b = self.numbers(a), self.numbers(b)
        if self.name == "mersenne31-ext4":  # A tower, with u**2 = 2 + i.
            half = Arithmetic("mersenne31-ext2", self.p, 2)
            low = half.add(half.multiply(a[:2], b[:2]), half.multiply(half.multiply(a[2:], b[2:]), (2, 1)))
            return low + half.add(half.multiply(a[:2], b[2:]), half.multiply(a[2:], b[:2]))
        product = [0] * self.degree
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                product[(i + j) % self.degree] += (
                    x * y * (NON_RESIDUES[self.name] if i + j >= self.degree else 1)
                )
        return self.value(product)

    def power(self, a, exponent):
        result = self.one
        for bit in bin(exponent)[2:]:
            result = self.multiply(self.multiply(result, result), a if bit == "1" else 1)
        return result

    def invert(self, a):
        if a == self.zero:
            return a
        if self.degree == 1:
            return pow(a, -1, self.p)
        if self.degree == 2:
            conjugate = (a[0], -a[1])
            return self.multiply(conjugate, pow(self.multiply(a, conjugate)[0], -1, self.p))
        return self.power(a, self.p**self.degree - 2)

    def sum(self, values):
        return reduce(self.add, values, self.zero)

    def dot(self, a, b):
        return self.sum(self.multiply(x, y) for x, y in zip(a, b, strict=True))

    def evaluate(self, coefficients, x):
        return reduce(
            lambda total, c: self.add(self.multiply(total, x), c), reversed(coefficients), self.zero
        )

    def convolve(self, a, b):
        product = [self.zero] * (len(a) + len(b) - 1)
        for i, x in enumerate(a):
            for j, y in enumerate(b):
                product[i + j] = self.add(product[i + j], self.multiply(x, y))
        return product


class Curve:
    """Affine chords and tangents on y**2 = x**3 + b."""

    def __init__(self, group):
        self.generator, self.order = group.generator, group.order
        degree = 2 if isinstance(self.generator[0], tuple) else 1
        self.fq = Arithmetic(group.name, group.coordinate_modulus, degree)

    def add(self, a, b):
        if a is None or b is None:
            return a or b
        fq, (x1, y1), (x2, y2) = self.fq, a, b
        if x1 != x2:
            rise, run = fq.subtract(y2, y1), fq.subtract(x2, x1)
        elif y1 == y2:
            rise, run = fq.multiply(fq.multiply(x1, x1), 3), fq.add(y1, y1)
        else:
            return None
        slope = fq.multiply(rise, fq.invert(run))
        x3 = fq.subtract(fq.multiply(slope, slope), fq.add(x1, x2))
        return x3, fq.subtract(fq.multiply(slope, fq.subtract(x1, x3)), y1)

    def times(self, k):
        """k times the generator."""
        result = None
        for bit in bin(k % self.order)[2:]:
            result = self.add(self.add(result, result), self.generator if bit == "1" else None)
        return result


def bit_reversed(values):
    bits = len(values).bit_length() - 1
    return [values[int(f"{i:0{bits}b}"[::-1], 2)] for i in range(len(values))]


def columns(rows):
    return [list(column) for column in zip(*rows, strict=True)]
