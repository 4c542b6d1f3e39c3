// All of the MSM's tests that depends on the group's types.

#include "msm/group.hpp"

#include <cstring>
#include <span>

#include "instance.hpp"
#include "lanes/portable_words.hpp"
#include "msm/cpu/pair_adder.hpp"
#include "msm/cuda/pipeline.hpp"
#include "msm/simulated_card.hpp"
#include "testkit/known_points.hpp"

namespace verglas::test::group {
namespace {

using G = detail::Instance;
using Fr = G::Scalar;
using Subfield = PrimeOf<G::Field>;

template <class T>
Words erased(const T& value) {
  Words words(sizeof value / 8);
  std::memcpy(words.data(), &value, sizeof value);
  return words;
}

template <class T>
T typed(const Words& words) {
  T value;
  std::memcpy(static_cast<void*>(&value), words.data(), sizeof value);
  return value;
}

const testkit::KnownPoints<G>& known() {
  static const testkit::KnownPoints<G> points{distinct_points, 1};
  return points;
}

Scalars<Fr> typed(const Vectors& scalars) {
  if (scalars.montgomery) return Batch{scalars.elements.as<Fr>(), scalars.count, scalars.layout};
  return Batch{scalars.elements.as<Fr::Integer>(), scalars.count, scalars.layout};
}

/// Goes round the front, so the job must be valid and not empty.
void run_engine(const Context& ctx, const Scalars<Fr>& scalars, const detail::PointTable<G>& table,
                View<Affine<G>> sums, const Route& route) {
  const std::size_t length = scalars.words().length();
  const detail::MsmJob<G> job{
      .scalars = scalars.words(),
      .format = {.montgomery = scalars.montgomery(), .bound_bits = Fr::Integer::bit_count},
      .table = table,
      .point_sets = table.points.size() / length,
      .sums = sums,
      .overrides = route.forced.value_or(detail::MsmOverrides{})};
  if (route.engine == Engine::one_lane || route.engine == Engine::twin_lanes) {
    auto kernel = route.engine == Engine::one_lane ? detail::PairAdder<G, detail::OneLane<Subfield>>::kernel()
                                                   : detail::PairAdder<G, TwinLanes<Subfield>>::kernel();
    if (route.batch > 0) kernel.batch = route.batch;
    return detail::msm_on_cpu(ctx, job, kernel);
  }
  const SimulatedCard<G> card{ctx, route.engine == Engine::simulated_card_with_uploads};
  detail::MsmPipeline{ctx, card, job}.run();
}

template <class TypedPoints>
void run(const Context& ctx, const Scalars<Fr>& scalars, const TypedPoints& points, View<Affine<G>> sums,
         const Route& route) {
  if (route.engine != Engine::library) {
    run_engine(ctx, scalars, detail::Msm<G>::table(ctx, points), sums, route);
  } else if (route.forced) {
    detail::Msm<G>::run(ctx, scalars, detail::Msm<G>::table(ctx, points), sums, route.options, *route.forced);
  } else {
    verglas::msm(ctx, scalars, points, sums, route.options);
  }
}

}  // namespace

Words order() { return erased(Fr::modulus()); }
std::size_t point_words() { return sizeof(Affine<G>) / 8; }

Point multiple(const Words& k) { return erased((typed<Fr::Integer>(k) * Affine<G>::generator()).affine()); }
Point sum(const Point& p, const Point& q) {
  return erased((typed<Affine<G>>(p) + typed<Affine<G>>(q)).affine());
}
Point opposite(const Point& p) { return erased(-typed<Affine<G>>(p)); }
Point stray_point() {
  return erased(Affine<G>{random_element<G::Field>(9, 0), random_element<G::Field>(9, 1)});
}

Array known_points(std::size_t count) { return Array::of(known().on_host(count)); }
Array known_points(const Context& ctx, std::size_t count) { return Array::of(known().on_device(ctx, count)); }
Words known_log(std::size_t index) { return erased(known().log(index).integer()); }

Point known_sum(const Array& scalars, std::size_t first) {
  return erased(known().sum({scalars.as<Fr>().data(), scalars.size()}, first));
}

Array uniform_scalars(std::size_t count, std::uint64_t seed) {
  return Array::of(testkit::uniform_elements<Fr>(count, seed));
}

Points prepare(const Context& ctx, const Array& points, const BasesOptions& options) {
  const Bases<G> bases{ctx, points.as<Affine<G>>(), options};
  return {bases, bases.memory_bytes()};
}

Points slice(const Points& bases, std::size_t first, std::size_t count) {
  const auto part = std::any_cast<Bases<G>>(bases.bases).slice(first, count);
  return {part, part.memory_bytes()};
}

void msm(const Context& ctx, const Vectors& scalars, const Points& points, const Array& sums,
         const Route& route) {
  if (const auto* bases = std::any_cast<Bases<G>>(&points.bases)) {
    run(ctx, typed(scalars), *bases, sums.as<Affine<G>>(), route);
  } else {
    run(ctx, typed(scalars), points.array.as<const Affine<G>>(), sums.as<Affine<G>>(), route);
  }
}

Words lambda() { return erased(detail::cube_root_of_unity<Fr>().integer()); }
Point image(const Point& p) { return erased(detail::Endomorphism<G>::get().image(typed<Affine<G>>(p))); }
int half_bits() { return detail::Endomorphism<G>::get().splitter.signed_bits(); }

std::vector<Recoded> recode(const Array& scalars) {
  const detail::ScalarFormat<Fr> format{.montgomery = true, .bound_bits = Fr::Integer::bit_count};
  const auto plain = [](const auto& integer) {
    return SignedWords{erased(integer.magnitude), integer.negative};
  };
  std::vector<Recoded> recoded;
  for (const Fr::Integer& stored : std::span{scalars.as<Fr::Integer>().data(), scalars.size()}) {
    const auto whole = format.read(stored);
    const auto halves = detail::Endomorphism<G>::get().splitter.split(whole);
    recoded.push_back({plain(whole), {plain(halves.part[0]), plain(halves.part[1])}});
  }
  return recoded;
}

}  // namespace verglas::test::group
