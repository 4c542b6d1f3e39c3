// verglas groth16

#include "verglas/groth16.hpp"

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <iomanip>
#include <iostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/snarkjs_json.hpp"
#include "cli/staged_file.hpp"
#include "verglas/build.hpp"

namespace verglas::cli {
namespace {

using Clock = std::chrono::steady_clock;

/// Below this many proofs, a key's multiples take longer to compute than they save.
constexpr std::size_t proofs_to_precompute = 32;

template <class Work>
void on_curve(const std::string& name, const std::string& file, const Work& work) {
  bool found = false;
  PairingCurves::for_each([&]<class C>() {
    if (snarkjs_name(C::name) != snarkjs_name(name)) return;
    found = true;
    work.template operator()<C>();
  });
  detail::require(found, file, ": this build has no curve ", detail::Quoted{name});
}

/// Prints each stage as it ends. Groth16's do not nest.
[[maybe_unused]] StageObserver stopwatch() {
  return [start = Clock::now()](std::string_view name, StageEdge edge) mutable {
    if (edge == StageEdge::end) {
      std::cerr << std::fixed << std::setprecision(2) << std::setw(10)
                << std::chrono::duration<double, std::milli>{Clock::now() - start}.count() << " ms  " << name
                << '\n';
    }
    start = Clock::now();
  };
}

/// A line on a terminal, once the load has taken a second.
[[maybe_unused]] std::function<void(double)> progress_line() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [start = Clock::now()](double share) {
    if (Clock::now() - start < std::chrono::seconds{1}) return;
    std::cerr << "\rLoading the key: " << static_cast<int>(100 * share) << (share < 1 ? "%" : "%\n")
              << std::flush;
  };
}

/// No output may take the place of an input or of another output, and each must be possible to write.
void check_outputs(const Groth16ProveRequest& request) {
  const auto identity = [](const std::string& file) {
    return weakly_canonical(std::filesystem::absolute(file));
  };
  std::set<std::filesystem::path> taken{identity(request.zkey)};
  for (std::size_t i = 0; i < request.files.size(); i += 3) taken.insert(identity(request.files[i]));
  for (std::size_t i = 0; i < request.files.size(); ++i) {
    const std::string& file = request.files[i];
    if (i % 3 == 0 || std::filesystem::is_other(file)) continue;
    detail::require(taken.insert(identity(file)).second, file, " is named twice, and would be overwritten");
    const StagedFile trial{file, ""};
  }
}

template <class C>
void prove(const Context& ctx, const Groth16ProveRequest& request, const groth16::KeyInfo& info) {
  const std::vector<std::string>& files = request.files;
  for (std::size_t i = 0; i < files.size(); i += 3) {
    const std::size_t length = groth16::load_witness<C>(files[i]).size();
    detail::require(length == info.signals, files[i], ": it has ", length, " values, and the circuit of ",
                    request.zkey, " has ", info.signals, " signals");
  }

  const groth16::ProveOptions options{request.verify, request.timings ? stopwatch() : StageObserver{}};
  const auto stage = [&](const std::string& name, const auto& work) {
    return detail::in_stage(ctx, options.stages, name, work);
  };
  groth16::ProverOptions loading{.validate = request.check_key, .progress = progress_line()};
  if (files.size() / 3 < proofs_to_precompute) loading.max_bytes = 0;
  const auto prover =
      stage("load " + request.zkey, [&] { return groth16::Prover<C>{ctx, request.zkey, loading}; });
  for (std::size_t i = 0; i < files.size(); i += 3) {
    const auto witness = stage("read " + files[i], [&] { return groth16::load_witness<C>(files[i]); });
    try {
      const groth16::ProofWithInputs<C> proven = prover.prove(ctx, witness, options);
      StagedFile proof{files[i + 1], json_of(proven.proof).dump(1) + '\n'};
      StagedFile inputs{files[i + 2], json_of(proven.public_inputs).dump(1) + '\n'};
      proof.commit();
      inputs.commit();
    } catch (const Error& error) {
      throw std::runtime_error{files[i] + ": " + error.what()};
    }
  }
}

}  // namespace

void run_groth16_prove(const Context& ctx, const Groth16ProveRequest& request) {
  const groth16::KeyInfo info = groth16::describe_zkey(request.zkey);
  check_outputs(request);
  on_curve(info.curve, request.zkey, [&]<class C>() { prove<C>(ctx, request, info); });
}

void run_groth16_verify(const Groth16VerifyRequest& request, std::ostream& out) {
  const Json files[] = {JsonPlace::read(request.key), JsonPlace::read(request.public_inputs),
                        JsonPlace::read(request.proof)};
  const JsonPlace key{files[0], request.key};
  on_curve(key["curve"].text(), request.key, [&]<class C>() {
    const groth16::Verifier<C> verifier{key_from<C>(key)};
    std::vector<typename C::Fr> inputs;
    for (const JsonPlace& item : JsonPlace{files[1], request.public_inputs}.items()) {
      inputs.push_back(item.element<typename C::Fr>());
    }
    if (!verifier.verify(inputs, proof_from<C>({files[2], request.proof}))) {
      throw std::runtime_error{request.proof + ": the proof is not valid"};
    }
  });
  out << "valid\n";
}

}  // namespace verglas::cli
