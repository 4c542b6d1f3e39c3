// Element-wise work, permutations, and changes of form.

#include <random>
#include <string_view>

#include "call.hpp"
#include "functions.hpp"
#include "kernels.hpp"

namespace verglas::icicle {
namespace {

void multiply(const Call& call, const Array& a, const Array& b, const Array& product) {
  // A Montgomery form times a standard one is standard.
  const Array left = call.to_montgomery(a);
  if (std::string_view{a.element->name} != "mersenne31-ext4") {
    return check(verglas_vec_multiply(call.ctx(), left, b, product));
  }
  multiply_m31_quartics(call.lane().kernels, left.data, call.to_montgomery(b).data, left.length);
  call.to_standard(left, product);
}

}  // namespace

cudaError_t combine(const char* field, Operation operation, const void* a, const void* b, int n,
                    const vec_ops::VecOpsConfig* config, void* result) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const Type& type = Type::named(field);
    const std::size_t length = count_of(n, "n");
    const Array left = call.input(type, a, length, config->is_a_on_device, "a");
    const Array right = call.input(type, b, length, config->is_b_on_device, "b");
    const Array to = call.output(type, result, length, config->is_result_on_device, "the result");
    if (operation == Operation::multiply) {
      multiply(call, left, right, to);
    } else {
      check((operation == Operation::add ? verglas_vec_add : verglas_vec_subtract)(call.ctx(), left, right,
                                                                                   to));
    }
    call.finish(config->is_async);
  });
}

cudaError_t accumulate(const char* field, void* a, const void* b, int n,
                       const vec_ops::VecOpsConfig* config) {
  if (config == nullptr) return combine(field, Operation::add, a, b, n, config, a);
  vec_ops::VecOpsConfig in_place = *config;
  in_place.is_result_on_device = config->is_a_on_device;
  return combine(field, Operation::add, a, b, n, &in_place, a);
}

cudaError_t transpose(const char* field, const void* input, std::uint32_t row_size, std::uint32_t column_size,
                      void* output, const DeviceContext* ctx, bool on_device, bool is_async) {
  return guarded([&] {
    Call call{non_null(ctx, "the context")};
    const Type& type = Type::named(field);
    const std::size_t length = times(row_size, column_size);
    const Array from = call.input(type, input, length, on_device, "the input");
    const Array to = call.output(type, output, length, on_device, "the output");
    if (length > 0) check(verglas_vec_transpose(call.ctx(), from, column_size, to));
    call.finish(is_async);
  });
}

cudaError_t bit_reverse(const char* field, const void* input, std::uint64_t n,
                        const vec_ops::BitReverseConfig* config, void* output) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const Type& type = Type::named(field);
    const Array from = call.input(type, input, n, config->is_input_on_device, "the input");
    const Array to = call.output(type, output, n, config->is_output_on_device, "the output");
    check(verglas_vec_bit_reverse(call.ctx(), from, to));
    call.finish(config->is_async);
  });
}

void generate(const char* type, void* output, int size) {
  guarded([&] {
    Call call;
    const Array to = call.output(Type::named(type), output, count_of(size, "the size"), false, "the output");
    std::random_device entropy;
    check(verglas_fill_random(call.ctx(), std::uint64_t{entropy()} << 32 | entropy(), to));
    call.to_standard(to, to);
    call.finish();
  });
}

cudaError_t convert_montgomery(const char* type, void* data, std::size_t n, bool is_into,
                               const DeviceContext* ctx) {
  return guarded([&] {
    Call call{non_null(ctx, "the context")};
    const Array from = call.input(Type::named(type), data, n, true, "the array");
    const Array to = call.output(*from.element, data, n, true, "the array");
    check(verglas_convert(call.ctx(), is_into ? from.standard() : from, is_into ? to : to.standard()));
    call.finish(true);
  });
}

}  // namespace verglas::icicle
