#include "verglas/capi/vector.h"

#include <bit>

#include "capi/operands.hpp"
#include "verglas/field/bytes.hpp"

using namespace verglas;
using namespace verglas::capi;
using detail::Operator;
using detail::Vectors;

namespace {

/// Calls work<F>(context, a, out) in the field of `out`.
template <class Work>
verglas_status in_field(verglas_context ctx, const verglas_array& a, const verglas_array& out,
                        const Work& work) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array from{a, "the input"};
    const Array to = output(out);
    with_field(to.type(), "the output", [&]<class F>() { work.template operator()<F>(context, from, to); });
  });
}

verglas_status combine(verglas_context ctx, Operator op, const verglas_array& a, const verglas_array& b,
                       const verglas_array& out) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array left{a, "a"};
    const Array right{b, "b"};
    const Array to = output(out);
    with_field(to.type(), "the output", [&]<class F>() {
      Vectors<F>::combine(context, op, operand<F>(context, left), operand<F>(context, right), to.view<F>());
    });
  });
}

verglas_status fold(verglas_context ctx, Operator op, const verglas_array& a, const verglas_array& out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    Vectors<F>::fold(context, op, from.batch<const F>(), to.view<F>());
  });
}

verglas_status prefix(verglas_context ctx, Operator op, const verglas_array& a, uint32_t exclusive,
                      const verglas_array& out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    Vectors<F>::prefix(context, op, from.view<const F>(), to.view<F>(),
                       exclusive != 0 ? vec::Prefix::exclusive : vec::Prefix::inclusive);
  });
}

}  // namespace

verglas_status verglas_vec_add(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out) {
  return combine(ctx, Operator::add, a, b, out);
}

verglas_status verglas_vec_subtract(verglas_context ctx, verglas_array a, verglas_array b,
                                    verglas_array out) {
  return combine(ctx, Operator::subtract, a, b, out);
}

verglas_status verglas_vec_multiply(verglas_context ctx, verglas_array a, verglas_array b,
                                    verglas_array out) {
  return combine(ctx, Operator::multiply, a, b, out);
}

verglas_status verglas_vec_divide(verglas_context ctx, verglas_array a, verglas_array b, verglas_array out) {
  return combine(ctx, Operator::divide, a, b, out);
}

verglas_status verglas_vec_negate(verglas_context ctx, verglas_array a, verglas_array out) {
  return in_field(ctx, a, out, []<class F>(const Context& context, const Array& from, const Array& to) {
    vec::negate(context, from.view<const F>(), to.view<F>());
  });
}

verglas_status verglas_vec_invert(verglas_context ctx, verglas_array a, verglas_array out) {
  return in_field(ctx, a, out, []<class F>(const Context& context, const Array& from, const Array& to) {
    vec::invert(context, from.view<const F>(), to.view<F>());
  });
}

verglas_status verglas_vec_power(verglas_context ctx, verglas_array a, const uint8_t* exponent,
                                 uint64_t exponent_bytes, verglas_array out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    const auto bytes = span_of(exponent, exponent_bytes, "the exponent");
    vec::power(context, from.view<const F>(),
               integer_from_bytes<vec::Exponent<F>::word_count>(bytes, std::endian::little), to.view<F>());
  });
}

verglas_status verglas_vec_powers(verglas_context ctx, const void* base, const void* first,
                                  verglas_array out) {
  return guarded([&] {
    const Context context = context_of(ctx);
    const Array to = output(out);
    with_field(to.type(), "the output", [&]<class F>() {
      vec::powers(context, element_at<F>(base, "the base"), to.view<F>(), element_or(first, F::one()));
    });
  });
}

verglas_status verglas_vec_sum(verglas_context ctx, verglas_array a, verglas_array out) {
  return fold(ctx, Operator::add, a, out);
}

verglas_status verglas_vec_product(verglas_context ctx, verglas_array a, verglas_array out) {
  return fold(ctx, Operator::multiply, a, out);
}

verglas_status verglas_vec_inner_product(verglas_context ctx, verglas_array a, verglas_array b,
                                         verglas_array out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& left, const Array& to) {
    const Array right{b, "b"};
    if constexpr (ExtensionField<F>) {
      using Prime = PrimeOf<F>;
      if (left.type() == type_of<Prime>)
        return vec::inner_product(context, left.batch<const Prime>(), right.view<const F>(), to.view<F>());
      if (right.type() == type_of<Prime>)
        return vec::inner_product(context, left.batch<const F>(), right.view<const Prime>(), to.view<F>());
    }
    vec::inner_product(context, left.batch<const F>(), right.view<const F>(), to.view<F>());
  });
}

verglas_status verglas_vec_prefix_sum(verglas_context ctx, verglas_array a, uint32_t exclusive,
                                      verglas_array out) {
  return prefix(ctx, Operator::add, a, exclusive, out);
}

verglas_status verglas_vec_prefix_product(verglas_context ctx, verglas_array a, uint32_t exclusive,
                                          verglas_array out) {
  return prefix(ctx, Operator::multiply, a, exclusive, out);
}

verglas_status verglas_vec_bit_reverse(verglas_context ctx, verglas_array a, verglas_array out) {
  return in_field(ctx, a, out, []<class F>(const Context& context, const Array& from, const Array& to) {
    vec::bit_reverse(context, from.batch<const F>(), to.batch<F>());
  });
}

verglas_status verglas_vec_transpose(verglas_context ctx, verglas_array a, uint64_t rows, verglas_array out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    vec::transpose(context, from.view<const F>(), rows, to.view<F>());
  });
}

verglas_status verglas_vec_gather(verglas_context ctx, verglas_array a, verglas_array indices,
                                  verglas_array out) {
  return in_field(ctx, a, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    vec::gather(context, from.view<const F>(), Array{indices, "the indices"}.view<const std::uint64_t>(),
                to.view<F>());
  });
}

verglas_status verglas_sparse_matrix_create(verglas_context ctx, uint64_t column_count,
                                            verglas_array row_starts, verglas_array columns,
                                            verglas_array values, verglas_sparse_matrix* matrix) {
  return guarded([&] {
    verglas_sparse_matrix& result = *non_null(matrix, "the result");
    const Context context = context_of(ctx);
    const Array starts{row_starts, "the row starts"};
    const Array indices{columns, "the columns"};
    const Array entries{values, "the values"};
    with_field(entries.type(), "the values", [&]<class F>() {
      result =
          open_handle(Kind::sparse_matrix, type_of<F>,
                      vec::SparseMatrix<F>{context, column_count, starts.span<const std::uint64_t>(),
                                           indices.span<const std::uint64_t>(), entries.view<const F>()});
    });
  });
}

verglas_status verglas_sparse_matrix_multiply(verglas_context ctx, verglas_sparse_matrix matrix,
                                              verglas_array x, verglas_array out) {
  return in_field(ctx, x, out, [&]<class F>(const Context& context, const Array& from, const Array& to) {
    vec::multiply(context,
                  value_of<vec::SparseMatrix<F>>(matrix, Kind::sparse_matrix, type_of<F>, "the matrix"),
                  from.view<const F>(), to.view<F>());
  });
}
