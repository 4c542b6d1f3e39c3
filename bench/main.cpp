// verglas-bench [--device cpu|cuda[:N]] [Google Benchmark's flags]

#include <benchmark/benchmark.h>

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>
#include <string>
#include <vector>

#include "bench/field_cases.hpp"
#include "bench/hash_cases.hpp"
#include "bench/lde_cases.hpp"
#include "bench/msm_cases.hpp"
#include "bench/ntt_cases.hpp"
#include "bench/point_cases.hpp"
#include "bench/polynomial_cases.hpp"
#include "bench/poseidon_cases.hpp"
#include "bench/prover_cases.hpp"
#include "bench/vector_cases.hpp"
#include "verglas/verglas.hpp"

namespace vg = verglas;

int main(int argc, char** argv) try {
  // Defaults come first, so that the caller's flags override them.
  std::string defaults[] = {"--benchmark_repetitions=7", "--benchmark_display_aggregates_only=true"};
  std::vector<char*> arguments{argv[0], defaults[0].data(), defaults[1].data()};
  arguments.insert(arguments.end(), argv + 1, argv + argc);
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data(), [] {
    std::cout << "verglas-bench [--device cpu|cuda[:N]], and the flags of\n";
    benchmark::PrintDefaultHelp();
  });

  CLI::App app;
  std::string device;
  app.add_option("--device", device);
  CLI11_PARSE(app, count, arguments.data());

  const vg::Context ctx = device.empty() ? vg::Context{} : vg::Context{device};
  for (const vg::DeviceInfo& info : vg::devices()) {
    if (info.device == ctx.device())
      benchmark::AddCustomContext("device", info.device.name() + ", " + info.model);
  }
  vg::bench::Suite suite{ctx};
  vg::bench::add_msm_cases(suite);
  vg::PrimeFields::for_each([&]<class F>() {
    vg::bench::add_poseidon_cases<F>(suite);
    vg::bench::add_ntt_cases<F>(suite);
    vg::bench::add_lde_cases<F>(suite);
    vg::bench::add_merkle_cases<F>(suite);
  });
  vg::Fields::for_each([&]<class F>() {
    vg::bench::add_vector_cases<F>(suite);
    vg::bench::add_polynomial_cases<F>(suite);
  });
  vg::bench::add_byte_hash_cases(suite);
  vg::Groups::for_each([&]<class G>() { vg::bench::add_point_cases<G>(suite); });
  vg::bench::add_field_cases(suite);
  vg::bench::add_blob_cases(suite);
  vg::bench::add_groth16_cases(suite);
  const bool ran = benchmark::RunSpecifiedBenchmarks() > 0;
  benchmark::Shutdown();
  return ran && suite.all_right() ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "verglas-bench: " << error.what() << '\n';
  return 1;
}
