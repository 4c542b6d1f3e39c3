#include "vector/packed.hpp"

#include <algorithm>
#include <cstddef>
#include <span>

#include "instance.hpp"
#include "lanes/host.hpp"
#include "vector/planes.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

using F = Instance;
using Prime = PrimeOf<F>;
using Kernels = WordKernels<Prime>;

constexpr std::size_t degree = degree_of<F>;
constexpr std::size_t plane_length = Plane<Prime>::length;

/// Calls task(begin, end) in parallel, for ranges of `grain` or more that cover [0, count).
template <class Task>
void in_ranges(const Context& ctx, std::size_t count, std::size_t grain, const Task& task) {
  const Kernels* kernels = on_lane_target([](auto target) { return &word_kernels<Prime, target>(); });
  parallel_ranges(ctx.max_threads(), count, grain, [&](std::size_t begin, std::size_t end) {
    Plane<Prime>::kernels = kernels;
    task(begin, end);
  });
}

/// Enough elements to be worth another thread.
constexpr std::size_t task_length = 64 * plane_length / degree;

/// A product that is cheaper if `factors` came from values in the prime field.
__attribute__((noinline)) Planes<F> times(const Planes<F>& x, const Planes<F>& factors,
                                          bool in_prime_field = false) {
  return in_prime_field ? x * coefficient(factors, 0) : x * factors;
}

/// An operand's coefficients as they lie in memory, for the operations that treat all of them alike.
class Flat {
 public:
  static bool suits(const Values<F>& values) {
    return values.is_element() || (values.array.data != nullptr && values.array.stride == 1);
  }

  /// With `scales`, the first coefficient of a single element stands for all.
  Flat(const Values<F>& values, bool scales) : words_{reinterpret_cast<const Prime*>(values.array.data)} {
    for (std::size_t i = 0; i < plane_length; ++i) {
      repeated_.at[i] = coefficient(values.element, scales ? 0 : static_cast<int>(i % degree));
    }
  }

  /// Up to a plane of them, from those of element `first`.
  const Prime* from(std::size_t first) const {
    return words_ != nullptr ? words_ + first * degree : repeated_.at;
  }

 private:
  Plane<Prime> repeated_;
  const Prime* words_;
};

void combine_flat(Operator op, const Flat& a, const Flat& b, std::size_t begin, std::size_t end, F* out) {
  const Kernels& kernels = *Plane<Prime>::kernels;
  const Kernels::Binary loops[] = {kernels.add, kernels.subtract, kernels.multiply};
  for (std::size_t i = begin; i < end; i += plane_length / degree) {
    loops[static_cast<int>(op)](a.from(i), b.from(i), reinterpret_cast<Prime*>(out + i),
                                std::min(plane_length, (end - i) * degree));
  }
}

bool is_zero_at(const Planes<F>& planes, std::size_t place) {
  bool zero = true;
  for (int c = 0; c < degree_of<F>; ++c) zero &= coefficient(planes, c).at[place].is_zero();
  return zero;
}

/// Montgomery's trick, down each place of a stack of planes.
class Division {
 public:
  static constexpr std::size_t depth = 128 / degree;

  Division(Strided<const F> denominators, std::size_t begin, std::size_t end)
      : begin_{begin},
        end_{end},
        layers_{static_cast<Layer*>(thread_scratch(depth * sizeof(Layer))),
                divide_up(end - begin, plane_length)} {
    for (std::size_t k = 0; k < layers_.size(); ++k) {
      layers_[k].denominators = load_planes<F>({denominators}, begin + k * plane_length, end);
    }
    // Zeros are rare, and it takes longer to look for them than to multiply.
    multiply_all(false);
    bool poisoned = false;
    for (std::size_t place = 0; place < plane_length; ++place) poisoned |= is_zero_at(product_, place);
    if (poisoned) multiply_all(true);
  }

  void write_quotients(const Values<F>& numerators, Strided<F> out) const {
    const bool all_ones = numerators.is_element() && numerators.element == F::one();
    Planes<F> inverse = product_.inverse();
    for (std::size_t k = layers_.size(); k-- > 0;) {
      const std::size_t first = begin_ + k * plane_length;
      Planes<F> quotients = times(inverse, layers_[k].product_before);
      if (!all_ones) {
        quotients = times(quotients, load_planes(numerators, first, end_), numerators.in_prime_field);
      }
      store_planes(quotients, out, first, end_);
      inverse = times(inverse, layers_[k].denominators);
    }
  }

