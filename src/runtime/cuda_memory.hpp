// Allocations that a graph can keep after their owner has let go.
#pragma once

#include <memory>
#include <utility>

#include "verglas/runtime/detail/bytes.hpp"

namespace verglas::detail {

/// What the locations of a card's device and pinned memory point to.
class SharedAllocation : public Allocation, public std::enable_shared_from_this<SharedAllocation> {};

/// One owner's hold on such an allocation.
class HeldAllocation final : public Allocation {
 public:
  explicit HeldAllocation(std::shared_ptr<SharedAllocation> shared) : shared_{std::move(shared)} {}

  void* data() const override { return shared_->data(); }
  Location location() override { return shared_->location(); }
  void used_on(Queue& queue) override { shared_->used_on(queue); }

 private:
  std::shared_ptr<SharedAllocation> shared_;
};

}  // namespace verglas::detail
