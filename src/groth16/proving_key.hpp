// A .zkey file's matrices and points, on a device or, if they do not fit there, on the host.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "files/validation.hpp"
#include "groth16/files.hpp"
#include "runtime/pieces.hpp"
#include "runtime/queue.hpp"
#include "runtime/residence.hpp"
#include "verglas/groth16.hpp"
#include "verglas/ntt.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {

/// The signals that have a finite point. A matrix leaves out many, and they cost an MSM as much as the rest.
struct Selection {
  bool all = true;
  Buffer<std::uint64_t> signals;
};

/// The points of one sum.
template <class G>
struct KeyPoints {
  std::optional<Bases<G>> resident;
  Buffer<Affine<G>> on_host;

  std::size_t size() const { return resident ? resident->size() : on_host.size(); }
  std::size_t memory_bytes() const { return resident ? resident->memory_bytes() : 0; }

  void sum(const Context& ctx, View<const typename G::Scalar> scalars, View<Affine<G>> result,
           const MsmOptions& options = {}) const {
    resident ? msm(ctx, scalars, *resident, result, options) : msm(ctx, scalars, on_host, result, options);
  }
};

template <class C>
struct ProvingKey {
  using Fr = typename C::Fr;
  using G1 = typename C::G1;
  using G2 = typename C::G2;

  groth16::KeyInfo info;
  /// For a key that does not fit: what keeps its arrays and a proof's, and multiplies by the matrices.
  std::optional<Context> host;
  groth16::Verifier<C> verifier;
  Affine<G1> beta_g1;
  Affine<G1> delta_g1;
  vec::SparseMatrix<Fr> matrices;  ///< A above B.
  Domain<Fr> domain;
  Selection in_a;
  Selection in_b;
  KeyPoints<G1> a;
  KeyPoints<G1> b_g1;
  KeyPoints<G2> b_g2;
  KeyPoints<G1> c;
  KeyPoints<G1> h;
};

template <class C>
class KeyLoader {
  using Fr = typename C::Fr;
  using G1 = typename C::G1;
  using G2 = typename C::G2;
  using Section = std::span<const std::byte>;
  using Signals = std::vector<std::uint64_t>;

 public:
  KeyLoader(const Context& ctx, const ZkeyFile& file, const groth16::ProverOptions& options)
      : ctx_{ctx}, file_{file}, options_{options} {}

  ProvingKey<C> load() {
    groth16::Verifier<C> verifier = read_verifier();
    const auto beta_g1 = unaligned_item<Affine<G1>>(file_.beta_g1);
    const auto delta_g1 = unaligned_item<Affine<G1>>(file_.delta_g1);
    require_in_group(beta_g1, "the key's beta in G1");
    require_in_group(delta_g1, "the key's delta in G1");
    const Signals in_a = finite_in({file_.a});
    const Signals in_b = finite_in({file_.b_g1, file_.b_g2});
    point_bytes_ = (in_a.size() + in_b.size()) * sizeof(Affine<G1>) + in_b.size() * sizeof(Affine<G2>) +
                   file_.c.size() + file_.h.size();
    if (!is_resident(ctx_, view(file_.h)) && !has_room(ctx_, bytes_to_prove())) {
      host_.emplace("cpu", ContextOptions{.max_threads = ctx_.max_threads()});
    }
    vec::SparseMatrix<Fr> matrices = read_matrices();

    const bool on_card = ctx_.device().backend == Backend::cuda;
    const std::size_t free = Queue::of(ctx_).room(std::numeric_limits<std::size_t>::max());
    copies_ = options_.max_bytes.value_or(on_card ? free / 2 : 0) / point_bytes_;
    return {.info = {file_.curve.name, file_.signals, file_.public_inputs, file_.domain_size},
            .host = host_,
            .verifier = std::move(verifier),
            .beta_g1 = beta_g1,
            .delta_g1 = delta_g1,
            .matrices = std::move(matrices),
            .domain = {ctx_, file_.domain_size, RootPreset::snarkjs},
            .in_a = select(in_a),
            .in_b = select(in_b),
            .a = read_bases<G1>(file_.a, "A", &in_a),
            .b_g1 = read_bases<G1>(file_.b_g1, "B1", &in_b),
            .b_g2 = read_bases<G2>(file_.b_g2, "B2", &in_b),
            .c = read_bases<G1>(file_.c, "C"),
            .h = read_bases<G1>(file_.h, "H")};
  }

 private:
  const Context& home() const { return host_ ? *host_ : ctx_; }

  /// With everything on the device. The points count twice: a list is copied as it loads, and a sum needs
  /// scratch.
  std::size_t bytes_to_prove() const {
    const std::size_t elements = file_.entry_count() + 3 * file_.signals + 4 * file_.domain_size;
    return 2 * point_bytes_ + elements * (sizeof(Fr) + sizeof(std::uint64_t));
  }

