// Runs a thousand small steps call by call, and then as one graph, and compares the results and the times.

#include <chrono>
#include <iostream>
#include <vector>
#include <verglas/verglas.hpp>

namespace vg = verglas;
using F = vg::BabyBear;

int main() try {
  constexpr std::size_t length = 1 << 8;
  const vg::Context ctx;
  const vg::Domain<F> domain{ctx, length};
  vg::Buffer<F> x{ctx, length};

  const auto steps = [&](const vg::Context& on) {
    for (unsigned step = 0; step < 1000; ++step) {
      vg::ntt(on, domain, x);
      vg::vec::add(on, x, F{step}, x);
    }
  };
  const vg::Graph graph{ctx, steps};

  const auto timed = [&](const char* name, std::uint64_t seed, const auto& run) {
    vg::copy(ctx, vg::random_elements<F>(length, seed), x);  // New data, in the buffer that was recorded.
    const auto start = std::chrono::steady_clock::now();
    run();
    ctx.synchronize();
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    std::cout << name << time.count() << " ms\n";
    return vg::download(ctx, x);
  };
  bool right = true;
  for (const std::uint64_t seed : {1U, 2U}) {
    const std::vector<F> by_calls = timed("call by call: ", seed, [&] { steps(ctx); });
    right = right && timed("as a graph:   ", seed, [&] { graph.replay(); }) == by_calls;
  }
  std::cout << (right ? "right\n" : "WRONG\n");
  return right ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
