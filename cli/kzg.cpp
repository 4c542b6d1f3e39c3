// verglas kzg

#include <algorithm>
#include <iterator>
#include <sstream>
#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/hex.hpp"
#include "cli/table.hpp"
#include "verglas/ethereum.hpp"
#include "verglas/field/bytes.hpp"

namespace verglas::cli {
namespace {

using namespace ethereum;
using Bytes = std::vector<std::uint8_t>;
using bls12_381::Fr;

/// Enough to fill a card. It bounds the card's memory, however many files there are.
constexpr std::size_t blobs_at_once = 128;

template <class Work>
auto about(const std::string& subject, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw std::runtime_error{subject + ": " + error.what()};
  }
}

/// Hex has at least twice a blob's length, so a file of exactly that length is raw. It may come in pieces.
Bytes parse_blob(std::string contents) {
  if (contents.size() == bytes_per_blob) return {contents.begin(), contents.end()};
  detail::require(contents.size() > bytes_per_blob, "it has ", contents.size(), " bytes, and a blob is ",
                  bytes_per_blob, " raw bytes or their hex");
  detail::require(contents.find('\0') == std::string::npos, "it is binary or UTF-16, and its ",
                  contents.size(), " bytes are not a blob's ", bytes_per_blob);
  if (contents.starts_with("\xef\xbb\xbf")) contents.erase(0, 3);
  std::ranges::replace_if(contents, [](char c) { return c == '"' || c == ',' || c == ';'; }, ' ');
  std::istringstream pieces{contents};
  Bytes blob;
  for (std::string piece; pieces >> piece;) std::ranges::copy(parse_bytes(piece), std::back_inserter(blob));
  detail::require(blob.size() == bytes_per_blob, "its hex is of ", blob.size(), " bytes, and a blob has ",
                  bytes_per_blob);
  return blob;
}

Bytes read_blobs(const std::vector<std::string>& files) {
  Bytes blobs;
  for (const std::string& file : files) {
    const Bytes blob = about(file, [&] { return parse_blob(read_file(file, 8 * bytes_per_blob)); });
    for (std::size_t i = 0; i < elements_per_blob; ++i) {
      const auto element = std::span{blob}.subspan(i * bytes_per_element, bytes_per_element);
      detail::require(integer_from_bytes<4>(element, std::endian::big) < Fr::modulus(), file, ": element ", i,
                      " is not below the modulus");
    }
    blobs.insert(blobs.end(), blob.begin(), blob.end());
  }
  return blobs;
}

/// Line i has item i of each column, whose items are equally long.
void print(std::ostream& out, std::size_t lines,
           std::initializer_list<std::span<const std::uint8_t>> columns) {
  for (std::size_t i = 0; i < lines; ++i) {
    for (const auto& column : columns) {
      const std::size_t each = column.size() / lines;
      out << hex_of(column.subspan(i * each, each)) << (&column + 1 == columns.end() ? '\n' : ' ');
    }
  }
}

void produce(const Context& ctx, const Setup& setup, const KzgRequest& request,
             std::span<const std::uint8_t> z, Input blobs, std::ostream& out) {
  const std::size_t count = blobs.size() / bytes_per_blob;
  if (request.action == KzgAction::cells) {
    Bytes cells(count * cells_per_blob * bytes_per_cell);
    Bytes proofs(count * cells_per_blob * bytes_per_point);
    compute_cells_and_kzg_proofs(ctx, setup, blobs, cells, proofs);
    return print(out, count * cells_per_blob, {cells, proofs});
  }
  Bytes proofs(count * bytes_per_point);
  if (!z.empty()) {
    Bytes zs;
    for (std::size_t i = 0; i < count; ++i) zs.insert(zs.end(), z.begin(), z.end());
    Bytes ys(zs.size());
    compute_kzg_proof(ctx, setup, blobs, zs, proofs, ys);
    return print(out, count, {proofs, ys});
  }
  Bytes commitments(proofs.size());
  blob_to_kzg_commitment(ctx, setup, blobs, commitments);
  if (request.action == KzgAction::commit) return print(out, count, {commitments});
  compute_blob_kzg_proof(ctx, setup, blobs, commitments, proofs);
  print(out, count, {proofs});
}

/// A few blobs do not pay for any multiples on the CPU.
Setup load_setup(const Context& ctx, const KzgRequest& request) {
  const bool few = ctx.device().backend == Backend::cpu && request.arguments.size() < 16;
  return Setup::load(ctx, request.setup,
                     {.cell_proofs = request.action == KzgAction::cells,
                      .max_bytes = few || request.action == KzgAction::verify ? std::optional<std::size_t>{0}
                                                                              : std::nullopt});
}

void verify(const Context& ctx, const KzgRequest& request, std::ostream& out) {
  std::vector<std::string> files;
  Bytes points[2];
  for (std::size_t i = 0; i < request.arguments.size(); i += 3) {
    files.push_back(request.arguments[i]);
    for (std::size_t k = 0; k < 2; ++k) {
      const std::string subject = (k == 0 ? "the commitment to " : "the proof of ") + files.back();
      const Bytes point = about(subject, [&] { return parse_bytes(request.arguments[i + 1 + k]); });
      detail::require(point.size() == bytes_per_point, subject, " has ", point.size(), " bytes, not ",
                      bytes_per_point);
      points[k].insert(points[k].end(), point.begin(), point.end());
    }
  }
  const Bytes blobs = read_blobs(files);
  const Setup setup = load_setup(ctx, request);
  if (!verify_blob_kzg_proof_batch(ctx, setup, blobs, points[0], points[1])) {
    std::size_t i = 0;
    while (i + 1 < files.size() &&
           verify_blob_kzg_proof(ctx, setup, rows(blobs, files.size())[i], rows(points[0], files.size())[i],
                                 rows(points[1], files.size())[i])) {
      ++i;
    }
    throw std::runtime_error{files[i] + ": the proof is not valid"};
  }
  out << "valid\n";
}

}  // namespace

void run_kzg(const Context& ctx, const KzgRequest& request, std::ostream& out) {
  if (request.action == KzgAction::verify) return verify(ctx, request, out);
  Bytes z;
  if (request.point) {
    const auto bytes = to_bytes(about("--at", [&] { return parse<Fr>(*request.point); }), std::endian::big);
    z.assign(bytes.begin(), bytes.end());
  }
  const Bytes blobs = read_blobs(request.arguments);
  const Setup setup = load_setup(ctx, request);
  for (std::size_t first = 0; first < blobs.size(); first += blobs_at_once * bytes_per_blob) {
    produce(ctx, setup, request, z,
            view(blobs).slice(first, std::min(blobs_at_once * bytes_per_blob, blobs.size() - first)), out);
  }
}

}  // namespace verglas::cli
