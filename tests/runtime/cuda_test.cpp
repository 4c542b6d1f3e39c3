// Living beside a program's own CUDA code: its streams, its memory and its graphs.

#include <array>

#include "runtime/cuda_handles.hpp"
#include "runtime/words.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

using BesideCuda = OnBackend;
VERGLAS_ON_BACKENDS(BesideCuda, "cuda");

constexpr std::size_t length = 1 << 18;
constexpr std::size_t bytes = length * sizeof(Word);

detail::OwnedStream make_stream() {
  cudaStream_t stream = nullptr;
  detail::check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "creating a stream");
  return detail::OwnedStream{stream};
}

TEST_P(BesideCuda, WorkIsOrderedOnTheCallersStream) {
  const detail::OwnedStream stream = make_stream();
  for (cudaStream_t borrowed : {stream.get(), cudaStream_t{nullptr}}) {
    const Context context = context_with({.stream = borrowed});
    EXPECT_EQ(context.stream(), borrowed);
    Buffer<Word> words = upload(context, counting(length, 9));
    stall(context);
    ASSERT_EQ(cudaMemsetAsync(words.data(), 0, bytes, borrowed), cudaSuccess);
    add_index(context, words);
    EXPECT_TRUE(download(context, words) == counting(length));
  }
  EXPECT_EQ(cudaStreamSynchronize(stream.get()), cudaSuccess) << "the stream is still the caller's";
}

TEST_P(BesideCuda, TheCallersMemoryIsUsedWhereItLies) {
  void* data = nullptr;
  ASSERT_EQ(cudaMalloc(&data, bytes), cudaSuccess);
  const detail::Owned<void*, cudaFree> owner{data};
  const detail::PinnedMemory pinned = detail::allocate_pinned(bytes);
  const View<Word> on_device = device_view(static_cast<Word*>(data), length);
  const View<Word> on_host{static_cast<Word*>(pinned.get()), length};

  copy(ctx(), counting(length), on_device);
  stall(ctx());
  copy(ctx(), on_device, on_host);
  EXPECT_TRUE(WordVector(on_host.data(), on_host.data() + length) == counting(length));
  EXPECT_EQ(ctx().peak_memory(), 0);

  const auto misaligned = device_view(reinterpret_cast<std::array<Word, 4>*>(on_device.data() + 1), 1);
  EXPECT_TRUE(refuses([&] { fill_zero(ctx(), misaligned); }, "must be aligned to 16 bytes"));
}

TEST_P(BesideCuda, CallsOnDeviceMemoryCanBeCapturedInAGraph) {
  Buffer<Word> result = zeros(ctx(), length);
  add_index(ctx(), result, 100);  // Loads the kernel.
  cudaGraph_t graph = nullptr;
  ASSERT_EQ(cudaStreamBeginCapture(ctx().stream(), cudaStreamCaptureModeGlobal), cudaSuccess);
  {
    Buffer<Word> scratch = zeros(ctx(), length);
    add_index(ctx(), scratch, 3);
    copy(ctx(), scratch, result);
  }
  ASSERT_EQ(cudaStreamEndCapture(ctx().stream(), &graph), cudaSuccess);
  const detail::Owned<cudaGraph_t, cudaGraphDestroy> graph_owner{graph};
  EXPECT_TRUE(download(ctx(), result) == counting(length, 100));

  cudaGraphExec_t executable = nullptr;
  ASSERT_EQ(cudaGraphInstantiate(&executable, graph, 0), cudaSuccess);
  const detail::Owned<cudaGraphExec_t, cudaGraphExecDestroy> executable_owner{executable};
  ASSERT_EQ(cudaGraphLaunch(executable, ctx().stream()), cudaSuccess);
  EXPECT_TRUE(download(ctx(), result) == counting(length, 3));
}

TEST_P(BesideCuda, TheThreadsCurrentCardIsLeftAlone) {
  const std::vector<DeviceInfo> all = devices();
  if (all.size() < 3) GTEST_SKIP() << "it takes two cards";
  const int other = all.back().device.index;
  const detail::CurrentCard current{other};
  const Context context = context_with({});
  EXPECT_TRUE(download(context, upload(context, counting(length))) == counting(length));
  EXPECT_EQ(detail::select_card(other), other);
}

}  // namespace
}  // namespace verglas::test
