#include <cstddef>
#include <vector>

#include "testkit/trials/transform.hpp"
#include "verglas/build.hpp"
#include "verglas/polynomial.hpp"
#include "verglas/vector.hpp"

namespace verglas::testkit {
namespace {

template <class F>
bool transforms(Draw& draw, bool extends) {
  const Transform<F> wanted{draw, extends};
  const Context& ctx = draw.ctx();
  return wanted.output ==
         wanted.result(draw, wanted.input, [&](const auto& domain, Batch<const F> from, Batch<F> to) {
           const Form form = wanted.from_evaluations ? Form::evaluations : Form::coefficients;
           if (extends) return lde(ctx, domain, from, to, {wanted.order, wanted.coset, form});
           if (wanted.inverse) return inverse_ntt(ctx, domain, from, to, {wanted.order, wanted.coset});
           ntt(ctx, domain, from, to, {wanted.order, wanted.coset});
         });
}

enum class Map : std::size_t { add, subtract, multiply, divide, cube, powers, sums, products, count };

/// Whether element i of `out` is right, if those before it are.
template <class F>
bool is_right(Map map, const std::vector<F>& a, const std::vector<F>& b, const std::vector<F>& out,
              std::size_t i) {
  switch (map) {
    case Map::add:
      return out[i] == a[i] + b[i];
    case Map::subtract:
      return out[i] == a[i] - b[i];
    case Map::multiply:
      return out[i] == a[i] * b[i];
    case Map::divide:
      return b[i].is_zero() ? out[i].is_zero() : out[i] * b[i] == a[i];
    case Map::cube:
      return out[i] == a[i] * a[i] * a[i];
    case Map::powers:
      return out[i] == (i == 0 ? b[0] : out[i - 1] * a[0]);
    case Map::sums:
      return out[i] == (i == 0 ? a[0] : out[i - 1] + a[i]);
    default:
      return out[i] == (i == 0 ? F::one() : out[i - 1] * a[i - 1]);
  }
}

template <class F>
bool maps(Draw& draw) {
  const Context& ctx = draw.ctx();
  const auto map = static_cast<Map>(draw.below(static_cast<std::size_t>(Map::count)));
  const std::vector<F> a = draw.elements<F>(draw.size());
  const std::vector<F> b = draw.elements<F>(draw.size());
  Placed<F> places[] = {draw.place(a), draw.place(b), draw.place(std::vector<F>(a.size()))};
  const View<F> x = places[0].view();
  const View<F> y = places[1].view();
  Placed<F>& result = places[draw.below(3)];
  const View<F> out = result.view();
  if (map == Map::add) vec::add(ctx, x, y, out);
  if (map == Map::subtract) vec::subtract(ctx, x, y, out);
  if (map == Map::multiply) vec::multiply(ctx, x, y, out);
  if (map == Map::divide) vec::divide(ctx, x, y, out);
  if (map == Map::cube) vec::power(ctx, x, 3, out);
  if (map == Map::powers) vec::powers(ctx, a[0], out, b[0]);
  if (map == Map::sums) vec::prefix_sum(ctx, x, out);
  if (map == Map::products) vec::prefix_product(ctx, x, out, vec::Prefix::exclusive);

  const std::vector<F> got = result.fetch();
  for (std::size_t i = 0; i < got.size(); ++i) {
    if (!is_right(map, a, b, got, i)) return false;
  }
  return true;
}

template <class F>
bool folds(Draw& draw) {
  enum Operation : std::size_t { sum, product, inner_product, operations };
  const std::size_t operation = draw.below(operations);
  const std::size_t count = draw.vector_count();
  const std::vector<F> b = draw.elements<F>(draw.size() / count);
  std::vector<std::vector<F>> vectors;
  std::vector<F> wanted(count, operation == product ? F::one() : F{});
  for (F& total : wanted) {
    const std::vector<F>& a = vectors.emplace_back(draw.elements<F>(b.size()));
    for (std::size_t i = 0; i < a.size(); ++i)
      total = operation == product ? total * a[i] : total + (operation == sum ? a[i] : a[i] * b[i]);
  }
  const Layout layout = draw.layout();
  Placed<F> places[] = {draw.place(stored(vectors, layout, false)), draw.place(b),
                        draw.place(std::vector<F>(count))};
  const Batch<const F> batch{places[0].view(), count, layout};
  if (operation == sum) vec::sum(draw.ctx(), batch, places[2].view());
  if (operation == product) vec::product(draw.ctx(), batch, places[2].view());
  if (operation == inner_product) vec::inner_product(draw.ctx(), batch, places[1].view(), places[2].view());
  return places[2].fetch() == wanted;
}

template <class F>
bool permutes(Draw& draw) {
  std::vector<std::vector<F>> vectors(draw.vector_count());
  const bool reverses = draw.flip();
  const std::size_t length = draw.size() / vectors.size();
  for (std::vector<F>& vector : vectors)
    vector = draw.elements<F>(reverses ? std::bit_floor(length) : length);
  const Layout layout = reverses ? draw.layout() : Layout::rows;
  Placed<F> data = draw.place(stored(vectors, layout, false));
  const Batch<F> batch{data.view(), vectors.size(), layout};
  reverses ? vec::bit_reverse(draw.ctx(), batch, batch)
           : vec::transpose(draw.ctx(), data.view(), vectors.size(), data.view());
  return data.fetch() == stored(vectors, reverses ? layout : Layout::columns, reverses);
}

/// Coefficient i of (x - z) q + r is q[i - 1] - z q[i], where q[-1] is r.
template <class F>
bool divides(Draw& draw) {
  const F z = draw.elements<F>(1)[0];
  const std::vector<F> dividend = draw.elements<F>(draw.size());
  Placed<F> from = draw.place(dividend);
  Placed<F> to = draw.place(std::vector<F>(dividend.size()));
  poly::divide_by_linear(draw.ctx(), from.view(), z, to.view().slice(1, dividend.size() - 1),
                         to.view().first(1));
  std::vector<F> got = to.fetch();
  for (std::size_t i = 0; i + 1 < got.size(); ++i) got[i] -= z * got[i + 1];
  return got == dividend;
}

}  // namespace

void add_field_trials(std::vector<Trial>& all) {
  Fields::for_each([&]<class F>() {
    all.push_back({"NTT", F::name, any_size, [](Draw& draw) { return transforms<F>(draw, false); }});
    all.push_back({"LDE", F::name, any_size, [](Draw& draw) { return transforms<F>(draw, true); }});
    all.push_back({"element-wise operations and scans", F::name, any_size, maps<F>});
    all.push_back({"folds", F::name, any_size, folds<F>});
    all.push_back({"permutations", F::name, any_size, permutes<F>});
    all.push_back({"polynomial division", F::name, any_size, divides<F>});
  });
}

}  // namespace verglas::testkit
