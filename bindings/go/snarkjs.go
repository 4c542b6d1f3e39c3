package verglas

import (
	"encoding/json"
	"errors"
	"math/big"
	"slices"
	"strings"
)

// snarkjs writes numbers as decimal strings, and points in projective coordinates with 0, 1 and 0 for infinity.

// A jsonPoint marshals the point that it points to.
type jsonPoint[P any] struct{ point *P }

func (p jsonPoint[P]) MarshalJSON() ([]byte, error) {
	numbers, err := Integers(*p.point)
	if err != nil {
		return nil, err
	}
	degree := len(numbers) / 2
	texts := slices.Repeat([]string{"0"}, 3*degree)
	for i, number := range numbers {
		texts[i] = number.String()
	}
	if isUnit(numbers, -1) {
		texts[degree] = "1"
	} else {
		texts[2*degree] = "1"
	}
	if degree == 1 {
		return json.Marshal(texts)
	}
	return json.Marshal(slices.Collect(slices.Chunk(texts, degree)))
}

// isUnit reports whether the number at an index is 1, and all the others are 0.
func isUnit(numbers []*big.Int, index int) bool {
	for i, number := range numbers {
		if (i == index && number.Cmp(big.NewInt(1)) != 0) || (i != index && number.Sign() != 0) {
			return false
		}
	}
	return true
}

// readNumbers takes a list of numbers, or a list of such lists, each below T's modulus.
func readNumbers[T any](name string, data json.RawMessage) ([]*big.Int, error) {
	var nested [][]json.Number
	if json.Unmarshal(data, &nested) != nil {
		nested = make([][]json.Number, 1)
		if json.Unmarshal(data, &nested[0]) != nil {
			return nil, invalid("%s is missing, or is not a list of decimal numbers", name)
		}
	}
	modulus, err := Modulus[T]()
	if err != nil {
		return nil, err
	}
	var numbers []*big.Int
	for _, text := range slices.Concat(nested...) {
		number, ok := new(big.Int).SetString(string(text), 10)
		if !ok || number.Sign() < 0 || number.Cmp(modulus) >= 0 {
			return nil, invalid("%s has %.100s, which is not a whole number below the modulus", name, text)
		}
		numbers = append(numbers, number)
	}
	return numbers, nil
}

func readPoint[P any](point *P, name string, data json.RawMessage) error {
	numbers, err := readNumbers[P](name, data)
	if err != nil {
		return err
	}
	degree := len(numbers) / 3
	switch {
	case degree == 0 || len(numbers)%3 != 0:
		return invalid("%s does not have three coordinates", name)
	case isUnit(numbers, degree):
		numbers[degree].SetInt64(0)
	case !isUnit(numbers[2*degree:], 0) || isUnit(numbers[:2*degree], -1):
		return invalid("%s is neither infinity nor a point whose z is 1", name)
	}
	*point, err = FromIntegers[P](numbers[:2*degree]...)
	return err
}

func snarkjsCurve[G1 any]() (string, error) {
	t, err := modularType[G1]()
	if err != nil {
		return "", err
	}
	return strings.NewReplacer("bn254", "bn128", "-g1", "", "-", "").Replace(t.name), nil
}

// readObject checks the protocol and the curve, which rapidsnark leaves out.
func readObject[G1 any](data []byte) (map[string]json.RawMessage, error) {
	var members map[string]json.RawMessage
	curve, err := snarkjsCurve[G1]()
	if err = errors.Join(err, json.Unmarshal(data, &members)); err != nil {
		return nil, err
	}
	for key, expected := range map[string]string{"protocol": "groth16", "curve": curve} {
		if found, ok := members[key]; ok && string(found) != `"`+expected+`"` {
			return nil, invalid("the %s is %.100s, not %s", key, found, expected)
		}
	}
	return members, nil
}

func (p Groth16Proof[G1, G2]) MarshalJSON() ([]byte, error) {
	curve, err := snarkjsCurve[G1]()
	if err != nil {
		return nil, err
	}
	return json.Marshal(map[string]any{
		"pi_a": jsonPoint[G1]{&p.A}, "pi_b": jsonPoint[G2]{&p.B}, "pi_c": jsonPoint[G1]{&p.C}, "protocol": "groth16", "curve": curve,
	})
}

func (p *Groth16Proof[G1, G2]) UnmarshalJSON(data []byte) error {
	file, err := readObject[G1](data)
	if err != nil {
		return err
	}
	return errors.Join(readPoint(&p.A, "pi_a", file["pi_a"]), readPoint(&p.B, "pi_b", file["pi_b"]), readPoint(&p.C, "pi_c", file["pi_c"]))
}

func (k *Groth16Key[G1, G2]) UnmarshalJSON(data []byte) error {
	file, err := readObject[G1](data)
	if err != nil {
		return err
	}
	var ic []json.RawMessage
	if json.Unmarshal(file["IC"], &ic) != nil {
		return invalid("IC is missing, or is not a list")
	}
	k.IC = make([]G1, len(ic))
	err = readPoint(&k.Alpha, "vk_alpha_1", file["vk_alpha_1"])
	for name, point := range map[string]*G2{"vk_beta_2": &k.Beta, "vk_gamma_2": &k.Gamma, "vk_delta_2": &k.Delta} {
		err = errors.Join(err, readPoint(point, name, file[name]))
	}
	for i := 0; err == nil && i < len(ic); i++ {
		err = readPoint(&k.IC[i], "a point of IC", ic[i])
	}
	return err
}

func (p PublicInputs[F]) MarshalJSON() ([]byte, error) {
	texts := make([]string, len(p))
	for i, input := range p {
		numbers, err := Integers(input)
		if err != nil {
			return nil, err
		}
		texts[i] = numbers[0].String()
	}
	return json.Marshal(texts)
}

func (p *PublicInputs[F]) UnmarshalJSON(data []byte) error {
	numbers, err := readNumbers[F]("the list of public inputs", data)
	*p = make([]F, len(numbers))
	for i := 0; err == nil && i < len(numbers); i++ {
		(*p)[i], err = FromIntegers[F](numbers[i])
	}
	return err
}
