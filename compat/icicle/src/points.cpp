// MSM, its tables, and single points on the host.

#include <algorithm>
#include <bit>
#include <cstring>
#include <vector>

#include "call.hpp"
#include "functions.hpp"
#include "verglas/base/bits.hpp"

namespace verglas::icicle {
namespace {

const Type& projective_of(const char* group) { return Type::named(std::string{group} + "/homogeneous"); }

/// `points` over and over.
Array tiled(const Call& call, const Array& points, std::size_t length) {
  if (points.length == length) return points;
  Array result = call.scratch(*points.element, length);
  check(verglas_copy(call.ctx(), points, result.slice(0, points.length)));
  for (std::size_t done = points.length; done < length; done *= 2) {
    const std::size_t more = std::min(done, length - done);
    check(verglas_copy(call.ctx(), result.slice(0, more), result.slice(done, more)));
  }
  return result;
}

bool is_zero(const void* data, std::size_t first, std::size_t count) {
  const std::byte* bytes = static_cast<const std::byte*>(data) + first;
  return std::all_of(bytes, bytes + count, [](std::byte byte) { return byte == std::byte{}; });
}

/// In Montgomery form.
Array normalised(const Call& call, const char* group, const void* point) {
  Array affine = call.scratch(Type::named(group), 1);
  check(verglas_convert(call.ctx(), call.constants(projective_of(group), point, 1, "the point"), affine));
  return affine;
}

/// Block j of the table holds the points times 2^(j shift).
void fill_table(const char* field, const char* group, const void* points, const msm::MSMConfig& config, int c,
                void* table) {
  constexpr int widest_window = 32;
  require(config.points_size > 0, "a table needs a positive points_size, not ", config.points_size);
  require(config.precompute_factor > 0, "the precompute factor must be positive, not ",
          config.precompute_factor);
  require(c > 0 && c <= widest_window, "c must be from 0 to ", widest_window, ", not ", c);
  const auto count = static_cast<std::size_t>(config.points_size);
  const auto factor = static_cast<std::size_t>(config.precompute_factor);

  Call call{config.ctx};
  const Array from = call.input(Type::named(group), points, count, config.are_points_on_device, "the points");
  const Array to = call.output(*from.element, table, times(count, factor), true, "the table");
  if (from.data != to.data) check(verglas_copy(call.ctx(), from, to.slice(0, count)));
  if (factor > 1) {
    const Type& scalar = Type::named(field);
    const auto window = static_cast<std::size_t>(c);
    const std::size_t shift =
        window * detail::divide_up(detail::divide_up(scalar.modulus_bits(), window), factor);
    std::vector<std::uint64_t> power(scalar.bytes / 8);
    power.at(shift / 64) = std::uint64_t{1} << shift % 64;
    const Array multiplier = Call{}.input(scalar, power.data(), 1, false, "the shift").standard().repeated();
    const Array block = call.to_montgomery(to.slice(0, count));
    for (std::size_t j = 1; j < factor; ++j) {
      check(verglas_points_multiply(call.ctx(), multiplier, block, block));
      call.to_standard(block, to.slice(j * count, count));
    }
  }
  call.finish(true);
}

}  // namespace

// A table begins with the points themselves, and only those are read. So no window can be the wrong one.
cudaError_t sum(const char* field, const char* group, const void* scalars, const void* points, int msm_size,
                const msm::MSMConfig* config, void* results) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const std::size_t size = count_of(msm_size, "msm_size");
    require(config->batch_size > 0, "batch_size must be positive, not ", config->batch_size);
    const auto batch = static_cast<std::size_t>(config->batch_size);
    const std::size_t terms = times(size, batch);
    const std::size_t distinct =
        config->points_size == 0 || size == 0 ? size : count_of(config->points_size, "points_size");
    require(size == 0 || terms % distinct == 0, "points_size, ", distinct, ", does not divide the ", terms,
            " scalars");
    const verglas_msm_options options{sizeof options, config->bitsize};

    const Array to =
        call.output(projective_of(group), results, batch, config->are_results_on_device, "the results");
    const Array factors =
        call.input(Type::named(field), scalars, terms, config->are_scalars_on_device, "the scalars");
    Array bases =
        call.input(Type::named(group), points, distinct, config->are_points_on_device, "the points");
    if (!config->are_points_montgomery_form) bases = call.to_montgomery(bases);
    if (size > 0) bases = tiled(call, bases, size % distinct == 0 ? size : terms);

    const Array affine = call.scratch(*bases.element, batch);
    const Array projective = call.scratch(*to.element, batch);
    check(verglas_msm(call.ctx(),
                      (config->are_scalars_montgomery_form ? factors : factors.standard()).batch(batch),
                      bases, affine, &options));
    check(verglas_convert(call.ctx(), affine, projective));
    call.to_standard(projective, to);
    call.finish(config->is_async);
  });
}

cudaError_t precompute(const char* field, const char* group, const void* points, int msm_size,
                       const msm::MSMConfig* config, void* table) {
  return guarded([&] {
    const auto log_size = static_cast<int>(std::countr_zero(std::bit_ceil(count_of(msm_size, "msm_size"))));
    const int c = non_null(config, "the config").c;
    fill_table(field, group, points, *config, c == 0 ? std::max(log_size - 4, 1) : c, table);
  });
}

cudaError_t precompute(const char* field, const char* group, const void* points, int count, int factor,
                       bool on_device, const DeviceContext* ctx, void* table) {
  return guarded([&] {
    msm::MSMConfig config = msm::default_msm_config(non_null(ctx, "the context"));
    config.points_size = count;
    config.precompute_factor = factor;
    config.are_points_on_device = on_device;
    fill_table(field, group, points, config, 16, table);
  });
}

bool equal(const char* group, const void* a, const void* b) {
  bool same = false;
  guarded([&] {
    const Call call;
    const Array left = normalised(call, group, a);
    const Array right = normalised(call, group, b);
    const std::size_t coordinate = left.element->bytes / 2;
    same = !is_zero(a, 0, 3 * coordinate) && !is_zero(b, 0, 3 * coordinate) &&
           is_zero(a, 2 * coordinate, coordinate) == is_zero(b, 2 * coordinate, coordinate) &&
           std::memcmp(left.data, right.data, 2 * coordinate) == 0;
  });
  return same;
}

void to_affine(const char* group, const void* projective, void* affine) {
  guarded([&] {
    Call call;
    const Array point = normalised(call, group, projective);
    call.to_standard(point, call.output(*point.element, affine, 1, false, "the output"));
    call.finish();
  });
}

}  // namespace verglas::icicle
