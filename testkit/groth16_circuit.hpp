// A random circuit that a given witness satisfies, and its .zkey from known secrets.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "testkit/known_secrets.hpp"

namespace verglas::testkit {

/// Each row has three terms in A and in B, and in C the constant that makes it hold. Rows take the signals in
/// turn for their first terms, so with as many rows as signals no point of the key is infinity.
template <class C>
class RandomCircuit {
  using Fr = typename C::Fr;
  using G1 = typename C::G1;
  using G2 = typename C::G2;

 public:
  static constexpr std::size_t terms = 3;

  struct Entry {
    std::uint32_t matrix;
    std::uint32_t row;
    std::uint32_t signal;
  };

  /// `witness` starts with 1, and `rows` is a power of two.
  RandomCircuit(std::vector<Fr> witness, std::size_t public_inputs, std::size_t rows)
      : witness_{std::move(witness)}, public_inputs_{public_inputs}, rows_{rows} {}

  const std::vector<Fr>& witness() const { return witness_; }
  std::size_t entry_count() const { return 2 * terms * rows_; }

  std::pair<Entry, Fr> entry(std::size_t index) const {
    SeededRandom random{1, index};
    const std::size_t row = index / (2 * terms);
    const std::size_t signal = (index % terms == 0 ? row : random()) % witness_.size();
    return {{static_cast<std::uint32_t>(index / terms % 2), static_cast<std::uint32_t>(row),
             static_cast<std::uint32_t>(signal)},
            Fr::random(random)};
  }

  std::vector<std::byte> zkey(const Context& ctx) const {
    const std::vector<Fr> secrets = random_elements<Fr>(5, 2);
    const Fr tau = secrets[0];
    const Fr alpha = secrets[1];
    const Fr beta = secrets[2];
    const Fr inverse_gamma = secrets[3].inverse();
    const Fr inverse_delta = secrets[4].inverse();
    const Columns at_tau = columns_at(lagrange_values(ctx, tau, rows_, RootPreset::snarkjs));
    const std::vector<Fr> mixed = tabulate(witness_.size(), [&](std::size_t i) {
      return (beta * at_tau.of[0][i] + alpha * at_tau.of[1][i] + (i == 0 ? at_tau.constant : Fr{})) *
             (i <= public_inputs_ ? inverse_gamma : inverse_delta);
    });
    const std::vector<Fr> doubled = lagrange_values(ctx, tau, 2 * rows_, RootPreset::snarkjs);
    const auto in_g1 = times_generator<G1>(ctx, secrets);
    const auto in_g2 = times_generator<G2>(ctx, secrets);
    const auto mixed_points = times_generator<G1>(ctx, mixed);

    Writer file;
    file.put(std::array{'z', 'k', 'e', 'y'}, std::uint32_t{1}, std::uint32_t{9});
    file.section([&] { file.put(std::uint32_t{1}); });
    file.section([&] {
      file.put(std::uint32_t{sizeof(typename G1::Field)}, G1::Field::modulus(), std::uint32_t{sizeof(Fr)},
               Fr::modulus());
      for (const std::size_t count : {witness_.size(), public_inputs_, rows_})
        file.put(static_cast<std::uint32_t>(count));
      file.put(in_g1[1], in_g1[2], in_g2[2], in_g2[3], in_g1[4], in_g2[4]);
    });
    file.list(std::span{mixed_points}.first(public_inputs_ + 1));
    file.section([&] {
      file.put(static_cast<std::uint32_t>(entry_count()));
      const Fr montgomery_unit{Fr::one().montgomery()};
      for (std::size_t i = 0; i < entry_count(); ++i) {
        const auto [place, value] = entry(i);
        file.put(place, value * montgomery_unit);
      }
    });
    file.list(times_generator<G1>(ctx, at_tau.of[0]));
    file.list(times_generator<G1>(ctx, at_tau.of[1]));
    file.list(times_generator<G2>(ctx, at_tau.of[1]));
    file.list(std::span{mixed_points}.subspan(public_inputs_ + 1));
    file.list(times_generator<G1>(
        ctx, tabulate(rows_, [&](std::size_t i) { return doubled[2 * i + 1] * inverse_delta; })));
    return std::move(file.bytes);
  }

 private:
  /// Each signal's polynomial in A and in B, and that of the constant in C.
  struct Columns {
    std::vector<Fr> of[2];
    Fr constant{};
  };

  struct Writer {
    std::vector<std::byte> bytes;
    std::uint32_t sections = 0;

    void append(std::span<const std::byte> more) { bytes.insert(bytes.end(), more.begin(), more.end()); }
    void put(const auto&... items) { (append(std::as_bytes(std::span{&items, 1})), ...); }
    void list(const auto& items) {
      section([&] { append(std::as_bytes(std::span{items})); });
    }

    void section(const auto& fill) {
      put(++sections, std::uint64_t{0});
      const std::size_t start = bytes.size();
      fill();
      const std::uint64_t length = bytes.size() - start;
      std::ranges::copy(std::as_bytes(std::span{&length, 1}), &bytes[start - sizeof length]);
    }
  };

  Columns columns_at(const std::vector<Fr>& lagrange) const {
    Columns columns{{std::vector<Fr>(witness_.size()), std::vector<Fr>(witness_.size())}};
    for (std::size_t row = 0; row < rows_; ++row) {
      Fr factors[2] = {};
      for (std::size_t i = 0; i < 2 * terms; ++i) {
        const auto [place, value] = entry(2 * terms * row + i);
        columns.of[place.matrix][place.signal] += value * lagrange[row];
        factors[place.matrix] += value * witness_[place.signal];
      }
      columns.constant += factors[0] * factors[1] * lagrange[row];
    }
    return columns;
  }

  std::vector<Fr> witness_;
  std::size_t public_inputs_;
  std::size_t rows_;
};

}  // namespace verglas::testkit
