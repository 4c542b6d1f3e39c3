// The public functions of every field, behind the erased interface.

#include <algorithm>
#include <iterator>

#include "ntt/subject.hpp"
#include "verglas/build.hpp"

namespace verglas::test {
namespace {

template <class F>
struct Typed {
  using Prime = PrimeOf<F>;

  static Batch<F> batch(const AnyBatch& any) {
    const View<F> elements{reinterpret_cast<F*>(any.bytes.data()),
                           detail::divide_up(any.bytes.size() / sizeof(F), any.stride), any.bytes.location(),
                           any.stride};
    return {elements, any.count, any.layout};
  }

  static const Domain<Prime>& typed(const AnyDomain& domain) {
    return *static_cast<const Domain<Prime>*>(domain.get());
  }

  static AnyDomain domain(const Context& ctx, std::size_t size, const Stored& root,
                          const detail::NttOverrides& overrides) {
    return std::make_shared<Domain<Prime>>(
        detail::Ntt<Prime>::domain(ctx, size, element_of<Prime>(root), overrides));
  }

  static void transform(const Context& ctx, const AnyDomain& domain, Operation operation,
                        const AnyBatch& input, const AnyBatch& output, Order order, const Stored& coset) {
    const NttOptions<Prime> options{order, element_of<Prime>(coset)};
    if (operation == Operation::ntt) return ntt(ctx, typed(domain), batch(input), batch(output), options);
    if (operation == Operation::inverse_ntt) {
      return inverse_ntt(ctx, typed(domain), batch(input), batch(output), options);
    }
    lde(ctx, typed(domain), batch(input), batch(output),
        {order, options.coset, operation == Operation::lde ? Form::coefficients : Form::evaluations});
  }

  static void convolve(const Context& ctx, const AnyDomain& domain, const AnyBatch& a, const AnyBatch& b,
                       const AnyBatch& product) {
    verglas::convolve(ctx, typed(domain), batch(a).elements(), batch(b).elements(),
                      batch(product).elements());
  }

  static Stored multiply(const Context& ctx, const AnyDomain& domain, const AnyBatch& a, const AnyBatch& b) {
    const Buffer<F> product =
        multiply_polynomials(ctx, typed(domain), batch(a).elements(), batch(b).elements());
    Stored stored(product.size() * sizeof(F));
    copy(ctx, product, batch({stored}).elements());
    return stored;
  }

  static Subject subject() {
    return {FieldOracle::of<F>(),
            FieldOracle::of<Prime>(),
            Prime::Parameters::generator,
            domain,
            transform,
            convolve,
            multiply};
  }
};

}  // namespace

const std::vector<Subject>& all_subjects() {
  static const std::vector<Subject> all = [] {
    std::vector<Subject> list;
    Fields::for_each([&]<class F>() { list.push_back(Typed<F>::subject()); });
    return list;
  }();
  return all;
}

std::vector<Subject> subjects() {
  std::vector<Subject> list;
  std::ranges::copy_if(all_subjects(), std::back_inserter(list),
                       [](const Subject& subject) { return subject.prime.two_adicity() > 1; });
  return list;
}

void add_subjects_over(const char* name, Subject::MakeDomain* domain, std::vector<Subject>& list) {
  for (const Subject& subject : all_subjects()) {
    if (subject.prime.name() == name) list.emplace_back(subject).domain = domain;
  }
}

}  // namespace verglas::test
