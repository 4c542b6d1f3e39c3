#include "verglas/capi/kzg.h"

#include "capi/operands.hpp"
#include "verglas/kzg.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

template <class C>
using G2Point = Affine<typename C::G2>;

template <class C>
kzg::SetupOptions<C> setup_options(const void* root, const verglas_kzg_options* options) {
  using enum kzg::Keep;
  const verglas_kzg_options in = options_from(options);
  kzg::SetupOptions<C> out{.keep = choice(in.keep, {given, monomial, lagrange, both}, "the bases to keep"),
                           .domain_size = limit(in.domain_size, in.domain_size),
                           .root = root_preset(in.root_preset),
                           .bit_reversed = in.bit_reversed != 0,
                           .max_bytes = limit(in.has_max_bytes, in.max_bytes),
                           .validate = in.skip_validation == 0};
  if (root != nullptr) out.root = element_at<typename C::Fr>(root, "the root");
  return out;
}

template <class C>
View<const kzg::Point<C>> basis(const verglas_array& points, const char* argument) {
  return points.length == 0 ? View<const kzg::Point<C>>{}
                            : Array{points, argument}.view<const kzg::Point<C>>();
}

[[maybe_unused]] kzg::Options in_form(std::uint32_t form) {
  return {choice(form, {Form::coefficients, Form::evaluations}, "the form")};
}

/// Calls work<C>(context, setup, polynomials).
template <class Work>
verglas_status with_polynomials(verglas_context ctx, verglas_kzg_setup setup,
                                const verglas_array& polynomials, const Work& work) {
  return guarded([&] {
    const Array batch{polynomials, "the polynomials"};
    with_object<kzg::Setup>(setup, Kind::kzg_setup, [&]<class C>(const kzg::Setup<C>& found) {
      work.template operator()<C>(context_of(ctx), found, batch.batch<const typename C::Fr>());
    });
  });
}

}  // namespace

verglas_status verglas_pairing_check(verglas_array g1, verglas_array g2, uint32_t* is_one) {
  return guarded([&] {
    const Array left{g1, "the points in G1"};
    const Array right{g2, "the points in G2"};
    with_curve(left.type(), left.argument(), [&]<class C>() {
      const auto checked = []<class Point>(std::span<const Point> all, const char* group) {
        const auto flawed = points::first_flaw(Context{"cpu"}, all);
        if (!flawed) return all;
        detail::fail(ErrorCode::invalid_argument, "point ", flawed->index, " in ", group, ' ',
                     points::describe(flawed->flaw));
      };
      *non_null(is_one, "the result") = multi_pairing<C>(checked(left.span<const kzg::Point<C>>(), "G1"),
                                                         checked(right.span<const G2Point<C>>(), "G2"))
                                            .is_one();
    });
  });
}

verglas_status verglas_kzg_setup_create(verglas_context ctx, verglas_array monomial, verglas_array lagrange,
                                        verglas_array g2, const void* root,
                                        const verglas_kzg_options* options, verglas_kzg_setup* setup) {
  return guarded([&] {
    verglas_kzg_setup& result = *non_null(setup, "the result");
    const Array pair{g2, "the points in G2"};
    with_curve(pair.type(), pair.argument(), [&]<class C>() {
      const auto both = pair.exactly<const G2Point<C>>(2);
      const kzg::SetupPoints<C> given{basis<C>(monomial, "the monomial points"),
                                      basis<C>(lagrange, "the Lagrange points"), both[0], both[1]};
      result = open_handle(Kind::kzg_setup, type_of<typename C::Fr>,
                           kzg::Setup<C>{context_of(ctx), given, setup_options<C>(root, options)});
    });
  });
}

verglas_status verglas_ptau_describe(const char* path, verglas_ptau_info* info) {
  return describing(info, [&] {
    const kzg::PtauInfo found = kzg::describe_ptau(non_null(path, "the path"));
    return verglas_ptau_info{0, type_named(found.curve), found.powers, found.prepared ? 1U : 0U};
  });
}

verglas_status verglas_kzg_setup_load_ptau(verglas_context ctx, const char* path, verglas_type curve,
                                           uint64_t powers, const void* root,
                                           const verglas_kzg_options* options, verglas_kzg_setup* setup) {
  return guarded([&] {
    verglas_kzg_setup& result = *non_null(setup, "the result");
    with_curve(curve, "the curve", [&]<class C>() {
      result = open_handle(Kind::kzg_setup, type_of<typename C::Fr>,
                           kzg::load_ptau<C>(context_of(ctx), non_null(path, "the path"), powers,
                                             setup_options<C>(root, options)));
    });
  });
}

verglas_status verglas_kzg_setup_describe(verglas_kzg_setup setup, verglas_kzg_info* info) {
  return describing(info, [&] {
    verglas_kzg_info known{};
    with_object<kzg::Setup>(setup, Kind::kzg_setup, [&]<class C>(const kzg::Setup<C>& found) {
      known = {0,
               type_of<typename C::Fr>,
               found.domain().size(),
               found.points().monomial.size(),
               found.points().lagrange.size(),
               found.memory_bytes()};
    });
    return known;
  });
}

