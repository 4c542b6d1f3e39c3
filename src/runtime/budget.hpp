// The count of bytes that a context and its forks have allocated.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <utility>

#include "verglas/base/error.hpp"

namespace verglas::detail {

class Budget {
 public:
  /// Holds a share of a budget for as long as it lives.
  class Claim {
   public:
    /// Throws if the budget has too little left.
    Claim(std::shared_ptr<Budget> budget, std::size_t bytes) : budget_{std::move(budget)}, bytes_{bytes} {
      budget_->take(bytes);
    }
    Claim(const Claim&) = delete;
    Claim& operator=(const Claim&) = delete;
    ~Claim() { budget_->in_use_ -= bytes_; }

   private:
    std::shared_ptr<Budget> budget_;
    std::size_t bytes_;
  };

  explicit Budget(std::size_t limit) : limit_{limit} {}

  std::size_t limit() const { return limit_; }
  std::size_t in_use() const { return in_use_; }
  std::size_t peak() const { return peak_; }
  std::size_t left() const { return limit_ - in_use_; }

  /// For tests: one claim fails, after so many more, as if another process had taken the memory.
  void fail_after(std::ptrdiff_t claims) { claims_to_failure_ = claims; }
  bool failure_is_pending() const { return claims_to_failure_ >= 0; }

 private:
  void take(std::size_t bytes) {
    if (failure_is_pending() && claims_to_failure_-- == 0) {
      fail(ErrorCode::out_of_memory, "out of memory: ", bytes, " bytes are needed");
    }
    std::size_t before = in_use_;
    do {
      if (bytes > limit_ - before) {
        fail(ErrorCode::out_of_memory, "out of memory: ", bytes, " bytes are needed, and ", limit_ - before,
             " of the context's budget of ", limit_, " are left");
      }
    } while (!in_use_.compare_exchange_weak(before, before + bytes));

    std::size_t peak = peak_;
    while (peak < before + bytes && !peak_.compare_exchange_weak(peak, before + bytes)) {
    }
  }

  const std::size_t limit_;
  std::atomic<std::size_t> in_use_ = 0;
  std::atomic<std::size_t> peak_ = 0;
  std::atomic<std::ptrdiff_t> claims_to_failure_ = -1;
};

}  // namespace verglas::detail
