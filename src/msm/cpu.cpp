// The MSM on the CPU: shares the threads and the memory among the sums, and runs each in pieces that fit.

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>
#include <optional>
#include <vector>

#include "instance.hpp"
#include "lanes/host.hpp"
#include "lanes/one_lane.hpp"
#include "msm/backend.hpp"
#include "msm/cpu/pair_adder.hpp"
#include "msm/cpu/task.hpp"
#include "runtime/queue.hpp"
#include "verglas/field/random.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace cpu {
namespace {

template <class G>
class Summer {
  using Scalar = typename G::Scalar;
  using Integer = typename Scalar::Integer;
  using Signed = typename Terms<G>::Signed;
  using Buckets = AffineBuckets<G>;

 public:
  /// The least memory that is worth giving a thread: its batch, and as much again for buckets and for terms.
  static std::size_t bytes_per_thread(const MsmKernel<G>& kernel) {
    return 3 * (kernel.batch * Buckets::bytes_per_pair + (Scalar::bit_count + 1) * Buckets::bytes_per_bucket);
  }

  /// Each call of `sum` uses up to `threads` threads, and `room` bytes, at least bytes_per_thread for each.
  Summer(const Context& ctx, const MsmJob<G>& job, const MsmKernel<G>& kernel, int threads, std::size_t room)
      : ctx_{&ctx}, job_{&job}, kernel_{kernel} {
    const std::size_t length = job.scalars.length();
    const std::size_t forced = job.overrides.piece_length;
    const std::size_t longest =
        std::min(room / 3 / Terms<G>::most_bytes_per_term, forced > 0 ? forced : length);
    piece_length_ = divide_up(length, divide_up(length, longest));
    const std::size_t task_bytes =
        (room - piece_length_ * Terms<G>::most_bytes_per_term) / static_cast<std::size_t>(threads);
    limits_ = {.threads = threads,
               .max_buckets = (task_bytes - bytes_per_thread(kernel) / 3) / Buckets::bytes_per_bucket,
               .window_bits = job.overrides.window_bits,
               .span_bits = job.table.span_bits,
               .point_bytes = sizeof(Affine<G>)};
    if (prefers_endomorphism()) {
      endomorphism_ = &Endomorphism<G>::get();
      limits_.span_bits = Scalar::bit_count;
    }
  }

  Affine<G> sum(std::size_t vector) const {
    const std::size_t length = job_->scalars.length();
    Jacobian<G> total{};
    for (std::size_t first = 0; first < length; first += piece_length_) {
      const std::size_t count = std::min(piece_length_, length - first);
      PointTable<G> table = job_->table;
      table.points = table.points.slice(vector % job_->point_sets * length + first, count);
      total += sum_piece(job_->scalars[vector].slice(first, count), table);
    }
    return total.affine();
  }

 private:
  /// A table's multiples save more, unless so many threads share a window that summing their buckets eats it.
  bool prefers_endomorphism() const {
    if (job_->overrides.endomorphism != 0) return job_->overrides.endomorphism > 0;
    const int bits = job_->format.signed_bits();
    const int half_bits = Endomorphism<G>::get().splitter.signed_bits();
    if (bits <= half_bits || job_->table.copies == 1) return bits > half_bits;
    Limits without_table = limits_;
    without_table.span_bits = half_bits;
    return make_plan(Profile::uniform(2 * piece_length_, half_bits), without_table).cost <
           make_plan(Profile::uniform(piece_length_, bits), limits_).cost;
  }

  Jacobian<G> sum_piece(View<const Integer> scalars, const PointTable<G>& table) const {
    const std::optional<Integer> common = common_scalar(scalars);
    const auto stored = [&](std::size_t i) -> const Integer& { return scalars.data()[i * scalars.stride()]; };
    const Jacobian<G> others = sum_terms({*ctx_, limits_.threads, table, endomorphism_, [&](std::size_t i) {
                                            return stored(i) == common ? Signed{} : read(stored(i));
                                          }});
    if (!common) return others;

    // The points that share a scalar are added once, not once for each window.
    const Jacobian<G> sharing = sum_terms({*ctx_, limits_.threads, table, nullptr, [&](std::size_t i) {
                                             return Signed{{stored(i) == common ? 1U : 0U}, false};
                                           }});
    const Signed factor = read(*common);
    return others + factor.magnitude * (factor.negative ? -sharing : sharing);
  }

