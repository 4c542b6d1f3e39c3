// NTT and ECNTT, and the domains that ICICLE keeps out of sight.

#include <bit>
#include <cstring>
#include <map>
#include <mutex>
#include <vector>

#include "call.hpp"
#include "functions.hpp"

namespace verglas::icicle {
namespace {

/// One for each field and device_id. A transform keeps its own alive, so any thread may release one.
class Domains {
 public:
  /// Never destroyed, since the CUDA runtime may be gone by then.
  static Domains& all() {
    static Domains& domains = *new Domains;
    return domains;
  }

  /// Returns use(slot) under the lock. The slot is null while it has no domain.
  template <class Use>
  auto with(const Type& field, const DeviceContext& ctx, const Use& use) {
    constexpr std::size_t devices = 32;
    require(ctx.device_id < devices, "device_id must be below ", devices, ", not ", ctx.device_id);
    const std::scoped_lock lock{mutex_};
    return use(slots_[{&field, ctx.device_id}]);
  }

 private:
  std::mutex mutex_;
  std::map<std::pair<const Type*, std::size_t>, Handle> slots_;
};

std::uint64_t order_of(const Type& field, const void* root) {
  const Call host;
  const Array one = host.element(field, 1);
  const Array power = host.constants(field, root, 1, "the root");
  std::uint64_t order = 1;
  for (; std::memcmp(power.data, one.data, field.bytes) != 0; order *= 2) {
    require(order < std::uint64_t{1} << 32, "the root's order must be a power of two, up to 2^32");
    check(verglas_vec_multiply(host.ctx(), power, power, power));
  }
  return order;
}

/// ICICLE promises only that NM and MN undo each other, so M is R.
std::uint32_t order_of(ntt::Ordering ordering) {
  constexpr std::uint32_t orders[] = {VERGLAS_NATURAL,           VERGLAS_TO_BIT_REVERSED,
                                      VERGLAS_FROM_BIT_REVERSED, VERGLAS_BIT_REVERSED,
                                      VERGLAS_TO_BIT_REVERSED,   VERGLAS_FROM_BIT_REVERSED};
  const auto index = static_cast<std::size_t>(ordering);
  require(index < std::size(orders), "there is no ordering ", static_cast<int>(ordering));
  return orders[index];
}

}  // namespace

cudaError_t initialize_domain(const char* field, const void* root, const DeviceContext* ctx) {
  return guarded([&] {
    Call call{non_null(ctx, "the context")};
    const Type& type = Type::named(field);
    Domains::all().with(type, *ctx, [&](Handle& domain) {
      if (domain != nullptr) return;
      const Array stored = Call{}.constants(type, root, 1, "the root");
      domain = open(verglas_domain_create, call.ctx(), type.as_stored, order_of(type, root), stored.data);
      call.finish();
    });
  });
}

cudaError_t release_domain(const char* field, const DeviceContext* ctx) {
  return guarded([&] {
    Domains::all().with(Type::named(field), non_null(ctx, "the context"),
                        [](Handle& domain) { domain.reset(); });
  });
}

void root_of_unity(const char* field, std::uint32_t base, std::uint32_t size, void* root) {
  guarded([&] {
    Call host;
    const Type& type = Type::named(field);
    const auto log_size = static_cast<std::size_t>(std::countr_zero(std::bit_ceil(std::uint64_t{size})));
    require(log_size <= type.two_adicity, field, " has no root of unity of order 2^", log_size);
    std::vector<std::uint8_t> exponent(type.bytes);
    for (std::size_t bit = type.two_adicity; bit < std::size_t{8} * type.bytes; ++bit) {
      const std::size_t to = bit - log_size;
      if (type.modulus_bit(bit)) exponent[to / 8] |= static_cast<std::uint8_t>(1U << to % 8);
    }
    const Array power = host.element(type, base);
    check(verglas_vec_power(host.ctx(), power, exponent.data(), exponent.size(), power));
    host.to_standard(power, host.output(type, root, 1, false, "the root"));
    host.finish();
  });
}

cudaError_t transform(const char* field, const char* type, const void* input, int size, ntt::NTTDir direction,
                      const TransformConfig* config, void* output) {
  return guarded([&] {
    Call call{non_null(config, "the config").ctx};
    const Type& scalar = Type::named(field);
    const Handle domain = Domains::all().with(scalar, config->ctx, [](const Handle& slot) { return slot; });
    require(domain != nullptr, field, " has no domain for device_id ", config->ctx.device_id,
            ": call initialize_domain first");
    require(config->batch_size > 0, "batch_size must be positive, not ", config->batch_size);
    require(static_cast<unsigned>(direction) <= 1, "there is no direction ", static_cast<int>(direction));
    require(static_cast<unsigned>(config->ntt_algorithm) <= 2, "there is no algorithm ",
            static_cast<int>(config->ntt_algorithm));
    const verglas_ntt_options options{sizeof options, order_of(config->ordering),
                                      static_cast<std::uint32_t>(direction)};
    const Array coset = Call{}.constants(scalar, config->coset_gen, 1, "the coset");

    const auto batch = static_cast<std::size_t>(config->batch_size);
    const std::size_t length = times(count_of(size, "the size"), batch);
    const Array from =
        call.input(Type::named(type), input, length, config->are_inputs_on_device, "the input");
    const Array to = call.output(*from.element, output, length, config->are_outputs_on_device, "the output");
    // ICICLE's radix-2 transform, which its ECNTT always is, ignores columns_batch.
    if (from.element->kind == VERGLAS_KIND_FIELD) {
      const bool columns = config->columns_batch && config->ntt_algorithm != ntt::NttAlgorithm::Radix2;
      const std::uint32_t layout = columns ? VERGLAS_COLUMNS : VERGLAS_ROWS;
      check(verglas_ntt(call.ctx(), *domain, from.batch(batch, layout), to.batch(batch, layout), coset.data,
                        &options));
    } else {
      const Array points = call.to_montgomery(from);
      check(
          verglas_ecntt(call.ctx(), *domain, points.batch(batch), points.batch(batch), coset.data, &options));
      call.to_standard(points, to);
    }
    call.finish(config->is_async);
  });
}

}  // namespace verglas::icicle
