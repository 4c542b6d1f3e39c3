// Times sppark, with all data on the device. sppark takes one curve a program, so CMakeLists.txt builds
// this file once for each.
#include <cstdint>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "../job.hpp"

// sppark's headers depend on this order.
// clang-format off
#include SPPARK_FIELDS_HEADER
#include <ec/jacobian_t.hpp>
#include <ec/xyzz_t.hpp>
#define SPPARK_DONT_INSTANTIATE_TEMPLATES
#include <msm/pippenger.cuh>
#include <ntt/ntt.cuh>
// clang-format on

namespace {

template <class T>
void upload(const gpu_t& gpu, dev_ptr_t<T>& destination, const std::vector<T>& values) {
  gpu.HtoD(destination.data(), values.data(), values.size());
  gpu.sync();
}

template <class Field>
void msm(const gpu_t& gpu, const rivals::Job& job) {
  using Jacobian = jacobian_t<Field>;
  using Bucket = xyzz_t<Field>;
  using Affine = typename Bucket::affine_t;
  dev_ptr_t<Affine> points{job.size()};
  dev_ptr_t<fr_t> scalars{job.size()};
  upload(gpu, points, job.read<Affine>(job.work));
  upload(gpu, scalars, job.read<fr_t>("scalars"));

  msm_t<Bucket, Jacobian, Affine, fr_t> plan{nullptr, job.size()};
  Jacobian sum;
  rivals::measure([&] {
    // Passing dev_ptr_t, and not a raw pointer, selects the overload for resident data.
    const RustError error = plan.invoke(sum, points, job.size(), scalars, /*mont=*/true);
    if (error.code != 0) throw std::runtime_error(error.message);
  });
#ifndef __CUDA_ARCH__  // nvcc parses host code with the device's field types too, and they cannot do this
  job.write(std::vector<Affine>{static_cast<Affine>(sum)});
#endif
}

void ntt(const gpu_t& gpu, const rivals::Job& job, NTT::InputOutputOrder order) {
  std::vector<fr_t> values = job.read<fr_t>("scalars");
  dev_ptr_t<fr_t> resident{job.size()};
  stream_t& stream = gpu;
  const auto transform = [&] {
    NTT::Base_dev_ptr(stream, resident.data(), job.log_size, order, NTT::Direction::forward,
                      NTT::Type::standard);
    stream.sync();
  };
  upload(gpu, resident, values);
  rivals::measure(transform);
  upload(gpu, resident, values);
  transform();
  gpu.DtoH(values, resident.data());
  gpu.sync();
  job.write(values);
}

// sppark takes its scratch from the default pool, which would otherwise release it after every call.
void keep_pool_memory(const gpu_t& gpu) {
  cudaMemPool_t pool = nullptr;
  std::uint64_t threshold = UINT64_MAX;
  CUDA_OK(cudaDeviceGetDefaultMemPool(&pool, gpu.cid()));
  CUDA_OK(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &threshold));
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 5 || argv[1] != std::string{CURVE})
    throw std::invalid_argument("usage: sppark-runner-" CURVE " " CURVE " INPUTS OUTPUTS JOB...");
  const gpu_t& gpu = select_gpu();
  keep_pool_memory(gpu);
  for (int i = 4; i < argc; ++i) {
    const rivals::Job job{argv[i], argv[2], argv[3]};
    if (job.work == "g1") {
      msm<fp_t>(gpu, job);
    } else if (job.work == "g2") {
      msm<fp2_t>(gpu, job);
    } else if (job.work == "ntt") {
      ntt(gpu, job, NTT::InputOutputOrder::NR);
    } else if (job.work == "natural") {
      ntt(gpu, job, NTT::InputOutputOrder::NN);
    } else {
      throw std::invalid_argument("sppark cannot run " + job.work);
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
