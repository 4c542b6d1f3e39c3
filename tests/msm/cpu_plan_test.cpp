// The plans of the CPU's MSM, for any scalars and limits.

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

#include "msm/cpu/plan.hpp"
#include "verglas/field/random.hpp"

namespace verglas::detail::cpu {
namespace {

Limits roomy(int threads) {
  return {.threads = threads, .max_buckets = 1 << 22, .window_bits = 0, .span_bits = 255, .point_bytes = 64};
}

/// Whether the tasks hold each slice of each window once, and keep to their buckets.
testing::AssertionResult is_sound(const Plan& plan, const Limits& limits) {
  std::vector<int> visits(static_cast<std::size_t>(plan.layout.windows) * slice_count);
  for (const Task& task : plan.tasks) {
    std::size_t buckets = 0;
    for (const Segment& segment : task.segments) {
      buckets += BucketShape{plan.layout.width(segment.window)}.all_buckets();
      const auto window = visits.begin() + segment.window * slice_count;
      std::for_each(window + segment.first_slice, window + segment.end_slice, [](int& count) { ++count; });
    }
    if (buckets == 0 || buckets > limits.max_buckets)
      return testing::AssertionFailure() << buckets << " buckets";
  }
  return testing::AssertionResult{!visits.empty() && std::ranges::count(visits, 1) == std::ssize(visits)};
}

TEST(CpuPlan, CoversEveryWindowOnceWithinTheLimits) {
  for (std::uint64_t seed = 0; seed < 500; ++seed) {
    SeededRandom random{seed};
    const auto up_to_bits = [&](std::uint64_t bits) {
      return 1 + random() % (std::uint64_t{1} << random() % bits);
    };
    Profile profile = Profile::uniform(0, 255);
    profile.by_bit_length[0] = up_to_bits(24);
    for (int kind = 0; kind < 3; ++kind)
      profile.by_bit_length[std::min<std::size_t>(up_to_bits(10), 254)] = up_to_bits(30);
    const Limits limits{.threads = static_cast<int>(up_to_bits(9)),
                        .max_buckets = 4 + up_to_bits(24),
                        .window_bits = seed % 4 == 0 ? static_cast<int>(1 + random() % 16) : 0,
                        .span_bits = seed % 2 == 0 ? 255 : static_cast<int>(4 + random() % 125),
                        .point_bytes = 96};
    ASSERT_TRUE(is_sound(make_plan(profile, limits), limits)) << seed;
  }
}

TEST(CpuPlan, ZerosNeedNoTask) {
  Profile profile = Profile::uniform(0, 255);
  profile.by_bit_length[0] = 1000;
  EXPECT_TRUE(make_plan(profile, roomy(4)).tasks.empty());
}

TEST(CpuPlan, SharesEvenASmallOrWitnessLikeSumAmongAllThreads) {
  Profile witness = Profile::uniform(20000, 128);
  witness.by_bit_length[0] = 135000;
  witness.by_bit_length[1] = 45000;
  for (const Profile& profile : {Profile::uniform(1 << 13, 128), Profile::uniform(1 << 21, 128), witness}) {
    const double alone = make_plan(profile, roomy(1)).cost;
    for (const int threads : {2, 3, 12, 16}) {
      EXPECT_LT(make_plan(profile, roomy(threads)).cost * threads, 1.3 * alone) << threads;
    }
  }
}

}  // namespace
}  // namespace verglas::detail::cpu
