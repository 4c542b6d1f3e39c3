// What the reference tests leave out: batches, arrays on the device, messages, and the setup's file.

#include "verglas/ethereum.hpp"

#include <sstream>

#include "conformance/vectors.hpp"
#include "ethereum/setup_text.hpp"
#include "testkit/blobs.hpp"

namespace verglas::test {
namespace {

using namespace ethereum;
using Resident = Buffer<std::uint8_t>;

class Ethereum : public OnVectors {
 protected:
  static std::string setup_text() {
    return (std::ostringstream{} << open("kzg/trusted_setup.txt").rdbuf()).str();
  }

  /// Where line `number`, from 1, starts.
  static std::size_t line(const std::string& text, int number) {
    std::size_t start = 0;
    while (--number > 0) start = text.find('\n', start) + 1;
    return start;
  }

  static constexpr ethereum::SetupOptions lean{.cell_proofs = false, .max_bytes = 0};
};
VERGLAS_ON_EACH_BACKEND(Ethereum);

TEST_P(Ethereum, ABatchOnTheDeviceEqualsItsBlobsOneByOne) {
  const auto setup = ethereum::Setup::parse(ctx(), setup_text());
  const std::size_t count = on_cuda() ? 11 : 3;
  const Bytes blobs = testkit::random_blobs(count, 1);
  const Resident resident = upload(ctx(), blobs);
  Resident commitments{ctx(), count * bytes_per_point};
  Resident proofs{ctx(), commitments.size()};
  Resident cells{ctx(), 2 * blobs.size()};
  Resident cell_proofs{ctx(), cells_per_blob * proofs.size()};
  blob_to_kzg_commitment(ctx(), setup, resident, commitments);
  compute_blob_kzg_proof(ctx(), setup, resident, commitments, proofs);
  compute_cells_and_kzg_proofs(ctx(), setup, resident, cells, cell_proofs);
  EXPECT_TRUE(verify_blob_kzg_proof_batch(ctx(), setup, resident, commitments, proofs));

  // The second blob opens at 1, which is in the domain.
  Bytes zs(blobs.begin(), blobs.begin() + static_cast<std::ptrdiff_t>(count * bytes_per_element));
  std::fill_n(&zs[32], 31, 0);
  zs[63] = 1;
  Bytes openings(proofs.size());
  Bytes ys(zs.size());
  compute_kzg_proof(ctx(), setup, resident, zs, openings, ys);
  EXPECT_TRUE(std::equal(&ys[32], &ys[64], &blobs[bytes_per_blob]));

  std::vector<std::uint64_t> indices;
  for (std::uint64_t i = 0; i < cells_per_blob; ++i) {
    if (i * i % 7 < 3) indices.push_back(i);
  }
  Bytes known;
  const auto item = [&](const auto& all, std::size_t i) { return download(ctx(), rows(all, count)[i]); };
  for (std::size_t i = 0; i < count; ++i) {
    Bytes point(bytes_per_point);
    Bytes own_cells(2 * bytes_per_blob);
    Bytes own_proofs(cells_per_blob * bytes_per_point);
    blob_to_kzg_commitment(ctx(), setup, item(blobs, i), point);
    EXPECT_EQ(point, item(commitments, i));
    EXPECT_TRUE(verify_kzg_proof(setup, point, item(zs, i), item(ys, i), item(openings, i)));
    compute_blob_kzg_proof(ctx(), setup, item(blobs, i), item(commitments, i), point);
    EXPECT_EQ(point, item(proofs, i));
    compute_cells_and_kzg_proofs(ctx(), setup, item(blobs, i), own_cells, own_proofs);
    EXPECT_TRUE(own_cells == item(cells, i) && own_proofs == item(cell_proofs, i));
    for (const std::uint64_t k : indices)
      std::copy_n(&own_cells[k * bytes_per_cell], bytes_per_cell, std::back_inserter(known));
  }

  Bytes recovered(cells.size());
  Bytes recovered_proofs(cell_proofs.size());
  recover_cells_and_kzg_proofs(ctx(), setup, indices, known, recovered, recovered_proofs);
  EXPECT_TRUE(recovered == download(ctx(), cells) && recovered_proofs == download(ctx(), cell_proofs));
}

TEST_P(Ethereum, AFileWithoutPowersGivesTheSameCellsWithNoMultiples) {
  const std::string text = setup_text();
  const auto setup =
      ethereum::Setup::parse(ctx(), text.substr(0, line(text, 3 + 4096 + 65)), {.max_bytes = 0});
  EXPECT_EQ(setup.memory_bytes(), 1152 << 10);
  const Bytes blob = testkit::random_blobs(1, 2);
  Bytes cells(2 * blob.size());
  Bytes proofs(cells_per_blob * bytes_per_point);
  compute_cells_and_kzg_proofs(ctx(), setup, blob, cells, proofs);
  EXPECT_TRUE(testkit::cells_verify(ctx(), ethereum::Setup::parse(ctx(), text, lean), blob, cells, proofs));
}

TEST_P(Ethereum, RefusalsNameTheCauseAndLeaveTheOutputsAlone) {
  const auto setup = ethereum::Setup::parse(ctx(), setup_text(), lean);
  Bytes blobs = testkit::random_blobs(2, 3);
  Bytes out(2 * bytes_per_point, 7);
  blob_to_kzg_commitment(ctx(), setup, {}, {});
  EXPECT_TRUE(refuses([&] { blob_to_kzg_commitment(ctx(), setup, blobs, view(out).first(48)); },
                      "2 times 48 bytes, not 48"));
  EXPECT_TRUE(refuses([&] { compute_blob_kzg_proof(ctx(), setup, blobs, Bytes(96), out); },
                      "point 0 has invalid flags"));
  Bytes cells(2 * blobs.size());
  Bytes proofs(2 * cells_per_blob * bytes_per_point);
  EXPECT_TRUE(refuses([&] { compute_cells_and_kzg_proofs(ctx(), setup, blobs, cells, proofs); },
                      "without cell_proofs"));
  blobs[bytes_per_blob + 5 * 32] = blobs[bytes_per_blob + 9 * 32] = 0xff;
  EXPECT_TRUE(
      refuses([&] { blob_to_kzg_commitment(ctx(), setup, blobs, out); }, "element 5 of blob 1 is not below"));
  EXPECT_EQ(out, Bytes(96, 7));
}

TEST_P(Ethereum, TheSetupsTextMayBeSavedInAnyUsualWay) {
  const std::string text = setup_text();
  const detail::SetupText clean{text};
  for (const std::string between : {"\r\n", "\r", "\n\n", " ", "\t", ",", "\";\""}) {
    std::string saved = "\xef\xbb\xbf";
    int lines = 0;
    for (const char c : text.substr(0, text.size() - 1)) {
      if (c == '\n') ++lines;
      saved += c != '\n' ? std::string{static_cast<char>(std::toupper(c))}
                         : between + (lines % 2 == 0 ? "0x" : "");
    }
    const detail::SetupText read{saved};
    EXPECT_TRUE(read.lagrange == clean.lagrange && read.g2_powers == clean.g2_powers &&
                read.monomial == clean.monomial);
  }
}

TEST_P(Ethereum, AWrongSetupIsRefusedWithTheCause) {
  const std::string text = setup_text();
  const auto refused = [&](const std::string& changed, const char* words) {
    return refuses([&] { ethereum::Setup::parse(ctx(), changed, lean); }, words);
  };
  const auto lines = [&](int first, int count) {
    return text.substr(line(text, first), line(text, first + count) - line(text, first));
  };
  EXPECT_TRUE(refused("", "it is empty"));
  EXPECT_TRUE(refused("{\"g1_lagrange\": []}", "it is JSON"));
  EXPECT_TRUE(refused("4\n65\n", "line 1 has '4', and the number of points in G1 must be 4096"));
  EXPECT_TRUE(refused(lines(1, 12), "it has 10 of its 4096 Lagrange points"));
  EXPECT_TRUE(refused(text.substr(0, text.size() - 9), "line 8259"));
  EXPECT_TRUE(refused(text + "00", "nothing may follow"));
  EXPECT_TRUE(refused(lines(1, 2) + lines(4164, 4096) + lines(4099, 65), "are a monomial basis"));
  EXPECT_TRUE(refused(lines(1, 4162) + lines(4162, 1) + lines(4164, 4096), "not power 64 of tau"));
  EXPECT_TRUE(
      refuses([&] { ethereum::Setup::load(ctx(), "absent.txt"); }, "absent.txt", ErrorCode::system_failure));
}

}  // namespace
}  // namespace verglas::test
