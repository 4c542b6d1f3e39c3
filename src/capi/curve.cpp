#include "verglas/capi/curve.h"

#include <optional>

#include "capi/operands.hpp"
#include "verglas/msm.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

/// What a verglas_bases names.
struct AnyBases {
  std::shared_ptr<const void> typed;
  std::size_t memory_bytes;
};

template <class F>
points::Multipliers<F> multipliers(const Array& scalars) {
  require(!scalars.repeated() || scalars.on_host(), "a repeated scalar must be on the host");
  const auto from = [&](const auto& array) {
    return scalars.repeated() ? points::Multipliers<F>{*array.data()} : points::Multipliers<F>{array};
  };
  if (scalars.type() == plain_type_of<F>)
    return from(scalars.view<const typename F::Integer>(plain_type_of<F>));
  return from(scalars.view<const F>());
}

/// The index of the first point of an array in prepared bases.
[[maybe_unused]] std::size_t first_base(const verglas_array& points, verglas_type type) {
  require_type("the points", points.type, type);
  require(points.stride <= 1 && points.offset % described(type).bytes == 0,
          "prepared bases are read as a contiguous run of whole points");
  return points.offset / described(type).bytes;
}

[[maybe_unused]] points::Check check_of(std::uint32_t check) {
  return choice(check, {points::Check::subgroup, points::Check::curve}, "the check");
}

[[maybe_unused]] points::Encoding encoding_of(std::uint32_t encoding) {
  using enum points::Encoding;
  return choice(encoding, {zcash, arkworks, gnark}, "the encoding");
}

static_assert(static_cast<int>(points::Flaw::outside_subgroup) == VERGLAS_FLAW_OUTSIDE_SUBGROUP);

/// Calls work<G>(context, points) in the group of the points.
template <class Work>
verglas_status in_group(verglas_context ctx, const verglas_array& points, Access access, const Work& work) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array array{points, access == Access::read ? "the points" : "the output", access};
    with_group(array.type(), array.argument(),
               [&]<class G>() { work.template operator()<G>(context, array); });
  });
}

}  // namespace

verglas_status verglas_bases_create(verglas_context ctx, verglas_array points,
                                    const verglas_bases_options* options, verglas_bases* bases) {
  return in_group(ctx, points, Access::read, [&]<class G>(const Context& context, const Array& array) {
    verglas_bases& result = *non_null(bases, "the result");
    const verglas_bases_options given = options_from(options);
    const auto made = std::make_shared<const Bases<G>>(
        context, array.view<const Affine<G>>(), BasesOptions{limit(given.has_max_bytes, given.max_bytes)});
    result = open_handle(Kind::bases, array.type(), AnyBases{made, made->memory_bytes()});
  });
}

verglas_status verglas_bases_memory(verglas_bases bases, uint64_t* bytes) {
  return returning(bytes, [&] { return object_of(bases, Kind::bases).as<AnyBases>().memory_bytes; });
}

verglas_status verglas_msm(verglas_context ctx, verglas_array scalars, verglas_array points,
                           verglas_array sums, const verglas_msm_options* options) {
  return in_group(ctx, sums, Access::write, [&]<class G>(const Context& context, const Array& to) {
    const Array factors{scalars, "the scalars"};
    const int bits = options_from(options).max_scalar_bits;
    const auto run = [&](const auto& terms) {
      msm(context, scalars_of<typename G::Scalar>(factors), terms, to.view<Affine<G>>(),
          {bits != 0 ? std::optional{bits} : std::nullopt});
    };
    if (points.owner == 0 || object_of(points.owner, "owner of the points").kind != Kind::bases) {
      return run(Array{points, "the points"}.batch<const Affine<G>>().elements());
    }
    const auto bases = value_of<AnyBases>(points.owner, Kind::bases, type_of<Affine<G>>, "the bases");
    run(static_cast<const Bases<G>*>(bases.typed.get())
            ->slice(first_base(points, type_of<Affine<G>>), points.length));
  });
}

