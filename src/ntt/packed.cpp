// The NTT of a word field on the CPU: cuts a transform into passes, and shares the tiles of each among the
// threads. ntt/packed/geometry.hpp defines the terms.

#include <algorithm>
#include <bit>
#include <memory>

#include "instance.hpp"
#include "lanes/host.hpp"
#include "ntt/backend.hpp"
#include "ntt/packed/pass.hpp"
#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/detail/threads.hpp"

namespace verglas::detail {
namespace {

/// Two tiles of this size fit a core's second-level cache.
constexpr std::size_t tile_bytes = std::size_t{128} << 10;
constexpr int usual_pass_stages = 10;
/// Fewer bytes than this are transformed faster than another thread joins in.
constexpr std::size_t bytes_per_task = std::size_t{32} << 10;

template <class F>
class PackedNtt final : public NttBackend<F> {
  using Pass = PackedPass<F>;
  using Kind = typename Pass::Kind;

 public:
  PackedNtt(const Context& ctx, int log_size, F root, const NttOverrides& overrides)
      : kernel_{on_lane_target([](auto target) { return packed_ntt_kernel<F, target>(); })},
        max_stages_{overrides.max_pass_bits > 0 ? std::min(overrides.max_pass_bits, max_packed_stages)
                                                : usual_pass_stages},
        roots_{ctx, 2} {
    std::construct_at(roots_.data(), root, log_size);
    std::construct_at(roots_.data() + 1, root.inverse(), log_size);
  }

  void transform(const Context& ctx, const NttJob<F>& job) const override { run_job(ctx, job, 0); }

  void extend(const Context& ctx, const NttJob<F>& job, int log_blowup, const F& /*root*/) const override {
    run_job(ctx, job, log_blowup);
  }

  bool extends_evaluations(const NttJob<F>& job) const override {
    // A smaller input has too few tiles for the threads, however large the output.
    constexpr std::size_t least_bytes = std::size_t{1} << 20;
    return job.output.reversed && !changes_layout(job) && job.size() * sizeof(F) >= least_bytes;
  }

  /// The inverse works in the output's first block. Its last pass and the extension's first have the same
  /// tiles, and so are one.
  void extend_evaluations(const Context& ctx, const NttJob<F>& job, int log_blowup) const override {
    const int log_length = job.log_length;
    const int turn_stages = next_stages(job, log_length, 0);
    Progress inverse = start(job, log_length, true);
    while (inverse.stages_left() > turn_stages) {
      run_stages(ctx, inverse, inverse_roots(), next_stages(job, inverse.stages_left() - turn_stages, 1));
    }
    Progress forward = start(job, log_length + log_blowup, false);
    Pass turn = pass_of(ctx, Kind::turn, inverse, turn_stages);
    turn.stages = stages_of(inverse, inverse_roots(), turn_stages);
    turn.stages.scale = inverse_length(log_length);
    turn.next_stages = stages_of(forward, forward_roots(), turn_stages, job.coset);
    run(ctx, turn);
    forward.advance(turn_stages);
    finish_forward(ctx, job, forward);
  }

 private:
  /// Lanes that fill a cache line, which the widest vectors do too.
  static constexpr std::size_t line_lanes = 64 / sizeof(F);

  /// Passes that only move data take this many bits of an index for their rows.
  static constexpr int square_stages = 5;

  /// A transform between two passes.
  struct Progress {
    PassShape shape;
    const F* from;
    F* to;

    int stages_left() const { return shape.to.log_length - shape.first_stage; }

    void advance(int stages) {
      shape.first_stage += stages;
      shape.from = shape.to;
      from = to;
    }
  };

  const PackedRoots<F>& forward_roots() const { return roots_.data()[0]; }
  const PackedRoots<F>& inverse_roots() const { return roots_.data()[1]; }

  /// 2^log_length divides p - 1, and times the quotient it is -1.
  static F inverse_length(int log_length) { return -F{F::modulus() >> log_length}; }

  static bool changes_layout(const NttJob<F>& job) {
    return job.vectors > 1 && job.input.interleaved() != job.output.interleaved();
  }

  /// An extension starts after the stages that would only copy its input to each block.
  static Progress start(const NttJob<F>& job, int log_length, bool reversed) {
    return {{.from = {job.input.vector_stride, job.input.element_stride, job.input.reversed, job.log_length},
             .to = {job.output.vector_stride, job.output.element_stride, reversed, log_length},
             .vectors = job.vectors,
             .width = job.width,
             .first_stage = log_length - job.log_length,
             .stages = 0},
            job.input.data,
            job.output.data};
  }

  /// An even share of the stages that are left. Unless some are done elsewhere, a single pass has only one
  /// place, whose lanes may be too few to fill a vector.
  int next_stages(const NttJob<F>& job, int left, int done_elsewhere) const {
    const bool sparse = done_elsewhere == 0 && left > 3 && job.vectors * job.width < line_lanes;
    return divide_up(left, std::max(divide_up(left, max_stages_), sparse ? 2 : 1));
  }

