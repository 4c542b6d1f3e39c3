// What the NTT's shared front asks of a back end.
#pragma once

#include <memory>

#include "verglas/ntt.hpp"

namespace verglas::detail {

/// A valid request. Both batches are resident, have the same count and the length 2^log_length, which is at
/// least 2, and are either the same elements in the same layout or do not overlap.
template <class F>
struct NttJob {
  Batch<const F> input;
  Batch<F> output;
  int log_length;
  Direction direction;
  bool input_reversed;
  bool output_reversed;
  F coset;

  bool in_place() const { return input.elements().data() == output.elements().data(); }
};

/// A Domain's tables on one device, ready once constructed, with the code that reads them.
template <class F>
class NttBackend {
 public:
  NttBackend() = default;
  NttBackend(const NttBackend&) = delete;
  NttBackend& operator=(const NttBackend&) = delete;
  virtual ~NttBackend() = default;

  virtual void transform(const Context& ctx, const NttJob<F>& job) const = 0;
};

/// `root` has order 2^log_size.
template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& ctx, int log_size, const F& root,
                                                  const NttOverrides& overrides);
template <class F>
std::shared_ptr<const NttBackend<F>> make_cuda_ntt(const Context& ctx, int log_size, const F& root,
                                                   const NttOverrides& overrides);

}  // namespace verglas::detail
