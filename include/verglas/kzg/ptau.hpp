// Setups from snarkjs's .ptau files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>

#include "verglas/kzg/setup.hpp"

namespace verglas {

namespace detail {

template <class C>
struct Ptau {
  static kzg::Setup<C> load(const Context& ctx, const std::filesystem::path& file, std::size_t size,
                            const kzg::SetupOptions<C>& options);
  static kzg::Setup<C> read(const Context& ctx, std::span<const std::byte> bytes, std::size_t size,
                            const kzg::SetupOptions<C>& options);
};

}  // namespace detail

namespace kzg {

struct PtauInfo {
  const char* curve;   ///< Its name, such as "bn254".
  std::size_t powers;  ///< How many it has in G1: 2^(k + 1) - 1, for what snarkjs calls the power k.
  bool prepared;       ///< It has the Lagrange bases that `snarkjs powersoftau prepare phase2` adds.
};

/// Checks the file's header and the lengths of its sections, and reads no point.
PtauInfo describe_ptau(const std::filesystem::path& file);

/// The setup of the first `size` powers. The file is mapped, and only what is asked for is read. A Lagrange
/// basis that `options.keep` asks for is taken from a prepared file, whatever the root, and otherwise
/// computed. It does not check the ceremony's contributions.
template <class C>
Setup<C> load_ptau(const Context& ctx, const std::filesystem::path& file, std::size_t size,
                   const SetupOptions<C>& options = {}) {
  return detail::Ptau<C>::load(ctx, file, size, options);
}

/// The same from a file's contents, on the host and at any alignment.
template <class C>
Setup<C> read_ptau(const Context& ctx, std::span<const std::byte> bytes, std::size_t size,
                   const SetupOptions<C>& options = {}) {
  return detail::Ptau<C>::read(ctx, bytes, size, options);
}

}  // namespace kzg
}  // namespace verglas
