// What the NTT's shared front asks of a back end.
#pragma once

#include <cstddef>
#include <memory>

#include "ntt/placement.hpp"
#include "verglas/ntt.hpp"

namespace verglas::detail {

/// A valid request, on resident arrays in the caller's orders. They are either the same elements in the same
/// layout, or do not overlap.
template <class F>
struct NttJob {
  Placement<const F> input;
  Placement<F> output;
  std::size_t vectors;  ///< At least 1.
  /// Each element is a run of this many, at least 1, which are transformed apart: the coefficients of an
  /// extension, or a whole row if both sides are row-major matrices. It is 1 for a wide field.
  std::size_t width;
  int log_length;  ///< Of the input; at least 1.
  Direction direction;
  F coset;

  bool in_place() const { return input.data == output.data; }
  std::size_t size() const { return vectors * width << log_length; }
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

  /// What `transform` allocates for a job that is in place, with one order on both sides. Where that is not
  /// to be had, the front asks for the other output order, and reverses the result itself.
  virtual std::size_t bytes_to_keep_order(const NttJob<F>& /*job*/) const { return 0; }

  /// A forward job, not in place, whose output is 2^log_blowup times as long, at least twice, and within the
  /// domain. `root` has the output's order. The output is the transforms on the cosets `job.coset root^j`,
  /// interleaved; in bit-reversed order they follow one another.
  virtual void extend(const Context& ctx, const NttJob<F>& job, int log_blowup, const F& root) const {
    NttJob<F> part = job;
    if (!job.output.reversed) part.output.element_stride <<= log_blowup;
    for (std::size_t j = 0; j >> log_blowup == 0; ++j, part.coset *= root) {
      part.output.data = job.output.data + job.output.offset(j, job.log_length + log_blowup);
      transform(ctx, part);
    }
  }

  /// `extend`, from evaluations on no coset, with no array for the coefficients. It is called only for jobs
  /// that extends_evaluations accepts, which looks at their shape alone.
  virtual bool extends_evaluations(const NttJob<F>& /*job*/) const { return false; }
  virtual void extend_evaluations(const Context& /*ctx*/, const NttJob<F>& /*job*/,
                                  int /*log_blowup*/) const {}
};

/// `root` has order 2^log_size. The catalogue's kind of field decides which files define these.
template <class F>
std::shared_ptr<const NttBackend<F>> make_cpu_ntt(const Context& ctx, int log_size, const F& root,
                                                  const NttOverrides& overrides);
template <class F>
std::shared_ptr<const NttBackend<F>> make_cuda_ntt(const Context& ctx, int log_size, const F& root,
                                                   const NttOverrides& overrides);

}  // namespace verglas::detail