 private:
  struct Layer {
    Planes<F> denominators;
    Planes<F> product_before;
  };

  void multiply_all(bool skip_zeros) {
    product_ = Planes<F>::one();
    for (Layer& layer : layers_) {
      layer.product_before = product_;
      for (std::size_t place = 0; skip_zeros && place < plane_length; ++place) {
        if (!is_zero_at(layer.denominators, place)) continue;
        coefficient(layer.denominators, 0).at[place] = Prime::one();
        for (int c = 0; c < degree_of<F>; ++c) coefficient(layer.product_before, c).at[place] = Prime{};
      }
      product_ = times(product_, layer.denominators);
    }
  }

  Planes<F> product_;
  std::size_t begin_;
  std::size_t end_;
  std::span<Layer> layers_;
};

/// Inner products as those of each coefficient of `a` with each of `b`, which lie in the prime field.
struct InnerProducts {
  /// How many coefficients a loop takes at once.
  static constexpr std::size_t stretch = 1024;

  Strided<const Prime> a;
  std::size_t a_degree;
  Values<F> b;
  std::size_t b_degree = b.in_prime_field ? 1 : degree;

  /// Sum i j is that of coefficient i of a with j of b, and lies at sums[i + j pitch].
  F assemble(const Prime* sums, std::size_t pitch) const {
    F total{};
    for (std::size_t i = 0; i < a_degree; ++i) {
      F part{};
      F unit{};
      for (std::size_t j = 0; j < b_degree; ++j) coefficient(part, static_cast<int>(j)) = sums[i + j * pitch];
      coefficient(unit, static_cast<int>(i)) = Prime::one();
      total += i == 0 ? part : product_of(part, unit);
    }
    return total;
  }

  /// With the lanes along each vector. It covers the indices from `begin` to `end` of `count` vectors.
  void along(std::size_t first_vector, std::size_t count, std::size_t begin, std::size_t end,
             Strided<F> totals) const {
    auto* factors = static_cast<Prime*>(thread_scratch(2 * stretch * sizeof(F)));
    Prime* gathered = factors + degree * stretch;
    for (std::size_t first = begin; first < end; first += stretch) {
      const std::size_t length = std::min(stretch, end - first);
      split(b, b_degree, first, length, factors, stretch);
      for (std::size_t v = first_vector; v < first_vector + count; ++v) {
        const Prime* values = a.vector(v).data + first * a.stride;
        if (a.stride != 1) {
          split<Prime>({values, a.stride}, a_degree, length, gathered, stretch);
          values = gathered;
        }
        Prime sums[degree * degree];
        for (std::size_t i = 0; i < a_degree; ++i) {
          for (std::size_t j = 0; j < b_degree; ++j) {
            sums[i + j * degree] =
                Plane<Prime>::kernels->inner_product(values + i * stretch, factors + j * stretch, length);
          }
        }
        totals.set(v, (first == begin ? F{} : totals[v]) + assemble(sums, degree));
      }
    }
  }

  /// The same with the lanes across the columns of a matrix, whose rows are contiguous.
  void across(std::size_t first_vector, std::size_t count, std::size_t begin, std::size_t end,
              Strided<F> totals) const {
    auto* sums = static_cast<Prime*>(thread_scratch(stretch * sizeof(F)));
    std::fill_n(sums, b_degree * stretch, Prime{});
    for (std::size_t i = begin; i < end; i += 2) {
      const bool pair = i + 1 < end;
      const Run<F, 2> weights = b.run<2>(i, end);
      const Prime* row = a.vector(first_vector).data + i * a.stride;
      for (int j = 0; j < static_cast<int>(b_degree); ++j) {
        Plane<Prime>::kernels->add_multiples(row, coefficient(weights.at[0], j), pair ? row + a.stride : row,
                                             pair ? coefficient(weights.at[1], j) : Prime{},
                                             sums + static_cast<std::size_t>(j) * stretch, count * a_degree);
      }
    }
    for (std::size_t v = 0; v < count; ++v)
      totals.set(first_vector + v, assemble(sums + v * a_degree, stretch));
  }
};

}  // namespace

