// Arguments that are items end to end: their lengths, and the points among them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "files/naming.hpp"
#include "verglas/points.hpp"

namespace verglas::detail {

/// The host, with the threads that the context may use.
inline Context on_host(const Context& ctx) { return Context{"cpu", {.max_threads = ctx.max_threads()}}; }

inline void require_items(const Bytes& bytes, std::size_t count, std::size_t each,
                          std::string_view argument) {
  require(bytes.count == count * each, argument, " must be ", count, " times ", each, " bytes, not ",
          bytes.count);
  require(bytes.contiguous(), argument, " must be contiguous");
}

inline std::size_t count_items(const Bytes& bytes, std::size_t each, std::string_view argument) {
  require(bytes.count % each == 0, argument, " must be ", each, " bytes each, and there are ", bytes.count,
          " bytes");
  require_items(bytes, bytes.count / each, each, argument);
  return bytes.count / each;
}

/// The points that whole items encode.
template <class G>
Buffer<Affine<G>> decompressed(const Context& ctx, View<const std::uint8_t> bytes, std::string_view argument,
                               points::Check within = points::Check::subgroup) {
  Buffer<Affine<G>> all{ctx, bytes.size() / sizeof(typename G::Field)};
  naming(argument, [&] { points::decompress(ctx, bytes, points::Encoding::zcash, all, within); });
  return all;
}

}  // namespace verglas::detail
