// verglas hash and verglas merkle

#include <algorithm>
#include <cstdint>

#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/table.hpp"
#include "verglas/build.hpp"
#include "verglas/field/text.hpp"
#include "verglas/merkle.hpp"

namespace verglas::cli {
namespace {

using Byte = std::uint8_t;

/// One digest a line.
template <class F>
void print(std::ostream& out, const std::vector<F>& digests, std::size_t size) {
  for (std::size_t i = 0; i < digests.size(); ++i) out << digests[i] << ((i + 1) % size == 0 ? '\n' : ' ');
}

void print(std::ostream& out, const std::vector<Byte>& digests, std::size_t size) {
  for (std::size_t i = 0; i < digests.size(); i += size)
    out << hex_of(std::span{digests}.subspan(i, size)) << '\n';
}

template <class T, class Digest>
Hasher<T, Digest> preset(const Context& ctx, const std::string& name, [[maybe_unused]] std::size_t inputs) {
  if constexpr (std::same_as<Digest, Byte>) {
    return {ctx, name};
  } else {
    return {ctx, name, static_cast<int>(std::min<std::size_t>(inputs, INT32_MAX))};
  }
}

/// The leaves, one after another.
template <class T>
std::vector<T> read_leaves(const Table& table) {
  if constexpr (std::same_as<T, Byte>) {
    std::vector<std::vector<Byte>> leaves(table.size());
    table.read_rows("bytes", [&](std::size_t i, Table::Cells cells) { leaves[i] = parse_bytes(cells[0]); });
    const std::size_t width = leaves[0].size();
    std::vector<Byte> matrix(width * leaves.size());
    table.read_rows("bytes", [&](std::size_t i, Table::Cells /*cells*/) {
      detail::require(leaves[i].size() == width, "the leaf has ", leaves[i].size(), " bytes, and the first ",
                      width);
      std::ranges::copy(leaves[i], matrix.data() + i * width);
    });
    return matrix;
  } else {
    const std::size_t width = table.width();
    std::vector<T> matrix(width * table.size());
    table.read_even_rows([&](std::size_t i, Table::Cells cells) {
      std::ranges::transform(cells, &matrix[i * width], parse<T>);
    });
    return matrix;
  }
}

template <class T, class Digest>
void print_digest(const Context& ctx, const HashRequest& request, std::ostream& out) {
  std::string file;
  std::vector<T> elements;
  View<const T> message;
  if constexpr (std::same_as<T, Byte>) {
    detail::require(request.values.size() == 1, request.choice.hash,
                    " takes one file, or with --field, field elements");
    file = read_file(request.values[0]);
    message = {reinterpret_cast<const Byte*>(file.data()), file.size()};
  } else {
    for (const std::string& value : request.values) elements.push_back(parse<T>(value));
    message = elements;
  }
  const auto hasher = preset<T, Digest>(ctx, request.choice.hash, message.size());
  std::vector<Digest> digest(hasher.digest_size());
  hash(ctx, hasher, rows(message, 1), digest);
  print(out, digest, digest.size());
}

template <class T, class Digest>
void print_cap(const Context& ctx, const MerkleRequest& request, std::ostream& out) {
  const Table table{request.file};
  detail::require(table.size() > 0, table.name(), " has no leaves");
  const std::vector<T> leaves = read_leaves<T>(table);
  const std::size_t width = leaves.size() / table.size();
  // Where a preset has several widths, a leaf of one element is not hashed, so any width serves.
  const auto node_hasher =
      preset<T, Digest>(ctx, request.choice.hash, static_cast<std::size_t>(request.options.arity));
  const auto leaf_hasher = width == 1 ? node_hasher : preset<T, Digest>(ctx, request.choice.hash, width);
  const MerkleTree tree{ctx, leaf_hasher, node_hasher, rows(leaves, table.size()), request.options};
  print(out, tree.cap(ctx), node_hasher.digest_size());
}

/// Calls use.operator()<T, Digest>() with the types of the chosen hash.
template <class Use>
void with_types(const HashChoice& choice, const Use& use) {
  const bool of_bytes = std::ranges::count(byte_hash_presets, choice.hash) > 0;
  const std::string field =
      choice.field.empty() && choice.hash == "keccak-plonky2" ? "goldilocks" : choice.field;
  if (of_bytes && field.empty()) return use.template operator()<Byte, Byte>();
  bool found = false;
  PrimeFields::for_each([&]<class F>() {
    if (of_bytes ? field != F::name : std::ranges::count(sponge_presets<F>(), choice.hash) == 0) return;
    detail::require(field.empty() || field == F::name, choice.hash, " is over ", F::name, ", not ", field);
    found = true;
    of_bytes ? use.template operator()<F, Byte>() : use.template operator()<F, F>();
  });
  detail::require(found, "this build does not have the field ", field);
}

}  // namespace

std::vector<std::string> hash_names() {
  std::vector<std::string> names{byte_hash_presets.begin(), byte_hash_presets.end()};
  PrimeFields::for_each([&]<class F>() {
    for (const std::string_view name : sponge_presets<F>()) names.emplace_back(name);
  });
  return names;
}

void run_hash(const Context& ctx, const HashRequest& request, std::ostream& out) {
  with_types(request.choice, [&]<class T, class Digest>() { print_digest<T, Digest>(ctx, request, out); });
}

void run_merkle(const Context& ctx, const MerkleRequest& request, std::ostream& out) {
  with_types(request.choice, [&]<class T, class Digest>() { print_cap<T, Digest>(ctx, request, out); });
}

}  // namespace verglas::cli