template <class F>
void PackedVectors<F>::combine(const Context& ctx, Operator op, const Values<F>& a, const Values<F>& b,
                               std::size_t length, Strided<F> out) {
  const bool multiplies = op == Operator::multiply;
  const bool alike = degree == 1 || !multiplies || b.in_prime_field;
  const bool flat = alike && Flat::suits(a) && Flat::suits(b) && out.stride == 1;
  in_ranges(ctx, length, task_length, [&](std::size_t begin, std::size_t end) {
    if (flat) return combine_flat(op, {a, false}, {b, multiplies}, begin, end, out.data);
    for (std::size_t first = begin; first < end; first += plane_length) {
      const Planes<F> x = load_planes(a, first, end);
      const Planes<F> y = load_planes(b, first, end);
      store_planes(multiplies            ? times(x, y, b.in_prime_field)
                   : op == Operator::add ? x + y
                                         : x - y,
                   out, first, end);
    }
  });
}

template <class F>
void PackedVectors<F>::divide(const Context& ctx, const Values<F>& a, Strided<const F> b, std::size_t length,
                              Strided<F> out) {
  constexpr std::size_t stack = Division::depth * plane_length;
  in_ranges(ctx, length, stack, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; first += stack) {
      Division{b, first, std::min(end, first + stack)}.write_quotients(a, out);
    }
  });
}

template <class F>
void PackedVectors<F>::power(const Context& ctx, Strided<const F> a, const vec::Exponent<F>& exponent,
                             std::size_t length, Strided<F> out) {
  in_ranges(ctx, length, 8 * plane_length, [&](std::size_t begin, std::size_t end) {
    for (std::size_t first = begin; first < end; first += plane_length) {
      const Planes<F> bases = load_planes<F>({a}, first, end);
      Planes<F> result = Planes<F>::one();
      for (int bit = exponent.bit_length() - 1; bit >= 0; --bit) {
        if (exponent.bit(bit)) result = times(result, bases);
        if (bit > 0) result = times(result, result);
      }
      store_planes(result, out, first, end);
    }
  });
}

template <class F>
void PackedVectors<F>::powers(const Context& ctx, const F& base, const F& first, std::size_t length,
                              Strided<F> out) {
  const Values<F> ratio = Values<F>::all(raised(base, plane_length));
  in_ranges(ctx, length, task_length, [&](std::size_t begin, std::size_t end) {
    F seeds[plane_length] = {product_of(first, raised(base, begin))};
    for (std::size_t i = 1; i < plane_length; ++i) seeds[i] = product_of(seeds[i - 1], base);
    const Planes<F> ratios = load_planes(ratio, 0, plane_length);
    Planes<F> values = load_planes<F>({{seeds}}, 0, plane_length);
    for (std::size_t i = begin; i < end; i += plane_length) {
      store_planes(values, out, i, end);
      values = times(values, ratios, ratio.in_prime_field);
    }
  });
}

template <class F>
void PackedVectors<F>::inner_product(ArrayCall& call, Strided<const PrimeOf<F>> a, std::size_t a_degree,
                                     std::size_t vectors, const Values<F>& b, std::size_t length,
                                     Strided<F> out) {
  constexpr std::size_t fills_the_lanes = 8;
  constexpr std::size_t share_their_factors = 64;
  const bool across = a.vector_stride == a_degree && vectors * a_degree >= fills_the_lanes;
  const std::size_t group = across ? InnerProducts::stretch / a_degree : share_their_factors;
  const std::size_t groups = divide_up(vectors, group);
  const Shares shares = Shares::of(call.ctx(), length, divide_up(4 * task_length, vectors), groups);
  const Strided<F> parts =
      shares.count == 1 ? out : Strided<F>{call.scratch<F>(shares.count * vectors).data(), 1, vectors};

  const InnerProducts products{a, a_degree, b};
  const auto method = across ? &InnerProducts::across : &InnerProducts::along;
  in_ranges(call.ctx(), groups * shares.count, 1, [&](std::size_t begin, std::size_t end) {
    for (std::size_t task = begin; task < end; ++task) {
      const std::size_t share = task / groups;
      const std::size_t first = task % groups * group;
      (products.*method)(first, std::min(group, vectors - first), shares.first(share),
                         shares.first(share + 1), parts.vector(share));
    }
  });
  for (std::size_t v = 0; shares.count > 1 && v < vectors; ++v) {
    F total{};
    for (std::size_t share = 0; share < shares.count; ++share) total += parts.vector(share)[v];
    out.set(v, total);
  }
}

template struct PackedVectors<Instance>;

}  // namespace verglas::detail