verglas_status verglas_kzg_setup_points(verglas_context ctx, verglas_kzg_setup setup, uint32_t list,
                                        verglas_array points) {
  return guarded([&] {
    require_choice(list, VERGLAS_KZG_G2 + 1, "the list");
    const Array to = output(points);
    with_object<kzg::Setup>(setup, Kind::kzg_setup, [&]<class C>(const kzg::Setup<C>& found) {
      const kzg::SetupPoints<C>& all = found.points();
      if (list == VERGLAS_KZG_G2)
        return copy(context_of(ctx), std::array{all.g2, all.tau_g2}, to.view<G2Point<C>>());
      const View<const kzg::Point<C>> lists[] = {all.monomial, all.lagrange, {&found.verifier_key().g1(), 1}};
      copy(context_of(ctx), lists[list], to.view<kzg::Point<C>>());
    });
  });
}

verglas_status verglas_kzg_verifier_create(verglas_array g1, verglas_array g2,
                                           verglas_kzg_verifier* verifier) {
  return guarded([&] {
    verglas_kzg_verifier& result = *non_null(verifier, "the result");
    const Array one{g1, "the point in G1"};
    const Array pair{g2, "the points in G2"};
    with_curve(one.type(), one.argument(), [&]<class C>() {
      const auto both = pair.exactly<const G2Point<C>>(2);
      result = open_handle(Kind::kzg_verifier, type_of<typename C::Fr>,
                           kzg::VerifierKey<C>{one.exactly<const kzg::Point<C>>(1)[0], both[0], both[1]});
    });
  });
}

verglas_status verglas_kzg_commit(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                  uint32_t form, verglas_array commitments) {
  return with_polynomials(
      ctx, setup, polynomials, [&]<class C>(const Context& context, const auto& found, const auto& batch) {
        kzg::commit<C>(context, found, batch, output(commitments).view<kzg::Point<C>>(), in_form(form));
      });
}

verglas_status verglas_kzg_evaluate(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                    uint32_t form, verglas_array points, verglas_array values) {
  return with_polynomials(
      ctx, setup, polynomials, [&]<class C>(const Context& context, const auto& found, const auto& batch) {
        using Fr = typename C::Fr;
        kzg::evaluate<C>(context, found, batch, operand<Fr>(context, {points, "the points"}),
                         output(values).view<Fr>(), in_form(form));
      });
}

verglas_status verglas_kzg_open(verglas_context ctx, verglas_kzg_setup setup, verglas_array polynomials,
                                uint32_t form, verglas_array points, verglas_array values,
                                verglas_array proofs) {
  return with_polynomials(ctx, setup, polynomials,
                          [&]<class C>(const Context& context, const auto& found, const auto& batch) {
                            using Fr = typename C::Fr;
                            kzg::open<C>(context, found, batch, operand<Fr>(context, {points, "the points"}),
                                         output(values, "the values").view<Fr>(),
                                         output(proofs, "the proofs").view<kzg::Point<C>>(), in_form(form));
                          });
}

verglas_status verglas_kzg_open_folded(verglas_context ctx, verglas_kzg_setup setup,
                                       verglas_array polynomials, uint32_t form, const void* point,
                                       const void* challenge, verglas_array proof) {
  return with_polynomials(ctx, setup, polynomials,
                          [&]<class C>(const Context& context, const auto& found, const auto& batch) {
                            using Fr = typename C::Fr;
                            kzg::open_folded<C>(context, found, batch, element_at<Fr>(point, "the point"),
                                                element_at<Fr>(challenge, "the challenge"),
                                                output(proof).view<kzg::Point<C>>(), in_form(form));
                          });
}

verglas_status verglas_kzg_verify(verglas_context ctx, verglas_kzg_verifier verifier,
                                  verglas_array commitments, verglas_array points, verglas_array values,
                                  verglas_array proofs, uint32_t* valid) {
  return guarded([&] {
    const Context context = context_of(ctx);
    with_object<kzg::VerifierKey>(verifier, Kind::kzg_verifier, [&]<class C>(const kzg::VerifierKey<C>& key) {
      using Fr = typename C::Fr;
      *non_null(valid, "the result") = kzg::verify_batch<C>(
          context, key, Array{commitments, "the commitments"}.view<const kzg::Point<C>>(),
          operand<Fr>(context, {points, "the points"}), Array{values, "the values"}.view<const Fr>(),
          Array{proofs, "the proofs"}.view<const kzg::Point<C>>());
    });
  });
}

verglas_status verglas_kzg_verify_folded(verglas_context ctx, verglas_kzg_verifier verifier,
                                         verglas_array commitments, const void* point, verglas_array values,
                                         const void* challenge, const void* proof, uint32_t* valid) {
  return guarded([&] {
    with_object<kzg::VerifierKey>(verifier, Kind::kzg_verifier, [&]<class C>(const kzg::VerifierKey<C>& key) {
      using Fr = typename C::Fr;
      *non_null(valid, "the result") = kzg::verify_folded<C>(
          context_of(ctx), key, Array{commitments, "the commitments"}.view<const kzg::Point<C>>(),
          element_at<Fr>(point, "the point"), Array{values, "the values"}.view<const Fr>(),
          element_at<Fr>(challenge, "the challenge"), element_at<kzg::Point<C>>(proof, "the proof"));
    });
  });
}
