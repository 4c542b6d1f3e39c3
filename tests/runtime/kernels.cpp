#include "runtime/kernels.hpp"

#include "verglas/base/annotations.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::test {
namespace {

struct AddIndex {
  Word* words;
  Word addend;

  VERGLAS_HD void operator()(std::size_t i) const { words[i] += i + addend; }
};

struct Stall {
  VERGLAS_HD void operator()(std::size_t /*i*/) const {
#ifdef __CUDA_ARCH__
    for (const long long start = clock64(); clock64() - start < 60'000'000;) {
    }
#endif
  }
};

}  // namespace

void add_index(const Context& ctx, Buffer<Word>& words, Word addend) {
  for_each(ctx, words.size(), AddIndex{words.data(), addend});
}

void stall(const Context& ctx) { for_each(ctx, 1, Stall{}); }

}  // namespace verglas::test