verglas_status verglas_points_multiply(verglas_context ctx, verglas_array scalars, verglas_array points,
                                       verglas_array out) {
  return in_group(ctx, out, Access::write, [&]<class G>(const Context& context, const Array& to) {
    const Array from{points, "the points"};
    from.require_one_vector();
    to.require_one_vector();
    detail::Points<G>::multiply(context, multipliers<typename G::Scalar>({scalars, "the scalars"}),
                                points_of<G>(from), points_of<G>(to));
  });
}

verglas_status verglas_fixed_base_create(verglas_context ctx, verglas_type group, const void* base,
                                         const verglas_fixed_base_options* options,
                                         verglas_fixed_base* table) {
  return guarded([&] {
    verglas_fixed_base& result = *non_null(table, "the result");
    const Context context = context_of(ctx);
    const verglas_fixed_base_options given = options_from(options);
    points::FixedBaseOptions chosen{.max_bytes = limit(given.has_max_bytes, given.max_bytes)};
    if (given.expected_scalars != 0) chosen.expected_scalars = given.expected_scalars;
    with_group(group, "the base", [&]<class G>() {
      require_type("the base", group, type_of<Affine<G>>);
      result = open_handle(Kind::fixed_base, group,
                           points::FixedBase<G>{context, element_at<Affine<G>>(base, "the base"), chosen});
    });
  });
}

verglas_status verglas_fixed_base_multiply(verglas_context ctx, verglas_array scalars,
                                           verglas_fixed_base table, verglas_array out) {
  return in_group(ctx, out, Access::write, [&]<class G>(const Context& context, const Array& to) {
    to.require_one_vector();
    detail::Points<G>::multiply(
        context, multipliers<typename G::Scalar>({scalars, "the scalars"}),
        value_of<points::FixedBase<G>>(table, Kind::fixed_base, type_of<Affine<G>>, "the base"),
        points_of<G>(to));
  });
}

verglas_status verglas_points_check(verglas_context ctx, verglas_array points, uint32_t check,
                                    verglas_array flaws) {
  return in_group(ctx, points, Access::read, [&]<class G>(const Context& context, const Array& from) {
    points::check(context, from.view<const Affine<G>>(),
                  output(flaws, "the flaws").view<points::Flaw>(type_of<std::uint8_t>), check_of(check));
  });
}

verglas_status verglas_points_first_flaw(verglas_context ctx, verglas_array points, uint32_t check,
                                         uint32_t* flaw, uint64_t* index) {
  return in_group(ctx, points, Access::read, [&]<class G>(const Context& context, const Array& from) {
    non_null(flaw, "the flaw");
    non_null(index, "the index");
    const points::FlawedPoint found =
        points::first_flaw(context, from.view<const Affine<G>>(), check_of(check))
            .value_or(points::FlawedPoint{points.length, points::Flaw::none});
    *flaw = static_cast<std::uint32_t>(found.flaw);
    *index = found.index;
  });
}

verglas_status verglas_points_compressed_size(verglas_type group, uint32_t encoding, uint64_t* bytes) {
  return guarded([&] {
    with_group(group, "the points", [&]<class G>() {
      *non_null(bytes, "the result") = points::compressed_size<G>(encoding_of(encoding));
    });
  });
}

verglas_status verglas_points_compress(verglas_context ctx, verglas_array points, uint32_t encoding,
                                       verglas_array bytes) {
  return in_group(ctx, points, Access::read, [&]<class G>(const Context& context, const Array& from) {
    points::compress(context, from.view<const Affine<G>>(), encoding_of(encoding),
                     output(bytes, "the bytes").view<std::uint8_t>());
  });
}

verglas_status verglas_points_decompress(verglas_context ctx, verglas_array bytes, uint32_t encoding,
                                         uint32_t check, verglas_array points) {
  return in_group(ctx, points, Access::write, [&]<class G>(const Context& context, const Array& to) {
    points::decompress(context, Array{bytes, "the bytes"}.view<const std::uint8_t>(), encoding_of(encoding),
                       to.view<Affine<G>>(), check_of(check));
  });
}
