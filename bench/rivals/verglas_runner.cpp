// Times Verglas, and generates the inputs for every runner. The first argument is a device or "generate";
// README.md gives the rest.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "job.hpp"
#include "testkit/inputs.hpp"
#include "verglas/verglas.hpp"

namespace vg = verglas;

namespace {

constexpr std::uint64_t scalar_seed = 1;
constexpr std::uint64_t point_seed = 2;

/// Distinct points, in runs that each go from a random start by a random step, so that the runs are made in
/// parallel at one addition a point. `count` is a power of two.
template <class G>
std::vector<vg::Affine<G>> random_points(std::size_t count) {
  const auto random_point = [](std::size_t index) {
    return vg::random_element<typename G::Scalar>(point_seed, index) * vg::Affine<G>::generator();
  };
  const std::size_t run_length = std::min<std::size_t>(count, 4096);
  std::vector<vg::Affine<G>> points(count);
  vg::for_each(vg::Context{"cpu"}, count / run_length, [&](std::size_t index) {
    const vg::Affine<G> step = random_point(2 * index).affine();
    std::vector walk(run_length, random_point(2 * index + 1));
    for (std::size_t i = 1; i < run_length; ++i) walk[i] = walk[i - 1] + step;
    vg::normalize(walk.data(), run_length, &points[index * run_length]);
  });
  return points;
}

template <class G>
void generate(const rivals::Job& job) {
  if (job.work == "scalars") {
    job.write(vg::testkit::uniform_elements<typename G::Scalar>(job.size(), scalar_seed));
  } else {
    job.write(random_points<G>(job.size()));
  }
}

template <class G>
void msm(const vg::Context& ctx, const rivals::Job& job) {
  const auto points = vg::upload(ctx, job.read<vg::Affine<G>>(job.work));
  const auto scalars = vg::upload(ctx, job.read<typename G::Scalar>("scalars"));
  vg::Affine<G> sum{};
  rivals::measure([&] { sum = vg::msm(ctx, scalars, points); });
  job.write(std::vector{sum});
}

template <class F>
void ntt(const vg::Context& ctx, const rivals::Job& job, vg::Order order) {
  const vg::Domain<F> domain{ctx, job.size()};
  const std::vector<F> input = job.read<F>("scalars");
  vg::Buffer<F> values = vg::upload(ctx, input);
  const auto transform = [&] {
    vg::ntt(ctx, domain, values, {.order = order});
    ctx.synchronize();
  };
  rivals::measure(transform);
  vg::copy(ctx, input, values);
  transform();
  job.write(vg::download(ctx, values));
}

/// As Plonky3 commits to a trace: from evaluations in a row-major matrix, to twice as many, bit-reversed.
template <class F>
void lde(const vg::Context& ctx, const rivals::Job& job) {
  constexpr std::size_t columns = 64;
  const vg::Domain<F> domain{ctx, 2 * job.size()};
  const std::vector<F> input = job.read<F>("scalars", columns);
  std::vector<F> output(2 * input.size());
  rivals::measure([&] {
    vg::lde(ctx, domain, vg::columns(input, columns), vg::columns(output, columns),
            {.input = vg::Form::evaluations});
  });
  job.write(output);
}

/// Plonky3's MerkleTreeMmcs over a row-major matrix, with Poseidon2 for leaves and nodes.
template <class F>
void merkle(const vg::Context& ctx, const rivals::Job& job) {
  const vg::Hasher<F> hasher{ctx, std::string{"poseidon2-"} + F::name};
  const std::vector<F> matrix = job.read<F>("scalars", 64);
  std::vector<F> root;
  rivals::measure([&] { root = vg::MerkleTree{ctx, hasher, vg::rows(matrix, job.size())}.root(ctx); });
  job.write(root);
}

/// Whether `field` names a small field, on which the job has then run.
bool run_on_small_field(const vg::Context& ctx, const std::string& field, const rivals::Job& job) {
  bool found = false;
  vg::PrimeFields::for_each([&]<class F>() {
    if constexpr (vg::SmallField<F>) {
      if (field != F::name) return;
      found = true;
      if (job.work == "scalars") return job.write(vg::testkit::uniform_elements<F>(job.size(), scalar_seed));
      if (job.work == "lde") return lde<F>(ctx, job);
      if (job.work == "merkle") return merkle<F>(ctx, job);
      throw std::invalid_argument("Verglas cannot run " + job.work + " on " + field);
    }
  });
  return found;
}

template <class G>
void run(const vg::Context& ctx, const rivals::Job& job) {
  if (job.work == G::name) {
    msm<G>(ctx, job);
  } else if (job.work == "ntt" || job.work == "natural") {
    ntt<typename G::Scalar>(ctx, job, job.work == "ntt" ? vg::Order::to_bit_reversed : vg::Order::natural);
  } else {
    throw std::invalid_argument("Verglas cannot run " + job.work);
  }
}

/// Calls visitor.operator()<G>() with the job's group, or with the curve's G1 for work on scalars alone.
template <class Visitor>
void with_group(const std::string& curve, const rivals::Job& job, const Visitor& visitor) {
  const std::string group = job.work == "g2" ? "g2" : "g1";
  bool found = false;
  vg::Groups::for_each([&]<class G>() {
    if (curve != G::curve || group != G::name) return;
    found = true;
    visitor.template operator()<G>();
  });
  if (!found) throw std::invalid_argument("this build has no " + group + " on " + curve);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 6)
    throw std::invalid_argument("usage: verglas-runner generate|DEVICE CURVE|FIELD INPUTS OUTPUTS JOB...");
  const bool generating = argv[1] == std::string{"generate"};
  const vg::Context ctx{generating ? "cpu" : argv[1]};
  for (int i = 5; i < argc; ++i) {
    rivals::Job job{argv[i], argv[3], argv[4]};
    if (generating) job.output.replace_filename(job.work);
    if (run_on_small_field(ctx, argv[2], job)) continue;
    with_group(argv[2], job, [&]<class G>() { generating ? generate<G>(job) : run<G>(ctx, job); });
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