  groth16::Verifier<C> read_verifier() const {
    groth16::VerificationKey<C> key{unaligned_item<Affine<G1>>(file_.alpha_g1),
                                    unaligned_item<Affine<G2>>(file_.beta_g2),
                                    unaligned_item<Affine<G2>>(file_.gamma_g2),
                                    unaligned_item<Affine<G2>>(file_.delta_g2),
                                    {}};
    for (std::size_t i = 0; i <= file_.public_inputs; ++i)
      key.ic.push_back(unaligned_item<Affine<G1>>(file_.ic, i));
    return groth16::Verifier<C>{std::move(key)};
  }

  /// The entries come in any order, and are counting-sorted by row.
  vec::SparseMatrix<Fr> read_matrices() const {
    const auto value_of = [&](std::size_t i) { return unaligned_item<typename Fr::Integer>(file_.value(i)); };
    const auto row_of = [&](const ZkeyFile::Entry& entry) {
      return entry.matrix * file_.domain_size + entry.row;
    };
    std::vector<std::uint64_t> starts(2 * file_.domain_size + 1);
    for (std::size_t i = 0; i < file_.entry_count(); ++i) {
      ++starts[row_of(file_.entry(i))];
      require(value_of(i) < Fr::modulus(), "the value of entry ", i, " is not below the modulus");
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    std::vector<std::uint64_t> columns(file_.entry_count());
    std::vector<Fr> values(file_.entry_count());
    for (std::size_t i = values.size(); i-- > 0;) {
      const ZkeyFile::Entry entry = file_.entry(i);
      const std::size_t place = --starts[row_of(entry)];
      columns[place] = entry.signal;
      values[place] = Fr::from_montgomery(value_of(i));
    }
    vec::multiply(ctx_, values, Fr::from_montgomery(typename Fr::Integer{1}), values);
    return {home(), file_.signals, starts, columns, values};
  }

  /// The signals whose point in any of the sections is not all zeros.
  Signals finite_in(std::initializer_list<Section> sections) const {
    Signals signals;
    for (std::size_t i = 0; i < file_.signals; ++i) {
      const auto is_finite = [&](Section section) {
        const std::size_t width = section.size() / file_.signals;
        return std::ranges::any_of(section.subspan(i * width, width),
                                   [](std::byte byte) { return byte != std::byte{}; });
      };
      if (std::ranges::any_of(sections, is_finite)) signals.push_back(i);
    }
    return signals;
  }

  Selection select(const Signals& signals) const {
    return signals.size() == file_.signals ? Selection{} : Selection{false, upload(home(), signals)};
  }

  /// The points of `chosen`, or all of them. It works in pieces, to keep the host's copy small and the user
  /// told.
  template <class G>
  KeyPoints<G> read_bases(Section section, const char* name, const Signals* chosen = nullptr) {
    constexpr std::size_t longest = std::size_t{1} << 18;
    const std::size_t piece_length =
        host_ ? std::min(longest, room_for_piece(ctx_, "a key's check") / sizeof(Affine<G>)) : longest;
    const auto index_of = [&](std::size_t i) { return chosen != nullptr ? (*chosen)[i] : i; };
    Buffer<Affine<G>> points{home(), chosen != nullptr ? chosen->size() : section.size() / sizeof(Affine<G>)};
    std::vector<Affine<G>> piece;
    for (std::size_t first = 0; first < points.size(); first += piece_length) {
      if (options_.progress)
        options_.progress(static_cast<double>(bytes_done_) / static_cast<double>(point_bytes_));
      piece.resize(std::min(piece_length, points.size() - first));
      for (std::size_t i = 0; i < piece.size(); ++i)
        piece[i] = unaligned_item<Affine<G>>(section, index_of(first + i));
      const View<Affine<G>> kept = points.view().slice(first, piece.size());
      verglas::copy(ctx_, piece, kept);
      if (const auto flawed = options_.validate ? points::first_flaw(ctx_, kept) : std::nullopt) {
        fail(ErrorCode::invalid_argument, "point ", index_of(first + flawed->index), " of ", name, ' ',
             points::describe(flawed->flaw));
      }
      bytes_done_ += piece.size() * sizeof(Affine<G>);
    }
    if (host_) return {std::nullopt, std::move(points)};
    return {Bases<G>{ctx_, points, {.max_bytes = copies_ * points.size() * sizeof(Affine<G>)}}, {}};
  }

  const Context& ctx_;
  const ZkeyFile& file_;
  const groth16::ProverOptions& options_;
  std::optional<Context> host_;
  std::size_t point_bytes_ = 0;
  std::size_t bytes_done_ = 0;
  std::size_t copies_ = 0;  ///< Of each point, that the allowance has room for.
};

}  // namespace verglas::detail
