// What every function of the C interface shares: types, handles, arrays, growing structs and failures.

#include <atomic>
#include <cstddef>
#include <thread>

#include "capi/fixture.hpp"

namespace verglas::test {
namespace {

using Conventions = CInterface;
VERGLAS_ON_EACH_BACKEND(Conventions);

verglas_type_info info_of(verglas_type type) {
  auto info = sized<verglas_type_info>();
  EXPECT_OK(verglas_type_describe(type, &info));
  return info;
}

TEST(CTypes, EachHasItsOwnNameAndDescribesItsElements) {
  for (verglas_type type = 1; type <= verglas_type_count(); ++type)
    EXPECT_EQ(type_named(info_of(type).name), type);
  auto info = sized<verglas_type_info>();
  EXPECT_TRUE(fails(verglas_type_describe(verglas_type_count() + 1, &info), "is not a type"));

  info = info_of(type_named("BN254-G2/jacobian"));
  EXPECT_EQ(info.kind, VERGLAS_KIND_JACOBIAN);
  EXPECT_EQ(info.bytes, 192);
  EXPECT_EQ(info.degree, 2);
  EXPECT_EQ(info.scalar, type_named("bn254"));
  EXPECT_EQ(*static_cast<const UInt<4>*>(info.modulus), bn254::Fq::modulus());
  EXPECT_EQ(*static_cast<const Affine<G1>*>(info_of(type_named("bn254-g1")).generator),
            Affine<G1>::generator());
  info = info_of(type_named("babybear-ext4/plain"));
  EXPECT_TRUE(info.plain == 1 && info.montgomery == 0 && info.word_bytes == 4 && info.two_adicity == 27);

  verglas_type type = 0;
  EXPECT_TRUE(fails(verglas_type_named("secp256k1", &type),
                    "'secp256k1' is not a type in this build, which has u8, u64, bn254"));
  EXPECT_STREQ(verglas_version(), version);
}

TEST_P(Conventions, GraphsTakeAFunctionAndItsFailure) {
  verglas_array numbers = resident(array("bn254", std::vector{Fr{3}}), sizeof(Fr));
  const verglas_calls square = [](void* user, verglas_context on) {
    const verglas_array& x = *static_cast<verglas_array*>(user);
    return verglas_vec_multiply(on, x, x, x);
  };
  const verglas_graph graph =
      opened([&](verglas_handle* out) { return verglas_graph_create(c, square, &numbers, out); });
  EXPECT_OK(verglas_graph_replay(graph));
  EXPECT_OK(verglas_graph_replay(graph));
  EXPECT_EQ(fetched<Fr>(numbers)[0], Fr{81});

  std::uint64_t bytes = 1;
  EXPECT_TRUE(fails(verglas_graph_create(c, nullptr, nullptr, &bytes), "the function is null"));
  EXPECT_TRUE(fails(verglas_graph_replay(c), "a context was given for the graph"));
  if (on_cuda()) {
    EXPECT_OK(verglas_memory_needed(c, square, &numbers, &bytes));
    EXPECT_EQ(bytes, 0);
  }
  numbers.type = 0;
  EXPECT_TRUE(
      fails(on_cuda() ? verglas_memory_needed(c, square, &numbers, &bytes) : verglas_graph_replay(graph),
            "has no type"));
}

TEST(CDevices, AreThoseOfTheLibraryAndAMissingOneIsAnError) {
  std::uint32_t count = 0;
  EXPECT_OK(verglas_device_count(&count));
  ASSERT_EQ(count, devices().size());
  auto info = sized<verglas_device_info>();
  EXPECT_OK(verglas_device_describe(0, &info));
  EXPECT_EQ(info.card, -1);
  EXPECT_EQ(info.model, devices()[0].model);
  EXPECT_TRUE(fails(verglas_device_describe(count, &info), "the device is"));
  EXPECT_TRUE(count > 1 ? succeeds(verglas_require_cuda())
                        : fails(verglas_require_cuda(), why_no_cuda(), VERGLAS_DEVICE_UNAVAILABLE));
  verglas_context ctx = 0;
  EXPECT_TRUE(fails(verglas_context_create("cuda:99", nullptr, &ctx), "", VERGLAS_DEVICE_UNAVAILABLE));
  EXPECT_TRUE(fails(verglas_context_create("tpu", nullptr, &ctx), "tpu"));
  EXPECT_EQ(ctx, 0);
}

TEST_P(Conventions, BadHandlesAreErrors) {
  verglas_buffer buffer = 0;
  EXPECT_OK(verglas_buffer_create(c, 32, VERGLAS_PINNED, &buffer));
  EXPECT_TRUE(fails(verglas_context_synchronize(buffer), "a buffer was given for the context"));
  EXPECT_OK(verglas_close(buffer));
  auto info = sized<verglas_buffer_info>();
  EXPECT_TRUE(fails(verglas_buffer_describe(buffer, &info), "the buffer has been closed"));
  EXPECT_TRUE(fails(verglas_close(buffer), "has been closed"));
  EXPECT_TRUE(fails(verglas_context_synchronize(0), "the context is null"));
  EXPECT_TRUE(fails(verglas_context_synchronize(~0ULL), "was never opened"));
  EXPECT_TRUE(fails(verglas_context_fork(c, nullptr), "the pointer to the result is null"));
  EXPECT_OK(verglas_close(0));
}

TEST_P(Conventions, BadArraysAreErrorsThatLeaveTheOutputAlone) {
  const auto original = random_elements<Fr>(8, 1);
  const verglas_array good = resident(array("bn254", original), sizeof(Fr));
  const auto refused = [&](const char* words, void (*spoil)(verglas_array&)) {
    verglas_array bad = good;
    spoil(bad);
    EXPECT_TRUE(fails(verglas_vec_add(c, good, bad, good), words));
  };
  refused("b has 7 elements", [](verglas_array& a) { a.length = 7; });
  refused("ends at byte 288 of a buffer of 256", [](verglas_array& a) { a.offset = 32; });
  refused("ends at byte 480", [](verglas_array& a) { a.stride = 2; });
  refused("more than can be addressed", [](verglas_array& a) { a.length = 1ULL << 59; });
  refused("more than can be addressed", [](verglas_array& a) { a.offset = ~0ULL; });
  refused("aligned to 8", [](verglas_array& a) { a.offset = a.length = 1; });
  refused("the pointer to b is null", [](verglas_array& a) { a.owner = 0; });
  refused("has no type", [](verglas_array& a) { a.type = 0; });
  refused("the type of b is babybear, not bn254", [](verglas_array& a) { a.type = type_named("babybear"); });
  refused("one vector, not 2", [](verglas_array& a) { a.vectors = 2; });
  refused("do not divide into 3", [](verglas_array& a) { a.vectors = 3; });
  refused("unknown layout", [](verglas_array& a) { a.layout = 9; });
  refused("input of one element", [](verglas_array& a) { a.layout = VERGLAS_REPEATED; });
  verglas_array elsewhere = array("bn254", original);
  elsewhere.memory = VERGLAS_DEVICE;
  elsewhere.card = 7;
  EXPECT_TRUE(fails(verglas_vec_negate(c, elsewhere, good), "is on cuda:7"));
  EXPECT_EQ(fetched<Fr>(good), original);
}

TEST_P(Conventions, StructsMayBeShorterOrLongerThanTheLibraryKnows) {
  struct {
    verglas_context_options known;
    std::uint64_t later;
  } options{{sizeof options, 1, 1000, 0, 0}, 1};
  verglas_context refused = 0;
  EXPECT_TRUE(fails(verglas_context_create("cpu", &options.known, &refused), "does not have"));
  options.known.size = 0;
  EXPECT_TRUE(fails(verglas_context_create("cpu", &options.known, &refused), "sizeof"));

  options.later = 0;
  for (const std::uint32_t size : {std::uint32_t{sizeof options}, 8U}) {
    options.known.size = size;
    const auto made = opened(
        [&](verglas_handle* out) { return verglas_context_create(GetParam().c_str(), &options.known, out); });
    auto info = sized<verglas_context_info>();
    info.size = offsetof(verglas_context_info, peak_memory);
    info.peak_memory = 77;
    EXPECT_OK(verglas_context_describe(made, &info));
    EXPECT_EQ(info.max_threads, 1);
    EXPECT_EQ(info.memory_budget, size == 8 ? 0 : 1000);
    EXPECT_EQ(info.peak_memory, 77);
    if (size != 8) {
      EXPECT_TRUE(
          fails(verglas_buffer_create(made, 5000, VERGLAS_DEVICE, &refused), "", VERGLAS_OUT_OF_MEMORY));
    }
  }
}

TEST_P(Conventions, ForksShareBuffersAndSlicesReachIntoThem) {
  const auto values = random_elements<Fr>(6, 2);
  const verglas_array whole = resident(array("bn254", values), sizeof(Fr));
  const auto fork = opened([&](verglas_handle* out) { return verglas_context_fork(c, out); });
  verglas_array odd = whole;
  odd.offset = sizeof(Fr);
  odd.stride = 2;
  odd.length = 3;
  EXPECT_OK(verglas_context_wait_for(fork, c));
  EXPECT_OK(verglas_fill_zero(fork, odd));
  EXPECT_OK(verglas_context_synchronize(fork));
  EXPECT_EQ(fetched<Fr>(whole), (std::vector{values[0], Fr{}, values[2], Fr{}, values[4], Fr{}}));
  auto info = sized<verglas_buffer_info>();
  EXPECT_OK(verglas_buffer_describe(whole.owner, &info));
  EXPECT_EQ(info.bytes, 192);
  EXPECT_EQ(info.card, on_cuda() ? 0 : -1);
}

TEST_P(Conventions, ClosingWhileOtherThreadsCallGivesResultsOrErrors) {
  const auto values = random_elements<Fr>(1000, 3);
  verglas_array shared = array("bn254", values);
  EXPECT_OK(verglas_buffer_create(c, 1000 * sizeof(Fr), VERGLAS_DEVICE, &shared.owner));
  EXPECT_OK(verglas_copy(c, array("bn254", values), shared));
  const Fr expected = vec::sum(ctx(), values);
  std::atomic<int> calls = 0;
  std::vector<std::jthread> threads;
  for (int t = 0; t < 4; ++t) {
    threads.emplace_back([&] {
      std::vector<Fr> sum(1);
      verglas_status status = nullptr;
      for (; (status = verglas_vec_sum(c, shared, array("bn254", sum))) == nullptr; ++calls)
        EXPECT_EQ(sum[0], expected);
      EXPECT_TRUE(fails(status, "has been closed"));
      calls += 50;
    });
  }
  while (calls < 50) std::this_thread::yield();
  EXPECT_OK(verglas_close(shared.owner));
}

}  // namespace
}  // namespace verglas::test
