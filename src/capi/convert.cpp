// The two functions of the runtime's header that depend on what the elements mean.

#include "capi/operands.hpp"
#include "verglas/capi/runtime.h"
#include "verglas/field/random.hpp"

using namespace verglas;
using namespace verglas::capi;

namespace {

/// A plain array as its integers, of which an extension's elements have several.
template <class Integer, class F>
View<Integer> integers_of(const Array& array) {
  require_type(array.argument(), array.type(), plain_type_of<F>);
  const detail::Bytes bytes = array.bytes();
  require(degree_of<F> == 1 || bytes.contiguous(), array.argument(), " must be contiguous");
  return {reinterpret_cast<Integer*>(bytes.data), bytes.count * degree_of<F>, bytes.location,
          degree_of<F> == 1 ? bytes.pitch / bytes.width : 1};
}

/// A plain array as the points whose memory it has.
Array as_stored(verglas_array array, const char* argument, Access access) {
  array.type -= described(array.type).plain;
  return {array, argument, access};
}

void convert_points(const Context& ctx, const verglas_array& from, const verglas_array& to) {
  const Array source = as_stored(from, "the source", Access::read);
  const Array target = as_stored(to, "the target", Access::write);
  const bool from_plain = source.type() != from.type;
  const bool to_plain = target.type() != to.type;
  require((!from_plain && !to_plain) || (from_plain != to_plain && source.type() == target.type()),
          "there is no conversion from ", described(from.type).name, " to ", described(to.type).name);
  with_group(target.type(), "the target", [&]<class G>() {
    if (from_plain || to_plain) {
      return detail::Points<G>::change_form(ctx, from_plain, points_of<G>(source), points_of<G>(target));
    }
    detail::Points<G>::convert(ctx, "convert", points_of<G>(source), points_of<G>(target));
  });
}

/// Batches convert and fill as their elements lie.
verglas_array flat(verglas_array array) {
  array.vectors = 1;
  return array;
}

}  // namespace

verglas_status verglas_convert(verglas_context ctx, verglas_array from, verglas_array to) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array source{flat(from), "the source"};
    const Array target = output(flat(to), "the target");
    if (described(to.type).kind >= VERGLAS_KIND_AFFINE) return convert_points(context, flat(from), flat(to));
    const bool to_plain = described(to.type).plain != 0;
    with_field(to_plain ? from.type : to.type, to_plain ? "the source" : "the target", [&]<class F>() {
      if (to_plain)
        return vec::to_integers(context, source.view<const F>(), integers_of<vec::Plain<F>, F>(target));
      vec::from_integers(context, integers_of<const vec::Plain<F>, F>(source), target.view<F>());
    });
  });
}

verglas_status verglas_fill_random(verglas_context ctx, uint64_t seed, verglas_array array) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array target = output(flat(array), "the array");
    if (described(array.type).kind >= VERGLAS_KIND_AFFINE) {
      return with_group(array.type, "the array",
                        [&]<class G>() { detail::Points<G>::random(context, seed, points_of<G>(target)); });
    }
    with_field(array.type, "the array",
               [&]<class F>() { copy(context, random_elements<F>(array.length, seed), target.view<F>()); });
  });
}
