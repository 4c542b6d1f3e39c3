#include <bit>
#include <memory>
#include <utility>

#include "ethereum/cell_proofs.hpp"
#include "ethereum/challenges.hpp"
#include "ethereum/items.hpp"
#include "ethereum/setup_text.hpp"
#include "ethereum/tables.hpp"
#include "files/mapped_file.hpp"
#include "files/naming.hpp"

namespace verglas {
namespace {

template <class T>
std::vector<T> in_blob_order(const std::vector<T>& natural) {
  std::vector<T> reversed(natural.size());
  for (std::uint32_t i = 0; i < natural.size(); ++i)
    reversed[detail::reverse_bits(i, std::countr_zero(natural.size()))] = natural[i];
  return reversed;
}

}  // namespace

ethereum::Setup detail::EthereumTables::make(const Context& ctx, std::string_view text,
                                             const ethereum::SetupOptions& options) {
  using namespace ethereum;
  using Point = kzg::Point<Curve>;
  const SetupText file{text};
  const Context host = on_host(ctx);
  const auto g2_powers = download(host, decompressed<Curve::G2>(host, file.g2_powers, "the powers in G2"));
  // The ceremony checks that these lie in the group.
  const Buffer<Point> natural =
      decompressed<Curve::G1>(ctx, file.lagrange, "the Lagrange points", points::Check::curve);
  const Buffer<Point> given =
      decompressed<Curve::G1>(ctx, file.monomial, "the powers in G1", points::Check::curve);
  const kzg::Setup<Curve> ceremony{
      ctx, {given, natural, g2_powers[0], g2_powers[1]}, {.keep = kzg::Keep::monomial, .max_bytes = 0}};
  const View<const Point> monomial = ceremony.points().monomial;

  // The cells' table has twice the points of the blobs', and wants more multiples of each.
  std::optional<std::size_t> blob_share = options.max_bytes;
  if (blob_share && options.cell_proofs) *blob_share /= 4;
  const std::vector<Point> lagrange = in_blob_order(download(ctx, natural));
  const kzg::Setup<Curve> blobs{ctx,
                                {.lagrange = lagrange, .g2 = g2_powers[0], .tau_g2 = g2_powers[1]},
                                {.bit_reversed = true, .max_bytes = blob_share, .validate = false}};

  std::vector<Point> low_powers = download(ctx, monomial.first(elements_per_cell + 1));
  const kzg::VerifierKey<Curve> cell_key{low_powers.front(), g2_powers[0], g2_powers[elements_per_cell]};
  require(cell_key.scales(low_powers.front(), low_powers.back()), "the last point in G2 is not power ",
          elements_per_cell, " of tau");
  low_powers.pop_back();

  const Domain<Curve::Fr> extended{ctx, 2 * elements_per_blob};
  std::optional<Bases<Curve::G1>> cell_bases;
  if (options.cell_proofs) {
    std::optional<std::size_t> rest = options.max_bytes;
    if (rest) *rest -= std::min(*rest, blobs.memory_bytes());
    cell_bases = make_cell_bases(ctx, extended, monomial, rest);
  }
  Setup setup;
  setup.tables_ = std::make_shared<EthereumTables>(
      EthereumTables{blobs, extended, make_blob_hasher(ctx), make_cell_hasher(ctx), std::move(low_powers),
                     cell_key, cell_bases});
  return setup;
}

const detail::EthereumTables& detail::EthereumTables::of(const ethereum::Setup& setup) {
  require(setup.tables_ != nullptr, "the setup has been moved from");
  return *setup.tables_;
}

namespace ethereum {

Setup Setup::load(const Context& ctx, const std::filesystem::path& file, const SetupOptions& options) {
  const detail::MappedFile mapped{file};
  const std::string_view text{reinterpret_cast<const char*>(mapped.bytes().data()), mapped.bytes().size()};
  return detail::naming(file.string(), [&] { return detail::EthereumTables::make(ctx, text, options); });
}

Setup Setup::parse(const Context& ctx, std::string_view text, const SetupOptions& options) {
  return detail::naming("the trusted setup",
                        [&] { return detail::EthereumTables::make(ctx, text, options); });
}

const kzg::Setup<bls12_381::Curve>& Setup::kzg() const { return detail::EthereumTables::of(*this).blobs; }

std::size_t Setup::memory_bytes() const {
  const auto& cell_bases = detail::EthereumTables::of(*this).cell_bases;
  return kzg().memory_bytes() + (cell_bases ? cell_bases->memory_bytes() : 0);
}

}  // namespace ethereum
}  // namespace verglas
