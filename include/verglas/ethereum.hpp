// Ethereum's blobs and cells: EIP-4844 and EIP-7594, byte for byte and under the specification's names.
//
// An argument is its items end to end, so a call takes one blob or a batch. Each array is contiguous, and on
// the host or on the device. Every call waits for the device, since it checks its input: a wrong length, an
// element that is not below the modulus or a point outside G1 is an error, and leaves the outputs untouched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "verglas/curve/bls12_381.hpp"
#include "verglas/kzg/setup.hpp"

namespace verglas {

namespace detail {
struct EthereumTables;
}

namespace ethereum {

inline constexpr std::size_t bytes_per_element = 32;
/// Of a commitment or a proof.
inline constexpr std::size_t bytes_per_point = 48;
inline constexpr std::size_t elements_per_blob = 4096;
inline constexpr std::size_t bytes_per_blob = elements_per_blob * bytes_per_element;
inline constexpr std::size_t elements_per_cell = 64;
inline constexpr std::size_t bytes_per_cell = elements_per_cell * bytes_per_element;
/// The first half are the blob itself.
inline constexpr std::size_t cells_per_blob = 128;

using Input = View<const std::uint8_t>;
using Output = View<std::uint8_t>;

struct SetupOptions {
  /// Builds the table that proving cells needs, which is most of the time that loading takes on a CPU.
  bool cell_proofs = true;
  /// The most that the points and their multiples may take. The points themselves, 1,152 KiB, are always
  /// kept. By default it is what pays, about 32 MiB.
  std::optional<std::size_t> max_bytes = std::nullopt;
};

/// The ceremony's points, on a device. It is immutable, its copies share the memory, and any thread or
/// context on its device may use it.
class Setup {
 public:
  /// From trusted_setup.txt. It checks that every point that it uses is what the file says it is.
  static Setup load(const Context& ctx, const std::filesystem::path& file, const SetupOptions& options = {});
  /// The same from the file's contents.
  static Setup parse(const Context& ctx, std::string_view text, const SetupOptions& options = {});

  /// For the functions of verglas/kzg.hpp. It has the Lagrange basis, in a blob's order.
  const kzg::Setup<bls12_381::Curve>& kzg() const;
  Device device() const { return kzg().device(); }
  std::size_t memory_bytes() const;

 private:
  friend struct detail::EthereumTables;
  Setup() = default;

  std::shared_ptr<const detail::EthereumTables> tables_;
};

void blob_to_kzg_commitment(const Context& ctx, const Setup& setup, Input blobs, Output commitments);

/// Opens each blob at its own z, which may lie in the domain.
void compute_kzg_proof(const Context& ctx, const Setup& setup, Input blobs, Input zs, Output proofs,
                       Output ys);

/// It does not check that the commitments are those of the blobs.
void compute_blob_kzg_proof(const Context& ctx, const Setup& setup, Input blobs, Input commitments,
                            Output proofs);

/// One opening in host memory, on the calling thread.
[[nodiscard]] bool verify_kzg_proof(const Setup& setup, Input commitment, Input z, Input y, Input proof);

[[nodiscard]] bool verify_blob_kzg_proof(const Context& ctx, const Setup& setup, Input blob, Input commitment,
                                         Input proof);

/// True for none.
[[nodiscard]] bool verify_blob_kzg_proof_batch(const Context& ctx, const Setup& setup, Input blobs,
                                               Input commitments, Input proofs);

/// These two write cells_per_blob cells, and as many proofs, for one blob after another.
void compute_cells(const Context& ctx, const Setup& setup, Input blobs, Output cells);
void compute_cells_and_kzg_proofs(const Context& ctx, const Setup& setup, Input blobs, Output cells,
                                  Output proofs);

/// All the cells and proofs from half of the cells or more, whose indices rise. In a batch every blob has
/// those same cells, and the outputs' lengths say how many blobs there are. Verify the cells first: as in the
/// specification, those of no one blob give a meaningless result.
void recover_cells_and_kzg_proofs(const Context& ctx, const Setup& setup,
                                  std::span<const std::uint64_t> cell_indices, Input known_cells,
                                  Output cells, Output proofs);

/// Each cell has its own commitment, index and proof. Any may repeat. True for none.
[[nodiscard]] bool verify_cell_kzg_proof_batch(const Context& ctx, const Setup& setup, Input commitments,
                                               std::span<const std::uint64_t> cell_indices, Input cells,
                                               Input proofs);

}  // namespace ethereum
}  // namespace verglas
