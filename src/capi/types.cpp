#include "capi/types.hpp"

#include <strings.h>

#include <deque>
#include <string>

#include "verglas/field/text.hpp"

namespace verglas::capi {
namespace {

class TypeTable {
 public:
  TypeTable() {
    add("u8", one_number<std::uint8_t>(VERGLAS_KIND_BYTE));
    add("u64", one_number<std::uint64_t>(VERGLAS_KIND_INDEX));
    Fields::for_each([&]<class F>() {
      static constexpr PrimeOf<F> generator = PrimeOf<F>::generator();
      add_pair(F::name, over<F, F, PrimeOf<F>>(VERGLAS_KIND_FIELD), ExtensionField<F> ? nullptr : &generator);
    });
    Groups::for_each([&]<class G>() {
      static constexpr auto generator = Affine<G>::generator();
      PointKinds<G>::for_each([&]<class Point>() {
        constexpr const char* suffixes[] = {"", "/jacobian", "/xyzz", "/homogeneous"};
        constexpr std::uint32_t kind = index_in<Point>(PointKinds<G>{});
        add_pair(std::string{G::curve} + '-' + G::name + suffixes[kind],
                 over<Point, typename G::Field, typename G::Scalar>(VERGLAS_KIND_AFFINE + kind),
                 kind == 0 ? &generator : nullptr);
      });
    });
  }

  std::deque<verglas_type_info> types;

 private:
  template <class T>
  static verglas_type_info one_number(std::uint32_t kind) {
    verglas_type_info info{};
    info.kind = kind;
    info.bytes = info.word_bytes = sizeof(T);
    info.alignment = alignof(T);
    return info;
  }

  /// A type T whose coordinates lie in F.
  template <class T, class F, class Scalar>
  static verglas_type_info over(std::uint32_t kind) {
    using Prime = PrimeOf<F>;
    static constexpr auto modulus = Prime::modulus();
    verglas_type_info info = one_number<T>(kind);
    info.word_bytes = sizeof(Prime);
    info.montgomery = 1;
    if constexpr (SmallField<F>) info.montgomery = Prime::one().stored() != 1;
    info.degree = degree_of<F>;
    info.two_adicity = Scalar::two_adicity;
    info.scalar = type_of<Scalar>;
    info.modulus = &modulus;
    return info;
  }

  void add(const std::string& name, verglas_type_info info) {
    info.name = names_.emplace_back(name).c_str();
    types.push_back(info);
  }

  void add_pair(const std::string& name, verglas_type_info info, const void* generator) {
    add(name, info);
    types.back().generator = generator;
    info.montgomery = 0;
    info.plain = 1;
    add(name + "/plain", info);
  }

  std::deque<std::string> names_;
};

/// It is never destroyed, since a binding's finalisers may run while the process exits.
const std::deque<verglas_type_info>& all_types() {
  static const TypeTable& table = *new TypeTable;
  return table.types;
}

}  // namespace

verglas_type type_named(const char* name) {
  std::string known;
  verglas_type type = 0;
  for (const verglas_type_info& info : all_types()) {
    ++type;
    if (strcasecmp(info.name, name) == 0) return type;
    if (std::strchr(info.name, '/') == nullptr) known += std::string{type == 1 ? "" : ", "} + info.name;
  }
  detail::fail(ErrorCode::invalid_argument, detail::Quoted{name}, " is not a type in this build, which has ",
               known);
}

const verglas_type_info& described(verglas_type type) {
  require(type >= 1 && type <= all_types().size(), type, " is not a type: see verglas_type_named");
  return all_types()[type - 1];
}

void refuse_type(const char* argument, verglas_type type, const char* expected) {
  detail::fail(ErrorCode::invalid_argument, "the type of ", argument, " is ", described(type).name, ", not ",
               expected);
}

void require_type(const char* argument, verglas_type type, verglas_type expected) {
  if (type != expected) refuse_type(argument, type, described(expected).name);
}

}  // namespace verglas::capi

using namespace verglas::capi;

uint32_t verglas_type_count() { return first_point + 8 * index_in<void>(verglas::Groups{}) - 1; }

verglas_status verglas_type_named(const char* name, verglas_type* type) {
  return returning(type, [&] { return type_named(non_null(name, "the name")); });
}

verglas_status verglas_type_describe(verglas_type type, verglas_type_info* info) {
  return describing(info, [&] { return described(type); });
}
