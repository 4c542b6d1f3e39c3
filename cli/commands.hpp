// The subcommands. Each writes its result to `out`, and throws to report a failure.
#pragma once

#include <optional>
#include <ostream>
#include <string>
#include <vector>

#include "verglas/merkle/options.hpp"
#include "verglas/runtime/context.hpp"

namespace verglas::cli {

struct MsmRequest {
  std::string curve;
  std::string group = "g1";
  std::string file;
};

struct NttRequest {
  std::string field;
  bool inverse = false;
  std::string coset = "1";
  std::string root = "standard";  ///< A number, or the name of a RootPreset.
  std::string file;
};

struct HashChoice {
  std::string hash;
  std::string field;  ///< Empty for the hash's own field, or for bytes.
};

struct HashRequest {
  HashChoice choice;
  std::vector<std::string> values;  ///< Field elements, or the name of a file of bytes.
};

struct MerkleRequest {
  HashChoice choice;
  MerkleOptions options{.kept_levels = 1};
  std::string file;
};

enum class KzgAction { commit, prove, verify, cells };

struct KzgRequest {
  KzgAction action = KzgAction::commit;
  std::string setup;
  std::optional<std::string> point;
  std::vector<std::string>
      arguments;  ///< Files of blobs. To verify, each has a commitment and a proof after it.
};

struct Groth16ProveRequest {
  std::string zkey;
  std::vector<std::string> files;  ///< In threes: a witness, and where its proof and its public inputs go.
  bool verify = true;
  bool check_key = true;
  bool timings = false;
};

struct Groth16VerifyRequest {
  std::string key;
  std::string public_inputs;
  std::string proof;
};

std::vector<std::string> curve_names();
std::vector<std::string> field_names();
std::vector<std::string> hash_names();

void run_devices(std::ostream& out);
void run_demo(const Context& ctx, std::ostream& out);
void run_selftest(const Context& ctx, std::ostream& out);
void run_msm(const Context& ctx, const MsmRequest& request, std::ostream& out);
void run_ntt(const Context& ctx, const NttRequest& request, std::ostream& out);
void run_hash(const Context& ctx, const HashRequest& request, std::ostream& out);
void run_merkle(const Context& ctx, const MerkleRequest& request, std::ostream& out);
void run_kzg(const Context& ctx, const KzgRequest& request, std::ostream& out);
void run_groth16_prove(const Context& ctx, const Groth16ProveRequest& request);
void run_groth16_verify(const Groth16VerifyRequest& request, std::ostream& out);

}  // namespace verglas::cli
