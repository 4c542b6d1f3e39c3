// What the manual's pages assume: the names of docs/api.md, and a folder with the files that they mention.
#pragma once

#include <unistd.h>

#include <filesystem>
#include <string>
#include <verglas/verglas.hpp>

#include "conformance/vectors.hpp"

namespace vg = verglas;
using vg::bls12_381::Fr;
using vg::bls12_381::G1;

class Page : public vg::test::OnVectors {
 protected:
  void SetUp() override {
    OnVectors::SetUp();
    if (IsSkipped() || HasFailure()) return;
    std::filesystem::create_directory(folder_);
    std::filesystem::create_symlink(path("groth16/ptau/bn128_08.ptau"), folder_ / "powers.ptau");
    for (const auto& file : {path("kzg/trusted_setup.txt"), path("groth16/bn128_poseidon/circuit.zkey"),
                             path("groth16/bn128_poseidon/witness.wtns")}) {
      std::filesystem::create_symlink(file, folder_ / file.filename());
    }
    std::filesystem::current_path(folder_);
  }

  void TearDown() override {
    std::filesystem::current_path(start_);
    std::filesystem::remove_all(folder_);
  }

 private:
  std::filesystem::path start_ = std::filesystem::current_path();
  std::filesystem::path folder_ = testing::TempDir() + "verglas-docs-" + std::to_string(getpid());
};
VERGLAS_ON_EACH_BACKEND(Page);
