// The number-theoretic transform, low-degree extension, and the products of polynomials that they give.
//
// A Domain and a coset lie in a prime field. The arrays hold elements of that field, or of an extension of
// it.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>

#include "verglas/field/roots.hpp"
#include "verglas/field/traits.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/context.hpp"
#include "verglas/runtime/view.hpp"

namespace verglas {

/// How the input and the output are ordered. The two mixed orders are the fastest in place.
enum class Order {
  natural,            ///< Both sides are in natural order.
  to_bit_reversed,    ///< Natural in, bit-reversed out.
  from_bit_reversed,  ///< Bit-reversed in, natural out.
  bit_reversed,       ///< Both sides are bit-reversed.
};

template <class F>
struct NttOptions {
  Order order = Order::natural;
  /// The evaluations are at coset * root^i. It must not be zero.
  F coset = F::one();
};

/// How a polynomial is given.
enum class Form { coefficients, evaluations };

template <class F>
struct LdeOptions {
  /// The default leaves the rows as Plonky2's and Plonky3's Merkle trees read them.
  Order order = Order::to_bit_reversed;
  /// The output is at coset * root^i. It must not be zero.
  F coset = F::generator();
  /// Evaluations are at the powers of the root of the input's length, on no coset.
  Form input = Form::coefficients;
};

template <class F>
class Domain;

namespace detail {

template <class F>
class NttBackend;

enum class Direction { forward, inverse };

/// Lets tests force the choices that are otherwise made from size and device; 0 leaves a choice alone.
struct NttOverrides {
  int max_pass_bits = 0;  ///< The most butterfly stages in one pass over the data.
  int table_bits = 0;     ///< Larger transforms multiply two table entries for a twiddle.
};

template <class F>
struct Ntt {
  static Domain<F> domain(const Context& ctx, std::size_t size, const F& root, const NttOverrides& overrides);
  static Domain<F> adopt(const Context& ctx, std::size_t size, const F& root,
                         std::shared_ptr<const NttBackend<F>> backend);

  static const NttBackend<F>& backend(const Domain<F>& domain) {
    require(domain.backend_ != nullptr, "the domain has been moved from");
    return *domain.backend_;
  }
};

template <class F>
struct Transforms {
  using Prime = PrimeOf<F>;

  static void transform(const Context& ctx, const Domain<Prime>& domain, Direction direction,
                        Batch<const F> input, Batch<F> output, const NttOptions<Prime>& options);
  static void extend(const Context& ctx, const Domain<Prime>& domain, Batch<const F> input, Batch<F> output,
                     const LdeOptions<Prime>& options);
  static void convolve(const Context& ctx, const Domain<Prime>& domain, View<const F> a, View<const F> b,
                       View<F> product);
  static Buffer<F> multiply(const Context& ctx, const Domain<Prime>& domain, View<const F> a,
                            View<const F> b);
};

/// An array or a Batch over the prime field F or an extension of it.
template <class Array, class F>
concept Over = std::same_as<PrimeOf<FieldOf<Array>>, F>;

}  // namespace detail

/// The powers of a root of unity in a prime field, as tables on one device. It serves transforms of every
/// power-of-two length n up to its size, with the root root()^(size() / n). It is immutable, and its copies
/// share the tables.
template <class F>
class Domain {
 public:
  /// `size` is a power of two, at most 2^F::two_adicity and 2^32.
  Domain(const Context& ctx, std::size_t size, RootPreset preset = RootPreset::standard)
      : Domain{ctx, size, root_of_unity<F>(size, preset)} {}

  /// `root` must have order exactly `size`.
  Domain(const Context& ctx, std::size_t size, const F& root)
      : Domain{detail::Ntt<F>::domain(ctx, size, root, {})} {}

  std::size_t size() const { return size_; }
  const F& root() const { return root_; }
  Device device() const { return device_; }

 private:
  friend struct detail::Ntt<F>;
  Domain() = default;

  std::size_t size_ = 0;
  F root_{};
  Device device_;
  std::shared_ptr<const detail::NttBackend<F>> backend_;
};

/// Coefficients to evaluations: output[k] = sum of input[i] (coset root^k)^i, for each vector of a batch.
/// `input` and `output` are the same array with the same layout, or do not overlap; each may be on the host
/// or on the device. After an invalid argument, `output` is untouched.
template <class F, detail::Over<F> Out>
void ntt(const Context& ctx, const Domain<F>& domain, Batch<const detail::FieldOf<Out>> input, Out&& output,
         const NttOptions<F>& options = {}) {
  detail::Transforms<detail::FieldOf<Out>>::transform(ctx, domain, detail::Direction::forward, input, output,
                                                      options);
}

template <class F, detail::Over<F> Data>
void ntt(const Context& ctx, const Domain<F>& domain, Data&& data, const NttOptions<F>& options = {}) {
  ntt(ctx, domain, data, data, options);
}

/// Evaluations to coefficients: the inverse of `ntt` with the same coset.
template <class F, detail::Over<F> Out>
void inverse_ntt(const Context& ctx, const Domain<F>& domain, Batch<const detail::FieldOf<Out>> input,
                 Out&& output, const NttOptions<F>& options = {}) {
  detail::Transforms<detail::FieldOf<Out>>::transform(ctx, domain, detail::Direction::inverse, input, output,
                                                      options);
}

template <class F, detail::Over<F> Data>
void inverse_ntt(const Context& ctx, const Domain<F>& domain, Data&& data,
                 const NttOptions<F>& options = {}) {
  inverse_ntt(ctx, domain, data, data, options);
}

/// Low-degree extension: `ntt` of each vector padded with zeros to the output's length, with no work spent on
/// the zeros. Both lengths are powers of two within the domain. Arrays of different lengths must not overlap.
template <class F, detail::Over<F> Out>
void lde(const Context& ctx, const Domain<F>& domain, Batch<const detail::FieldOf<Out>> input, Out&& output,
         const LdeOptions<F>& options = {}) {
  detail::Transforms<detail::FieldOf<Out>>::extend(ctx, domain, input, output, options);
}

/// product = a b mod (x^n - 1), where n = product.size() is a power of two within the domain. Coefficients
/// run from the constant up; `a` and `b` have at most n. The arrays may overlap in any way.
template <class F, detail::Over<F> Out>
void convolve(const Context& ctx, const Domain<F>& domain, View<const detail::FieldOf<Out>> a,
              View<const detail::FieldOf<Out>> b, Out&& product) {
  detail::Transforms<detail::FieldOf<Out>>::convolve(ctx, domain, a, b, product);
}

/// The a.size() + b.size() - 1 coefficients of a b, which must not outnumber the domain; none if a factor has
/// none.
template <class F, detail::Over<F> In>
Buffer<detail::FieldOf<In>> multiply_polynomials(const Context& ctx, const Domain<F>& domain, const In& a,
                                                 View<const detail::FieldOf<In>> b) {
  return detail::Transforms<detail::FieldOf<In>>::multiply(ctx, domain, a, b);
}

}  // namespace verglas
