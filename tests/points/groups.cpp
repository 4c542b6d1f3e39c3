// The one file that knows the groups' types.

#include <cstring>
#include <memory>

#include "points/membership.hpp"
#include "points/subject.hpp"
#include "points/working_group.hpp"
#include "verglas/build.hpp"

namespace verglas::test {
namespace {

mpz_class number(std::span<const std::uint64_t> words) {
  mpz_class value;
  mpz_import(value.get_mpz_t(), words.size(), -1, 8, 0, 0, words.data());
  return value;
}

template <class T>
std::span<const std::byte> bytes_of(const T& value) {
  return {reinterpret_cast<const std::byte*>(&value), sizeof value};
}

template <class T>
T from_stored(const Stored& stored) {
  T value;
  std::memcpy(static_cast<void*>(&value), stored.data(), sizeof value);
  return value;
}

template <class G>
class SubjectOf final : public Subject {
  using F = typename G::Scalar;
  using Integer = typename F::Integer;
  using Library = detail::Points<G>;
  static constexpr typename G::Field constants[] = {G::b, G::generator_x, G::generator_y};

 public:
  SubjectOf()
      : Subject{G::curve,
                G::name,
                {FieldOracle::of<typename G::Field>(), FieldOracle::of<F>(), bytes_of(constants)}} {}

  void multiply(const Context& ctx, const ScalarOperand& scalars, const Array& in,
                const Array& out) const override {
    Library::multiply(ctx, multipliers(scalars), batch(in), batch(out));
  }

  Table fix(const Context& ctx, const Point& base, const points::FixedBaseOptions& options) const override {
    const points::FixedBase<G> fixed{ctx, affine(base), options};
    return {fixed.memory_bytes(),
            [fixed](const Context& user, const ScalarOperand& scalars, const Array& out) {
              Library::multiply(user, multipliers(scalars), fixed, batch(out));
            }};
  }

  void random(const Context& ctx, std::uint64_t seed, const Array& out) const override {
    Library::random(ctx, seed, batch(out));
  }

  mpz_class random_logarithm(std::uint64_t seed, std::uint64_t index) const override {
    return scalar(points::random_logarithm<F>(seed, index));
  }

  void convert(const Context& ctx, const Array& in, const Array& out) const override {
    Library::convert(ctx, "convert", batch(in), batch(out));
  }

  void change_form(const Context& ctx, bool to_montgomery, const Array& in, const Array& out) const override {
    Library::change_form(ctx, to_montgomery, batch(in), batch(out));
  }

  void check(const Context& ctx, const Array& in, const Array& flaws, Check within) const override {
    points::check(ctx, in.as<const Affine<G>>(), flaws.as<Flaw>(), within);
  }

  std::optional<points::FlawedPoint> first_flaw(const Context& ctx, const Array& in,
                                                Check within) const override {
    return points::first_flaw(ctx, in.as<const Affine<G>>(), within);
  }

  Relation relation() const override {
    const auto& test = detail::Membership<detail::Working<G>>::get();
    Relation result{number(test.parts[0].plus.word) - number(test.parts[0].minus.word),
                    number(test.parts[1].plus.word) - number(test.parts[1].minus.word),
                    {}};
    for (int i = 0; i < test.term_count; ++i) result.terms.emplace_back(test.terms[i].q, test.terms[i].p);
    return result;
  }

  std::size_t compressed_size(Encoding encoding) const override {
    return points::compressed_size<G>(encoding);
  }

  void compress(const Context& ctx, const Array& in, Encoding encoding, const Array& bytes) const override {
    points::compress(ctx, in.as<const Affine<G>>(), encoding, bytes.as<std::uint8_t>());
  }

  void decompress(const Context& ctx, const Array& bytes, Encoding encoding, const Array& out,
                  Check within) const override {
    points::decompress(ctx, bytes.as<const std::uint8_t>(), encoding, out.as<Affine<G>>(), within);
  }

  Octets compress(const Point& point, Encoding encoding) const override {
    return points::compress(affine(point), encoding);
  }

  Point decompress(const Octets& bytes, Encoding encoding, Check within) const override {
    return oracle.decode(bytes_of(points::decompress<G>(bytes, encoding, within)))[0];
  }

  mpz_class root_of_unity(std::size_t size) const override {
    const mpz_class exponent = (oracle.r() - 1) / size;
    return oracle.scalars().power(oracle.scalars().from(F::Parameters::generator), exponent).coefficients[0];
  }

  void ecntt(const Context& ctx, const Transform& transform, const Array& in,
             const Array& out) const override {
    const Domain<F> domain{ctx, transform.domain_size, element(root_of_unity(transform.domain_size))};
    detail::Ecntt<G>::transform(
        ctx, domain, transform.inverse ? detail::Direction::inverse : detail::Direction::forward, batch(in),
        batch(out), {transform.order, element(transform.coset)}, {transform.pass_bits});
  }

 private:
  Affine<G> affine(const Point& point) const { return from_stored<Affine<G>>(oracle.encode({point})); }
  mpz_class scalar(const F& value) const {
    return oracle.scalars().decode(bytes_of(value))[0].coefficients[0];
  }

  F element(const mpz_class& value) const {
    return from_stored<F>(oracle.scalars().encode(Elements{oracle.scalars().from(value)}));
  }

  static detail::PointBatch batch(const Array& array) {
    detail::Bytes bytes = array.as<std::byte>();
    bytes.width = sizeof(typename G::Field) * coordinate_count(array.kind);
    bytes.pitch *= bytes.width;
    return {array.kind, bytes, array.vectors, array.layout};
  }

  static points::Multipliers<F> multipliers(const ScalarOperand& scalars) {
    const auto elements = scalars.array.as<const F>();
    const auto integers = scalars.array.as<const Integer>();
    if (scalars.single && scalars.montgomery) return *elements.data();
    if (scalars.single) return *integers.data();
    if (scalars.montgomery) return elements;
    return integers;
  }
};

}  // namespace

const std::vector<const Subject*>& subjects() {
  static const auto all = [] {
    std::vector<const Subject*> list;
    Groups::for_each([&]<class G>() {
      static const SubjectOf<G> subject;
      list.push_back(&subject);
    });
    return list;
  }();
  return all;
}

}  // namespace verglas::test
