#include "field/small_operators.hpp"

#include "verglas/build.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::test {
namespace {

constexpr auto law_count = static_cast<std::size_t>(SmallLaw::count);

template <class F>
struct ApplyLaws {
  const F* first;
  const F* second;
  F* results;

  VERGLAS_HD void operator()(std::size_t i) const {
    const F a = first[i];
    const F b = second[i];
    const F all[law_count] = {a + b,
                              a - b,
                              -a,
                              a.doubled(),
                              a * b,
                              a * coefficient(b, 0),
                              a.squared(),
                              sum_of_products(a, b, b, b),
                              reduced(a),
                              a == b ? F::one() : F{},
                              a.is_zero() ? F::one() : F{},
                              a.inverse()};
    for (std::size_t law = 0; law < law_count; ++law) results[i * law_count + law] = all[law];
  }
};

template <class F>
std::vector<std::byte> apply_laws(const Context& ctx, const std::vector<std::byte>& a,
                                  const std::vector<std::byte>& b) {
  const Buffer<std::byte> first = upload(ctx, a);
  const Buffer<std::byte> second = upload(ctx, b);
  Buffer<std::byte> results{ctx, a.size() * law_count};
  for_each(ctx, a.size() / sizeof(F),
           ApplyLaws<F>{reinterpret_cast<const F*>(first.data()), reinterpret_cast<const F*>(second.data()),
                        reinterpret_cast<F*>(results.data())});
  return download(ctx, results);
}

}  // namespace

std::vector<SmallOperators*> small_operators() {
  std::vector<SmallOperators*> all;
  Fields::for_each([&]<class F>() {
    if constexpr (SmallField<F>) all.push_back(apply_laws<F>);
  });
  return all;
}

}  // namespace verglas::test
