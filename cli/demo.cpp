// verglas demo

#include <algorithm>
#include <bit>
#include <chrono>
#include <iomanip>
#include <stdexcept>
#include <string_view>

#include "cli/commands.hpp"
#include "cli/describe.hpp"
#include "testkit/known_points.hpp"
#include "testkit/polynomials.hpp"
#include "testkit/trees.hpp"
#include "verglas/verglas.hpp"

namespace verglas::cli {
namespace {

struct Outcome {
  double milliseconds;
  bool right;
};

/// Large enough to fill the device, and small enough to take a moment.
int log_size_for(const DeviceInfo& info) {
  if (info.device.backend == Backend::cuda) return info.memory_bytes >> 30 >= 4 ? 22 : 20;
  return std::min(14 + static_cast<int>(std::bit_width(static_cast<unsigned>(info.processors))), 20);
}

/// The time of a second run, since the first loads kernels and grows the memory pool.
template <class Work>
double warm_milliseconds(const Context& ctx, const Work& work) {
  work();
  ctx.synchronize();
  const auto start = std::chrono::steady_clock::now();
  work();
  ctx.synchronize();
  return std::chrono::duration<double, std::milli>{std::chrono::steady_clock::now() - start}.count();
}

/// The points have known logarithms, so one scalar multiplication checks the sum.
template <class G>
Outcome try_msm(const Context& ctx, std::size_t size) {
  const testkit::KnownPoints<G> known{1 << 14, 1};
  const auto scalars = testkit::uniform_elements<typename G::Scalar>(size, 2);
  const auto resident_scalars = upload(ctx, scalars);
  const auto resident_points = known.on_device(ctx, size);
  Affine<G> sum{};
  const double time = warm_milliseconds(ctx, [&] { sum = msm(ctx, resident_scalars, resident_points); });
  return {time, sum == known.sum(scalars)};
}

/// A wrong product agrees with the factors at a random point with negligible probability.
template <class F>
Outcome try_product(const Context& ctx, std::size_t size) {
  const auto a = testkit::uniform_elements<F>(size, 3);
  const auto b = testkit::uniform_elements<F>(size, 4);
  const Buffer<F> resident_a = upload(ctx, a);
  const Buffer<F> resident_b = upload(ctx, b);
  const Domain<F> domain{ctx, 2 * size};
  Buffer<F> product{ctx, 2 * size};
  const double time = warm_milliseconds(ctx, [&] { convolve(ctx, domain, resident_a, resident_b, product); });
  const F x = random_element<F>(5);
  return {time,
          testkit::evaluate(download(ctx, product), x) == testkit::evaluate(a, x) * testkit::evaluate(b, x)};
}

/// Sampled openings are verified on the host.
template <class F, class Digest>
Outcome try_tree(const Context& ctx, const char* preset, std::size_t height, std::size_t width) {
  const Hasher<F, Digest> hasher{ctx, preset};
  const Buffer<F> matrix = testkit::distinct_rows<F>(ctx, height, width);
  const Batch<const F> leaves = rows(matrix, height);
  const auto build = [&] { return MerkleTree{ctx, hasher, leaves}; };
  return {warm_milliseconds(ctx, build), testkit::openings_verify(ctx, build(), leaves)};
}

void report(std::ostream& out, const char* name, const std::string& work, const Outcome& outcome) {
  if (!outcome.right) throw std::runtime_error{work + " over " + name + " gave a wrong result"};
  out << std::left << std::setw(11) << name << std::setw(48) << work << std::right << std::setw(9)
      << std::fixed << std::setprecision(2) << outcome.milliseconds << " ms  checked\n"
      << std::flush;
}

}  // namespace

void run_demo(const Context& ctx, std::ostream& out) {
  const std::vector<DeviceInfo> all = devices();
  const DeviceInfo& info = *std::ranges::find(all, ctx.device(), &DeviceInfo::device);
  out << "Running on " << info << '\n';
  if (const std::string obstacle = why_no_cuda(); !obstacle.empty()) out << obstacle << '\n';

  const int log_size = log_size_for(info);
  const std::size_t size = std::size_t{1} << log_size;
  const std::string exponent = std::to_string(log_size);
  Groups::for_each([&]<class G>() {
    if constexpr (std::string_view{G::name} == "g1") {
      report(out, G::curve, "MSM of 2^" + exponent + " points in G1", try_msm<G>(ctx, size));
    }
  });
  PrimeFields::for_each([&]<class F>() {
    if (F::two_adicity <= log_size) return;
    report(out, F::name, "product of two polynomials of 2^" + exponent + " terms", try_product<F>(ctx, size));
  });
  const std::string tree = " Merkle tree over 2^" + std::to_string(log_size - 2) + " rows of 64";
  PrimeFields::for_each([&]<class F>() {
    if constexpr (std::string_view{F::name} == "goldilocks") {
      report(out, F::name, "Poseidon" + tree, try_tree<F, F>(ctx, "poseidon-plonky2", size / 4, 64));
    }
  });
  report(out, Goldilocks::name, "Keccak" + tree,
         try_tree<Goldilocks, std::uint8_t>(ctx, "keccak256", size / 4, 64));
}

}  // namespace verglas::cli
