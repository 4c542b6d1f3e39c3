// The verglas command: its options, and how it reports failure.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <exception>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/commands.hpp"
#include "verglas/build_options.hpp"

namespace verglas::cli {
namespace {

constexpr int failure_status = 1;
constexpr int usage_status = 2;

/// Takes any of `names`, in either letter case and with _ for -.
CLI::Validator one_of(const std::vector<std::string>& names) {
  return CLI::IsMember{names, CLI::ignore_case, [](std::string name) {
                         std::ranges::replace(name, '_', '-');
                         return name;
                       }};
}

void add_file(CLI::App& command, std::string& file, const std::string& contents) {
  command.add_option("FILE", file, contents + "; - is standard input")->required();
  command.footer("Numbers are decimal or 0x hex, separated by spaces, tabs or commas. Results are 0x hex.");
}

CLI::App* add_msm(CLI::App& app, MsmRequest& request) {
  CLI::App* command = app.add_subcommand("msm", "Print the sum of scalars times points");
  command->add_option("--curve", request.curve)->required()->transform(one_of(curve_names()));
  command->add_option("--group", request.group)->transform(one_of({"g1", "g2"}))->capture_default_str();
  add_file(*command, request.file,
           "Lines of 'scalar x y', or over a quadratic extension 'scalar x0 x1 y0 y1'");
  return command;
}

CLI::App* add_ntt(CLI::App& app, NttRequest& request) {
  CLI::App* command = app.add_subcommand("ntt", "Print the evaluations of a polynomial, in natural order");
  command->add_option("--field", request.field)->required()->transform(one_of(field_names()));
  command->add_flag("--inverse", request.inverse, "Turn evaluations into coefficients");
  command->add_option("--coset", request.coset, "The evaluations are at G W^k")
      ->type_name("G")
      ->capture_default_str();
  command
      ->add_option(
          "--root", request.root,
          "A root of unity whose order is the length, or a preset: standard, snarkjs, halo2 or plonky2")
      ->type_name("W")
      ->capture_default_str();
  add_file(*command, request.file,
           "One element a line, a power of two in all; an extension's has a column for each coefficient");
  return command;
}

void add_hash_choice(CLI::App& command, HashChoice& choice) {
  command.add_option("--hash", choice.hash)->required()->transform(one_of(hash_names()));
  command.add_option("--field", choice.field, "Makes a byte hash take elements of this field")
      ->transform(one_of(field_names()));
}

CLI::App* add_hash(CLI::App& app, HashRequest& request) {
  CLI::App* command = app.add_subcommand("hash", "Print the digest of field elements, or of a file");
  add_hash_choice(*command, request.choice);
  command
      ->add_option("VALUE", request.values,
                   "Decimal or 0x hex; for a byte hash, a file or - for standard input")
      ->required();
  return command;
}

CLI::App* add_merkle(CLI::App& app, MerkleRequest& request) {
  CLI::App* command = app.add_subcommand("merkle", "Print the root of a Merkle tree");
  add_hash_choice(*command, request.choice);
  MerkleOptions& options = request.options;
  command->add_option("--arity", options.arity, "The children of a node")
      ->check(CLI::Range(2, 1 << 16))
      ->capture_default_str();
  command->add_option("--cap-height", options.cap_height, "Print the level this far below the root")
      ->capture_default_str();
  const std::vector<std::string> paddings{"zero-digests", "zero-subtrees", "zero-leaves"};  // As the enum.
  const auto set_padding = [&options, paddings](const std::string& name) {
    options.padding = static_cast<MerklePadding>(std::ranges::find(paddings, name) - paddings.begin());
  };
  command->add_option_function<std::string>("--padding", set_padding, "What stands in for missing nodes")
      ->transform(one_of(paddings))
      ->default_str(paddings[0]);
  add_file(*command, request.file, "One leaf a line: field elements, or for a byte hash, bytes in hex");
  return command;
}

void require_threes(CLI::App& command, const std::vector<std::string>& arguments, const std::string& names) {
  command.callback([&arguments, names] {
    if (arguments.size() % 3 != 0) throw CLI::ValidationError{names + " must come in threes"};
  });
}

CLI::App* add_kzg(CLI::App& app, KzgRequest& request) {
  CLI::App* group = app.add_subcommand("kzg", "Commit to Ethereum's blobs, prove them and verify them");
  group->require_subcommand(1);
  const auto add = [&](KzgAction action, const char* name, const char* description,
                       const char* arguments = "BLOB") {
    CLI::App* command = group->add_subcommand(name, description);
    command->preparse_callback([&request, action](std::size_t /*count*/) { request.action = action; });
    command->add_option("--setup", request.setup, "Ethereum's trusted_setup.txt")
        ->type_name("FILE")
        ->required();
    command->add_option(arguments, request.arguments)->required();
    command->footer(
        "A blob is a file of 131072 raw bytes or their hex; - is standard input. Results are 0x hex.");
    return command;
  };
  add(KzgAction::commit, "commit", "Print each blob's commitment");
  add(KzgAction::prove, "prove", "Print each blob's proof")
      ->add_option_function<std::string>(
          "--at", [&request](const std::string& point) { request.point = point; },
          "Open at this point instead, and print the proof and the value")
      ->type_name("Z");
  require_threes(*add(KzgAction::verify, "verify", "Check any number of BLOB COMMITMENT PROOF", "CLAIM"),
                 request.arguments, "BLOB COMMITMENT PROOF");
  add(KzgAction::cells, "cells", "Print 128 lines for each blob: a cell and its proof");
  return group;
}

CLI::App* add_groth16_prove(CLI::App& group, Groth16ProveRequest& request) {
  CLI::App* command = group.add_subcommand("prove", "Write a proof and its public inputs for each witness");
  command->add_option("ZKEY", request.zkey, "circuit.zkey")->required();
  command->add_option("FILES", request.files, "witness.wtns proof.json public.json, any number of times")
      ->required();
  require_threes(*command, request.files, "witness.wtns proof.json public.json");
  command->add_flag("!--no-verify", request.verify, "Write a proof without verifying it");
  command->add_flag("!--no-key-check", request.check_key, "Trust that the key's points lie in their groups");
  command->add_flag("--timings", request.timings, "Print each stage's time. The stages then do not overlap");
  return command;
}

CLI::App* add_groth16_verify(CLI::App& group, Groth16VerifyRequest& request) {
  CLI::App* command = group.add_subcommand("verify", "Check a proof. The status is 0 only if it is valid");
  command->add_option("KEY", request.key, "verification_key.json")->required();
  command->add_option("PUBLIC", request.public_inputs, "public.json")->required();
  command->add_option("PROOF", request.proof, "proof.json")->required();
  return command;
}

int run(int argc, char** argv) {
  CLI::App app{"MSM, NTT, hashes, trees, KZG and Groth16, on CUDA and the CPU.", "verglas"};
  app.set_version_flag("--version",
                       std::string{"verglas "} + version + (built_with_cuda ? "" : " (no CUDA)"));
  app.require_subcommand(0, 1);
  app.failure_message([](const CLI::App* /*app*/, const CLI::Error& error) {
    return std::string{"verglas: "} + error.what() + "\nRun with --help for more information.\n";
  });

  MsmRequest msm;
  NttRequest ntt;
  HashRequest hash;
  MerkleRequest merkle;
  KzgRequest kzg;
  Groth16ProveRequest prove;
  Groth16VerifyRequest verify;
  const CLI::App* devices_command = app.add_subcommand("devices", "List the devices that this build can use");
  CLI::App* demo_command =
      app.add_subcommand("demo", "Run, check and time an MSM, a polynomial product and a tree");
  CLI::App* selftest_command = app.add_subcommand("selftest", "Check every primitive on a device");
  CLI::App* msm_command = add_msm(app, msm);
  CLI::App* ntt_command = add_ntt(app, ntt);
  CLI::App* hash_command = add_hash(app, hash);
  CLI::App* merkle_command = add_merkle(app, merkle);
  CLI::App* kzg_command = add_kzg(app, kzg);
  CLI::App* groth16 =
      app.add_subcommand("groth16", "Prove and verify with the files of snarkjs")->require_subcommand(1);
  CLI::App* prove_command = add_groth16_prove(*groth16, prove);
  const CLI::App* verify_command = add_groth16_verify(*groth16, verify);

  std::vector<CLI::App*> on_a_device = kzg_command->get_subcommands({});
  on_a_device.insert(on_a_device.end(), {&app, demo_command, selftest_command, msm_command, ntt_command,
                                         hash_command, merkle_command, prove_command});
  std::optional<std::string> device;
  for (CLI::App* command : on_a_device) {
    command
        ->add_option_function<std::string>(
            "--device", [&](const std::string& name) { device = name; },
            "Where to work; by default, the best device")
        ->type_name("cpu|cuda[:N]");
  }

  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) throw CLI::RequiredError::Subcommand(1);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }

  const auto context = [&] { return device ? Context{*device} : Context{}; };
  if (devices_command->parsed()) run_devices(std::cout);
  if (demo_command->parsed()) run_demo(context(), std::cout);
  if (selftest_command->parsed()) run_selftest(context(), std::cout);
  if (msm_command->parsed()) run_msm(context(), msm, std::cout);
  if (ntt_command->parsed()) run_ntt(context(), ntt, std::cout);
  // One message keeps one thread busy, and the CPU's is the faster.
  if (hash_command->parsed()) run_hash(Context{device.value_or("cpu")}, hash, std::cout);
  if (merkle_command->parsed()) run_merkle(context(), merkle, std::cout);
  if (kzg_command->parsed()) run_kzg(context(), kzg, std::cout);
  if (prove_command->parsed()) run_groth16_prove(context(), prove);
  if (verify_command->parsed()) run_groth16_verify(verify, std::cout);
  if (!std::cout.flush()) throw std::runtime_error{"cannot write to standard output"};
  return 0;
}

}  // namespace
}  // namespace verglas::cli

int main(int argc, char** argv) {
  try {
    return verglas::cli::run(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "verglas: " << error.what() << '\n';
    return verglas::cli::failure_status;
  }
}