  /// A long scalar that a quarter of a sample has, if there is one. It only ever changes the time.
  std::optional<Integer> common_scalar(View<const Integer> scalars) const {
    std::array<Integer, 16> sample{};
    if (scalars.size() < 16 * sample.size()) return std::nullopt;
    SeededRandom random{0, scalars.size()};
    for (Integer& stored : sample) stored = scalars.data()[random() % scalars.size() * scalars.stride()];
    for (const Integer& stored : sample) {
      const auto count = static_cast<std::size_t>(std::ranges::count(sample, stored));
      if (4 * count >= sample.size() && read(stored).magnitude.bit_length() > 32) return stored;
    }
    return std::nullopt;
  }

  /// Zero and one, which are most of a witness, need no product.
  Signed read(const Integer& stored) const {
    if (stored.is_zero()) return {};
    if (job_->format.montgomery && stored == Scalar::one().montgomery()) return {Integer{1}, false};
    return job_->format.read(stored);
  }

  Jacobian<G> sum_terms(const Terms<G>& terms) const {
    const Plan plan = make_plan(terms.profile(), limits_);
    std::vector<Jacobian<G>> sums(plan.tasks.size());
    parallel_for(limits_.threads, sums.size(), [&](std::size_t i) {
      sums[i] = TaskSum<G>::of(*ctx_, kernel_, terms, plan.layout, plan.tasks[i]);
    });
    return std::accumulate(sums.begin(), sums.end(), Jacobian<G>{});
  }

  const Context* ctx_;
  const MsmJob<G>* job_;
  MsmKernel<G> kernel_;
  std::size_t piece_length_ = 0;
  Limits limits_{};
  const Endomorphism<G>* endomorphism_ = nullptr;
};

}  // namespace
}  // namespace cpu

template <class G>
void msm_on_cpu(const Context& ctx, const MsmJob<G>& job, const MsmKernel<G>& kernel) {
  const std::size_t room = Queue::of(ctx).room(std::numeric_limits<std::size_t>::max());
  const std::size_t least = cpu::Summer<G>::bytes_per_thread(kernel);
  if (room < least) {
    fail(ErrorCode::out_of_memory, "out of memory: msm needs at least ", least, " bytes, and ", room,
         " are left");
  }
  const std::size_t threads = std::min(room / least, static_cast<std::size_t>(ctx.max_threads()));
  const std::size_t most_at_once =
      job.overrides.piece_sums > 0 ? std::min(job.overrides.piece_sums, threads) : threads;
  // A thread to a sum wastes the least. The few sums that are then left over get several threads each.
  for (std::size_t done = 0; done < job.sums.size();) {
    const std::size_t left = job.sums.size() - done;
    std::size_t at_once = std::min(left, most_at_once);
    while (4 * (threads % at_once) > threads) --at_once;
    const cpu::Summer<G> summer{ctx, job, kernel, static_cast<int>(threads / at_once), room / at_once};
    const std::size_t count = left - left % at_once;
    parallel_for(static_cast<int>(at_once), count, [&](std::size_t i) {
      job.sums.data()[(done + i) * job.sums.stride()] = summer.sum(done + i);
    });
    done += count;
  }
}

template <class G>
void msm_on_cpu(const Context& ctx, const MsmJob<G>& job) {
  [[maybe_unused]] const InstructionSet set = checked_instruction_set();
#ifdef __x86_64__
  if (set == InstructionSet::ifma) return msm_on_cpu(ctx, job, ifma_msm_kernel<G>());
#endif
  msm_on_cpu(ctx, job, PairAdder<G, OneLane<typename Endomorphism<G>::Subfield>>::kernel());
}

template void msm_on_cpu(const Context&, const MsmJob<Instance>&);
template void msm_on_cpu(const Context&, const MsmJob<Instance>&, const MsmKernel<Instance>&);

}  // namespace verglas::detail