  void run_job(const Context& ctx, const NttJob<F>& job, int log_blowup) const {
    // The stages reverse the order. Out of place, the first pass can undo that as it moves the data, but not
    // in whole cache lines if it also extends narrow rows.
    const bool narrow_extension =
        log_blowup > 0 && job.width < line_lanes && !job.input.reversed && !job.output.interleaved();
    const bool reversed = job.in_place() || narrow_extension ? job.input.reversed : !job.output.reversed;
    Progress progress = start(job, job.log_length + log_blowup, reversed);
    if (changes_layout(job)) move(ctx, progress);
    if (job.direction == Direction::forward) {
      finish_forward(ctx, job, progress);
    } else {
      finish_inverse(ctx, job, progress);
    }
    if (reversed == job.output.reversed) reverse(ctx, progress);
  }

  void finish_forward(const Context& ctx, const NttJob<F>& job, Progress& progress) const {
    while (progress.stages_left() > 0) {
      const int stages = next_stages(job, progress.stages_left(), progress.shape.first_stage);
      run_stages(ctx, progress, forward_roots(), stages, job.coset);
    }
  }

  /// Coefficient i is divided by the length, and by the coset to the power of i.
  void finish_inverse(const Context& ctx, const NttJob<F>& job, Progress& progress) const {
    int stages = 0;
    while ((stages = next_stages(job, progress.stages_left(), progress.shape.first_stage)) <
           progress.stages_left()) {
      run_stages(ctx, progress, inverse_roots(), stages);
    }
    Pass pass = pass_of(ctx, Kind::stages, progress, stages);
    pass.stages = stages_of(progress, inverse_roots(), stages);
    pass.stages.scale = inverse_length(job.log_length);
    if (job.coset == F::one()) {
      run(ctx, pass);
    } else {
      const F ratio = job.coset.inverse();
      const PowerTable<F> block_factor{ratio, pass.stages.first};
      F row_factors[1 << max_packed_stages]{};
      fill_reversed_powers(row_factors, stages, squared_repeatedly(ratio, pass.stages.first));
      pass.stages.block_factor = &block_factor;
      pass.stages.row_factors = row_factors;
      run(ctx, pass);
    }
    progress.advance(stages);
  }

  void run_stages(const Context& ctx, Progress& progress, const PackedRoots<F>& roots, int stages,
                  F coset = F::one()) const {
    Pass pass = pass_of(ctx, Kind::stages, progress, stages);
    pass.stages = stages_of(progress, roots, stages, coset);
    run(ctx, pass);
    progress.advance(stages);
  }

  /// Changes the layout, in tiles whose rows are neighbours on the side where the vectors are apart.
  void move(const Context& ctx, Progress& progress) const {
    Progress moving = progress;
    const Strides& apart = moving.shape.from.interleaved() ? moving.shape.to : moving.shape.from;
    const int stages = std::min(square_stages, moving.stages_left());
    if (!apart.reversed) moving.shape.first_stage = moving.shape.to.log_length - stages;
    run(ctx, pass_of(ctx, Kind::move, moving, stages));
    progress.advance(0);
  }

  void reverse(const Context& ctx, const Progress& progress) const {
    PassShape shape = progress.shape;
    shape.from.reversed = false;
    shape.to.reversed = true;
    shape.first_stage = 0;
    shape.stages =
        std::min({square_stages, bit_length(max_tile_lanes / shape.width / 2), shape.to.log_length / 2});
    run(ctx, {Kind::reverse, Tiling::for_reversal(shape), progress.to, progress.to});
  }

  static PackedStages<F> stages_of(const Progress& progress, const PackedRoots<F>& roots, int stages,
                                   F coset = F::one()) {
    return {.roots = &roots,
            .first = progress.shape.first_stage,
            .count = stages,
            .coset = squared_repeatedly(coset, progress.stages_left() - stages),
            .last = stages == progress.stages_left()};
  }

  /// Its tiles are as wide as the cache allows, unless that leaves some threads with none.
  static Pass pass_of(const Context& ctx, Kind kind, const Progress& progress, int stages) {
    PassShape shape = progress.shape;
    shape.stages = stages;
    const std::size_t bytes = shape.vectors * shape.width * sizeof(F) << shape.to.log_length;
    const std::size_t share = std::bit_floor(bytes / 2 / static_cast<std::size_t>(ctx.max_threads()));
    const std::size_t lanes = std::clamp(share, bytes_per_task, tile_bytes) / sizeof(F) >> stages;
    return {kind, Tiling::for_stages(shape, std::clamp(lanes, line_lanes, max_tile_lanes), line_lanes),
            progress.from, progress.to};
  }

  void run(const Context& ctx, const Pass& pass) const {
    const std::size_t bytes = pass.tiling.lanes() * sizeof(F) << pass.tiling.shape().stages;
    parallel_ranges(ctx.max_threads(), pass.tiling.count(), divide_up(bytes_per_task, bytes),
                    [&](std::size_t begin, std::size_t end) { kernel_(pass, begin, end); });
  }

  PackedKernel<F> kernel_;
  int max_stages_;
  Buffer<PackedRoots<F>> roots_;  ///< Forward, then inverse.
};

}  // namespace

template <>
std::shared_ptr<const NttBackend<Instance>> make_cpu_ntt(const Context& ctx, int log_size,
                                                         const Instance& root,
                                                         const NttOverrides& overrides) {
  return std::make_shared<PackedNtt<Instance>>(ctx, log_size, root, overrides);
}

}  // namespace verglas::detail
