// Stands in for the CUDA runtime's files in a build that has no nvcc.

#include "runtime/queue.hpp"
#include "verglas/base/error.hpp"
#include "verglas/runtime/detail/launch.hpp"

namespace verglas::detail {
namespace {

[[noreturn]] void refuse() {
  fail(ErrorCode::device_unavailable, "CUDA is unavailable: this build of Verglas has no CUDA back end");
}

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is the CUDA back end's.
std::shared_ptr<Queue> make_cuda_queue(QueueSettings /*settings*/, std::optional<CudaStream> /*stream*/) {
  refuse();
}
std::vector<DeviceInfo> cuda_devices() { refuse(); }
LaunchShape elementwise_shape(const Context& /*ctx*/, std::size_t /*count*/) { refuse(); }
void check_launch() { refuse(); }

}  // namespace verglas::detail
