// Every case of the reference tests of EIP-4844 and EIP-7594.

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <yaml-cpp/yaml.h>

#include <map>

#include "conformance/vectors.hpp"
#include "ethereum/challenges.hpp"
#include "verglas/field/bytes.hpp"

namespace verglas::test {
namespace {

using namespace ethereum;
namespace fs = std::filesystem;

/// An archive's contents, in a temporary folder.
class Unpacked {
 public:
  explicit Unpacked(const fs::path& archive) {
    fs::create_directories(folder);
    std::string words[] = {"tar", "-xf", archive, "-C", folder};
    char* arguments[] = {words[0].data(), words[1].data(), words[2].data(),
                         words[3].data(), words[4].data(), nullptr};
    pid_t child = 0;
    int status = -1;
    if (posix_spawnp(&child, "tar", nullptr, nullptr, arguments, environ) == 0) waitpid(child, &status, 0);
    EXPECT_EQ(status, 0) << "tar cannot unpack " << archive;
  }

  Unpacked(const Unpacked&) = delete;
  Unpacked& operator=(const Unpacked&) = delete;
  ~Unpacked() { fs::remove_all(folder); }

  const fs::path folder = fs::temp_directory_path() / ("verglas-kzg-" + std::to_string(getpid()));
};

/// A hex string or a verdict, or a list of any depth of those, end to end.
Bytes flattened(const YAML::Node& node) {
  if (node.IsScalar()) {
    const std::string& text = node.Scalar();
    return text.starts_with("0x") ? from_hex(text.substr(2))
                                  : Bytes{static_cast<std::uint8_t>(node.as<bool>())};
  }
  Bytes all;
  for (const YAML::Node& item : node) {
    const Bytes part = flattened(item);
    all.insert(all.end(), part.begin(), part.end());
  }
  return all;
}

Bytes bytes_of(const bls12_381::Fr& element) {
  const auto bytes = to_bytes(element, std::endian::big);
  return {bytes.begin(), bytes.end()};
}

/// Calls one function on a case's input, and returns its outputs end to end.
class Case {
 public:
  Case(const Context& ctx, const Setup& setup, const YAML::Node& input)
      : ctx_{ctx}, setup_{setup}, input_{input} {}

  Bytes run(const std::string& function) {
    const detail::EthereumTables& tables = detail::EthereumTables::of(setup_);
    constexpr std::size_t all_cells = cells_per_blob * bytes_per_cell;
    constexpr std::size_t all_proofs = cells_per_blob * bytes_per_point;
    const std::map<std::string, std::function<void()>> functions{
        {"blob_to_kzg_commitment", [&] { blob_to_kzg_commitment(ctx_, setup_, in("blob"), out(48)); }},
        {"compute_kzg_proof",
         [&] { compute_kzg_proof(ctx_, setup_, in("blob"), in("z"), out(48), rest(32)); }},
        {"compute_blob_kzg_proof",
         [&] { compute_blob_kzg_proof(ctx_, setup_, in("blob"), in("commitment"), out(48)); }},
        {"compute_cells", [&] { compute_cells(ctx_, setup_, in("blob"), out(all_cells)); }},
        {"compute_cells_and_kzg_proofs",
         [&] { compute_cells_and_kzg_proofs(ctx_, setup_, in("blob"), out(all_cells), rest(all_proofs)); }},
        {"recover_cells_and_kzg_proofs",
         [&] {
           recover_cells_and_kzg_proofs(ctx_, setup_, indices("cell_indices"), in("cells"), out(all_cells),
                                        rest(all_proofs));
         }},
        {"verify_kzg_proof",
         [&] { first_ = {verify_kzg_proof(setup_, in("commitment"), in("z"), in("y"), in("proof"))}; }},
        {"verify_blob_kzg_proof",
         [&] { first_ = {verify_blob_kzg_proof(ctx_, setup_, in("blob"), in("commitment"), in("proof"))}; }},
        {"verify_blob_kzg_proof_batch",
         [&] {
           first_ = {verify_blob_kzg_proof_batch(ctx_, setup_, in("blobs"), in("commitments"), in("proofs"))};
         }},
        {"verify_cell_kzg_proof_batch",
         [&] {
           first_ = {verify_cell_kzg_proof_batch(ctx_, setup_, in("commitments"), indices("cell_indices"),
                                                 in("cells"), in("proofs"))};
         }},
        {"compute_challenge",
         [&] {
           first_ = bytes_of(
               download(ctx_, detail::blob_challenges(ctx_, tables, in("blob"), in("commitment")))[0]);
         }},
        {"compute_verify_cell_kzg_proof_batch_challenge", [&] {
           first_ = bytes_of(
               detail::cell_challenge(tables, {in("commitments"), indices("commitment_indices"),
                                               indices("cell_indices"), in("cosets_evals"), in("proofs")}));
         }}};
    functions.at(function)();
    first_.insert(first_.end(), second_.begin(), second_.end());
    return first_;
  }

 private:
  Bytes in(const char* name) const { return flattened(input_[name]); }
  std::vector<std::uint64_t> indices(const char* name) const {
    return input_[name].as<std::vector<std::uint64_t>>();
  }
  Output out(std::size_t size) { return first_ = Bytes(size); }
  Output rest(std::size_t size) { return second_ = Bytes(size); }

  const Context& ctx_;
  const Setup& setup_;
  const YAML::Node input_;
  Bytes first_;
  Bytes second_;
};

using Reference = OnVectors;
VERGLAS_ON_EACH_BACKEND(Reference);

TEST_P(Reference, EveryCase) {
  const ethereum::Setup setup = ethereum::Setup::load(ctx(), path("kzg/trusted_setup.txt"));
  const Unpacked unpacked{path("kzg/reference_tests.tar.xz")};
  int cases = 0;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{unpacked.folder}) {
    const fs::path& file = entry.path();
    if (file.filename() != "data.yaml") continue;
    SCOPED_TRACE(file.parent_path().filename());
    const YAML::Node data = YAML::LoadFile(file);
    const auto run = [&] {
      return Case{ctx(), setup, data["input"]}.run(file.parent_path().parent_path().parent_path().filename());
    };
    if (data["output"].IsNull()) {
      EXPECT_TRUE(refuses(run, ""));
    } else {
      EXPECT_TRUE(run() == flattened(data["output"]));
    }
    ++cases;
  }
  EXPECT_EQ(cases, 262);
}

}  // namespace
}  // namespace verglas::test
