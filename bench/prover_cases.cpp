#include "bench/prover_cases.hpp"

#include <iomanip>
#include <sstream>
#include <string>
#include <vector>

#include "testkit/blobs.hpp"
#include "testkit/groth16_circuit.hpp"
#include "verglas/build.hpp"
#include "verglas/groth16.hpp"

namespace verglas::bench {
namespace {

using Bytes = std::vector<std::uint8_t>;

/// The blobs are in host memory, and so are the results. The setup is one of Ethereum's form, from a known
/// tau.
template <class C>
class BlobCase {
  using Fr = typename C::Fr;

 public:
  BlobCase(const Context& ctx, std::size_t count, bool cells)
      : ctx_{ctx},
        lagrange_{testkit::lagrange_values(ctx, tau_, ethereum::elements_per_blob, RootPreset::standard)},
        setup_{ethereum::Setup::parse(ctx, setup_text(), {.cell_proofs = cells})},
        blobs_{testkit::random_blobs(count, 2)},
        cells_(cells ? 2 * blobs_.size() : 0),
        points_(count * (cells ? ethereum::cells_per_blob : 1) * ethereum::bytes_per_point) {}

  void run() {
    if (cells_.empty()) return ethereum::blob_to_kzg_commitment(ctx_, setup_, blobs_, points_);
    ethereum::compute_cells_and_kzg_proofs(ctx_, setup_, blobs_, cells_, points_);
  }

  bool verify() {
    run();
    if (!cells_.empty()) return testkit::cells_verify(ctx_, setup_, blobs_, cells_, points_);
    const std::vector<Fr> at_tau =
        testkit::tabulate(blobs_.size() / ethereum::bytes_per_blob, [&](std::size_t blob) {
          Fr value{};
          for (std::uint32_t i = 0; i < lagrange_.size(); ++i) {
            const auto bytes =
                std::span{blobs_}.subspan((blob * lagrange_.size() + i) * sizeof(Fr), sizeof(Fr));
            value += from_bytes<Fr>(bytes, std::endian::big) *
                     lagrange_[detail::reverse_bits(i, std::countr_zero(lagrange_.size()))];
          }
          return value;
        });
    return points_ == compressed<typename C::G1>(at_tau);
  }

 private:
  template <class G>
  Bytes compressed(const std::vector<Fr>& logarithms) const {
    Bytes bytes(logarithms.size() * sizeof(typename G::Field));
    points::compress(ctx_, testkit::times_generator<G>(ctx_, logarithms), points::Encoding::zcash, bytes);
    return bytes;
  }

  std::string setup_text() const {
    std::ostringstream text;
    text << "4096 65" << std::hex << std::setfill('0');
    const auto add = [&](const Bytes& bytes, std::size_t each) {
      for (std::size_t i = 0; i < bytes.size(); ++i)
        text << (i % each == 0 ? "\n" : "") << std::setw(2) << int{bytes[i]};
    };
    add(compressed<typename C::G1>(lagrange_), 48);
    add(compressed<typename C::G2>(testkit::powers_of(ctx_, tau_, 65)), 96);
    add(compressed<typename C::G1>(testkit::powers_of(ctx_, tau_, 4096)), 48);
    return text.str();
  }

  Context ctx_;
  Fr tau_ = random_element<Fr>(1);
  std::vector<Fr> lagrange_;
  ethereum::Setup setup_;
  Bytes blobs_;
  Bytes cells_;
  Bytes points_;
};

/// The witness is plain integers in host memory, as it comes from a file.
template <class C>
class Groth16Case {
  using Fr = typename C::Fr;

 public:
  Groth16Case(const Context& ctx, int log_size, bool sparse)
      : Groth16Case{ctx, circuit(std::size_t{1} << log_size, sparse)} {}

  void run() { proven_ = prover_.prove(ctx_, witness_, {.verify = false}); }

  bool verify() {
    run();
    return prover_.verifier().verify(proven_.public_inputs, proven_.proof);
  }

 private:
  Groth16Case(const Context& ctx, const testkit::RandomCircuit<C>& circuit)
      : ctx_{ctx}, prover_{ctx, circuit.zkey(ctx)}, witness_(circuit.witness().size()) {
    vec::to_integers(ctx, circuit.witness(), witness_);
  }

  static testkit::RandomCircuit<C> circuit(std::size_t size, bool sparse) {
    std::vector<Fr> witness =
        sparse ? testkit::witness_elements<Fr>(size, 1) : testkit::uniform_elements<Fr>(size, 1);
    witness[0] = Fr::one();
    return {std::move(witness), 1, size};
  }

  Context ctx_;
  groth16::Prover<C> prover_;
  std::vector<typename Fr::Integer> witness_;
  groth16::ProofWithInputs<C> proven_;
};

}  // namespace

void add_blob_cases(Suite& suite) {
  PairingCurves::for_each([&]<class C>() {
    if constexpr (std::is_same_v<C, bls12_381::Curve>) {
      for (const std::size_t count : {1U, 128U})
        suite.add<BlobCase<C>>("kzg/commit/" + std::to_string(count), count, false);
      for (const std::size_t count : {1U, 64U})
        suite.add<BlobCase<C>>("kzg/cells/" + std::to_string(count), count, true);
    }
  });
}

void add_groth16_cases(Suite& suite) {
  PairingCurves::for_each([&]<class C>() {
    // snarkjs has no other curves.
    if constexpr (std::string_view{C::name} == "bn254" || std::string_view{C::name} == "bls12-381") {
      const std::string prefix = std::string{"groth16/"} + C::name + '/';
      for (const int log_size : {16, 18, 20})
        suite.add<Groth16Case<C>>(prefix + std::to_string(log_size), log_size, false);
      suite.add<Groth16Case<C>>(prefix + "22/witness", 22, true);
    }
  });
}

}  // namespace verglas::bench
