#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "testkit/known_points.hpp"
#include "testkit/trials/transform.hpp"
#include "verglas/build.hpp"
#include "verglas/ecntt.hpp"

namespace verglas::testkit {
namespace {

/// Few, so that equal ones meet in a bucket.
template <class G>
const KnownPoints<G>& known() {
  static const KnownPoints<G> points{61, 1};
  return points;
}

template <class G>
std::vector<Affine<G>> from_logarithms(const std::vector<typename G::Scalar>& logarithms) {
  return normalize(
      tabulate(logarithms.size(), [&](std::size_t i) { return logarithms[i] * Affine<G>::generator(); }));
}

/// Some points are negated, and some are infinity.
template <class G>
bool sums(Draw& draw) {
  using F = typename G::Scalar;
  const std::size_t count = std::min<std::size_t>(draw.vector_count(), 4);
  std::vector<Affine<G>> points(draw.size() / count);
  std::vector<F> logarithms(points.size());
  for (std::size_t i = 0; i < points.size(); ++i) {
    const std::size_t pick = draw.below(1024);
    if (pick % 16 == 0) continue;
    points[i] = pick < 512 ? known<G>().point(pick) : -known<G>().point(pick);
    logarithms[i] = pick < 512 ? known<G>().log(pick) : -known<G>().log(pick);
  }
  std::vector<std::vector<F>> vectors;
  std::vector<F> wanted(count);
  for (F& total : wanted) {
    const std::vector<F>& vector = vectors.emplace_back(draw.elements<F>(points.size()));
    for (std::size_t i = 0; i < vector.size(); ++i) total += vector[i] * logarithms[i];
  }

  const Context& ctx = draw.ctx();
  const Layout layout = draw.layout();
  Placed<F> scalars = draw.place(stored(vectors, layout, false));
  Placed<Affine<G>> bases = draw.place(points);
  Placed<Affine<G>> out = draw.place(std::vector<Affine<G>>(count));
  const Batch<const F> batch{scalars.view(), count, layout};
  if (draw.below(4) == 0) {
    const BasesOptions options{.max_bytes = draw.below(4) * points.size() * sizeof(Affine<G>)};
    msm(ctx, batch, Bases<G>{ctx, bases.view(), options}, out.view());
  } else {
    msm(ctx, batch, bases.view(), out.view());
  }
  return out.fetch() == from_logarithms<G>(wanted);
}

/// The products also go to their compressed form and back, which checks that they lie in the group.
template <class G>
bool multiplies(Draw& draw) {
  using F = typename G::Scalar;
  const Context& ctx = draw.ctx();
  std::vector<F> logarithms = draw.elements<F>(draw.size());
  Placed<F> scalars = draw.place(logarithms);
  Placed<Affine<G>> products = draw.place(known<G>().on_host(draw.size()));
  points::multiply(ctx, scalars.view(), products.view(), products.view());
  constexpr auto encoding = points::Encoding::arkworks;
  Placed<std::uint8_t> bytes =
      draw.place(std::vector<std::uint8_t>(draw.size() * points::compressed_size<G>(encoding)));
  points::compress(ctx, products.view(), encoding, bytes.view());
  fill_zero(ctx, products.view());
  points::decompress(ctx, bytes.view(), encoding, products.view());
  for (std::size_t i = 0; i < logarithms.size(); ++i) logarithms[i] *= known<G>().log(i);
  return products.fetch() == from_logarithms<G>(logarithms);
}

template <class G>
bool transforms(Draw& draw) {
  const Transform<typename G::Scalar> wanted{draw, false};
  const auto run = [&](const auto& domain, const auto& from, const auto& to) {
    if (wanted.inverse) return inverse_ecntt(draw.ctx(), domain, from, to, {wanted.order, wanted.coset});
    ecntt(draw.ctx(), domain, from, to, {wanted.order, wanted.coset});
  };
  return wanted.result(draw, from_logarithms<G>(wanted.input), run) == from_logarithms<G>(wanted.output);
}

}  // namespace

void add_group_trials(std::vector<Trial>& all) {
  Groups::for_each([&]<class G>() {
    const std::string name = std::string{G::curve} + '-' + G::name;
    all.push_back({"MSM", name, any_size, sums<G>});
    all.push_back({"point products", name, 200, multiplies<G>});
    all.push_back({"ECNTT", name, 128, transforms<G>});
  });
}

}  // namespace verglas::testkit
