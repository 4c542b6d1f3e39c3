// From a .ptau file to a setup.
#pragma once

#include <bit>
#include <cstddef>
#include <string>
#include <vector>

#include "files/mapped_file.hpp"
#include "files/naming.hpp"
#include "kzg/ptau_file.hpp"
#include "kzg/setup.hpp"
#include "verglas/kzg/ptau.hpp"

namespace verglas::detail {

/// The k for which `root` is base^k, a bit at a time from the lowest. Both have order `size`.
template <class F>
std::size_t root_logarithm(F root, const F& base, std::size_t size) {
  std::size_t logarithm = 0;
  F inverse = base.inverse();
  for (std::size_t bit = 1; bit < size; bit *= 2, inverse = inverse.squared()) {
    if (power(root, size / (2 * bit)) == F::one()) continue;
    logarithm |= bit;
    root *= inverse;
  }
  return logarithm;
}

/// Another root of the same order has the same Lagrange points, in another order.
template <class C>
std::vector<kzg::Point<C>> reordered_basis(std::span<const std::byte> basis,
                                           const Domain<typename C::Fr>& domain, bool bit_reversed) {
  const std::size_t size = domain.size();
  const std::size_t step =
      root_logarithm(domain.root(), root_of_unity<typename C::Fr>(size, RootPreset::snarkjs), size);
  std::vector<kzg::Point<C>> points(size);
  for (std::size_t i = 0; i < size; ++i) {
    const std::size_t exponent =
        bit_reversed ? reverse_bits(static_cast<std::uint32_t>(i), std::countr_zero(size)) : i;
    points[i] = unaligned_item<kzg::Point<C>>(basis, exponent * step % size);
  }
  return points;
}

template <class C>
kzg::Setup<C> setup_from_ptau(const Context& ctx, std::span<const std::byte> bytes, const std::string& name,
                              std::size_t size, const kzg::SetupOptions<C>& options) {
  using Point = kzg::Point<C>;
  using G2Point = Affine<typename C::G2>;
  const PtauFile file{bytes, name};
  file.curve.require_to_be(C::name, name);
  require(size >= 1 && size <= file.power_count(), name, ": it has ", file.power_count(), " powers, and ",
          size, " were asked for");

  return naming(name, [&] {
    const Domain<typename C::Fr> domain = domain_for(ctx, size, 0, options);
    std::vector<Point> lagrange;
    if (options.keep == kzg::Keep::lagrange || options.keep == kzg::Keep::both) {
      const std::span<const std::byte> basis = file.lagrange(domain.size());
      if (!basis.empty()) lagrange = reordered_basis<C>(basis, domain, options.bit_reversed);
    }
    Buffer<Point> monomial{ctx, size};
    verglas::copy(ctx, file.g1_powers.first(size * sizeof(Point)), reinterpreted<std::byte>(monomial.view()));
    return kzg::Setup<C>{ctx,
                         {.monomial = monomial,
                          .lagrange = lagrange,
                          .g2 = unaligned_item<G2Point>(file.g2_powers, 0),
                          .tau_g2 = unaligned_item<G2Point>(file.g2_powers, 1)},
                         options};
  });
}

template <class C>
kzg::Setup<C> Ptau<C>::load(const Context& ctx, const std::filesystem::path& file, std::size_t size,
                            const kzg::SetupOptions<C>& options) {
  return setup_from_ptau(ctx, MappedFile{file}.bytes(), file.string(), size, options);
}

template <class C>
kzg::Setup<C> Ptau<C>::read(const Context& ctx, std::span<const std::byte> bytes, std::size_t size,
                            const kzg::SetupOptions<C>& options) {
  return setup_from_ptau(ctx, bytes, "read_ptau", size, options);
}

}  // namespace verglas::detail
