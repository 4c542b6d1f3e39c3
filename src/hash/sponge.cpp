// Hashers over a permutation: their rules become jobs for the one sponge.

#include "hash/sponge.hpp"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "hash/block_state.hpp"
#include "hash/job.hpp"

namespace verglas::detail {
namespace {

/// A matrix on the context's device: itself, or a copy that lasts as long as this does.
class Resident {
 public:
  Resident(const Context& ctx, const Matrix& matrix)
      : ctx_{ctx}, original_{matrix.elements}, matrix_{matrix} {
    if (is_resident(ctx, original_)) return;
    copy_ = Scratch{ctx, original_.count, original_.width};
    matrix_.elements = copy_.bytes();
  }

  const Matrix& matrix() const { return matrix_; }

  void fetch() const {
    if (copy_.size_bytes() > 0) copy_bytes(ctx_, original_, copy_.bytes());
  }

  void deliver() const {
    if (copy_.size_bytes() > 0) copy_bytes(ctx_, copy_.bytes(), original_);
  }

 private:
  const Context& ctx_;
  Bytes original_;
  Matrix matrix_;
  Scratch copy_;
};

class SpongeHasher final : public AnyHasher {
 public:
  SpongeHasher(const Context& ctx, const SharedPermutation& permutation, const SpongeOptions& options,
               const AnyElement& tag)
      : AnyHasher{{.input = permutation->field,
                   .digest = permutation->field,
                   .digest_size = static_cast<std::size_t>(options.digest_size),
                   .keep_short_leaves = options.keep_short_leaves,
                   .encoding = Encoding::stored,
                   .device = ctx.device(),
                   .permutation = permutation}},
        options_{options},
        tagged_{std::ranges::any_of(tag.word, [](std::uint64_t word) { return word != 0; })},
        constants_{ctx, constants(tag)} {}

  void check_length(Purpose /*purpose*/, std::size_t length) const override {
    require(options_.padding != SpongePadding::exact || length == rate(), "hash: this hash takes exactly ",
            rate(), " elements, not ", length);
  }

  void run(const Context& ctx, Purpose purpose, HashJob request) const override {
    const Call call{ctx, "sponge"};
    const std::byte* constants = constants_.on(ctx, call);
    const std::size_t length = length_of(request.segments);
    SpongeJob job = blank_job();
    job.work = request.work;
    job.output = request.output;
    job.output_length = traits.digest_size;
    if (tagged_) job.initial = constants + 2 * unit();
    if (purpose == Purpose::children && length <= compression_room()) {
      job.rate = static_cast<int>(length);
    } else {
      pad(job, length, constants, request.segments);
    }
    run_job(ctx, *traits.permutation, std::move(request.segments), job);
  }

  void start(const Context& ctx, const Call& call, const Bytes& states) const {
    SpongeJob job = blank_job();
    job.work = {sponges(states)};
    job.initial = constants_.on(ctx, call) + 2 * unit();
    job.output = {states.data, state_bytes(), unit()};
    job.output_length = static_cast<std::size_t>(width());
    job.window_offset = 0;
    job.window = job.ready = width();
    run_job(ctx, *traits.permutation, {}, job);
  }

  void absorb(const Context& ctx, const Bytes& states, SpongeProgress& progress,
              std::vector<Segment> segments) const {
    const std::size_t length = length_of(segments);
    SpongeJob job = continued_job(states);
    job.absorbed = progress.absorbed;
    run_job(ctx, *traits.permutation, std::move(segments), job);
    const std::size_t all = static_cast<std::size_t>(progress.absorbed) + length;
    progress = {.absorbed = static_cast<int>((all - 1) % rate() + 1)};
  }

  /// Refuses to absorb `more` elements, or to squeeze if there are none, against SpongePadding::exact.
  void check_step(const SpongeProgress& progress, std::size_t more) const {
    const std::size_t length = static_cast<std::size_t>(progress.absorbed) + more;
    if (more == 0 ? !progress.squeezing : length > rate()) check_length(Purpose::message, length);
  }

  void squeeze(const Context& ctx, const Call& call, const Bytes& states, SpongeProgress& progress,
               const Matrix& output) const {
    SpongeJob job = continued_job(states);
    job.output = output_of(output);
    job.output_length = output.length();
    job.absorbed = progress.absorbed;
    job.ready = progress.ready;
    std::vector<Segment> padding;
    if (!progress.squeezing) {
      pad(job, static_cast<std::size_t>(progress.absorbed), constants_.on(ctx, call), padding);
    }
    run_job(ctx, *traits.permutation, std::move(padding), job);
    const auto window = static_cast<std::size_t>(job.window);
    const std::size_t taken = window - static_cast<std::size_t>(job.ready) + output.length();
    progress = {.ready = static_cast<int>(round_up(taken, window) - taken), .squeezing = true};
  }

  std::size_t sponges(const Bytes& states) const { return states.count / static_cast<std::size_t>(width()); }

 private:
  int width() const { return traits.permutation->width; }
  unsigned unit() const { return traits.input.size; }
  std::size_t rate() const { return static_cast<std::size_t>(options_.rate); }
  std::size_t state_bytes() const { return static_cast<std::size_t>(width()) * unit(); }
  int tag_index() const { return options_.rate_offset > 0 ? 0 : options_.rate; }

  std::size_t compression_room() const {
    const bool tag_follows_rate = tagged_ && options_.rate_offset == 0;
    return tag_follows_rate ? rate() : static_cast<std::size_t>(width() - options_.rate_offset);
  }

  /// Zero, one, and a new state.
  std::vector<std::byte> constants(const AnyElement& tag) const {
    require(!tagged_ || tag_index() < width(), "Hasher: a tag needs an element outside the rate");
    std::vector<std::byte> bytes(2 * unit() + state_bytes());
    std::memcpy(&bytes[unit()], traits.input.one, unit());
    if (tagged_) std::memcpy(&bytes[(2 + static_cast<std::size_t>(tag_index())) * unit()], tag.word, unit());
    return bytes;
  }

  SpongeJob blank_job() const {
    SpongeJob job;
    job.width = width();
    job.rate = options_.rate;
    job.rate_offset = options_.rate_offset;
    job.window_offset = options_.digest_offset;
    job.window = std::min(std::max(options_.rate, options_.digest_size), width() - options_.digest_offset);
    job.add = options_.absorption == Absorption::add;
    return job;
  }

  SpongeJob continued_job(const Bytes& states) const {
    SpongeJob job = blank_job();
    job.work = {sponges(states)};
    job.initial = job.final = states.data;
    job.initial_pitch = state_bytes();
    return job;
  }

  /// Ends a message of `length` elements.
  void pad(SpongeJob& job, std::size_t length, const std::byte* constants,
           std::vector<Segment>& segments) const {
    const auto zeros = [&](std::size_t count) { segments.push_back({constants, 0, count, 0, unit()}); };
    const auto one = [&] { segments.push_back({constants + unit(), 0, 1, 0, unit()}); };
    const auto gap = [&](std::size_t used) { return round_up(used, rate()) - used; };
    switch (options_.padding) {
      case SpongePadding::none:
      case SpongePadding::exact:
        if (length == 0) job.ready = job.window;
        return;
      case SpongePadding::zeros:
        return zeros(length == 0 ? rate() : gap(length));
      case SpongePadding::one_zeros:
        one();
        return zeros(gap(length + 1));
      case SpongePadding::one_zeros_one:
        one();
        zeros(gap(length + 2));
        return one();
    }
  }

  SpongeOptions options_;
  bool tagged_;
  Constants constants_;
};

/// Accepts the arguments that every step of a batch of sponges has.
const SpongeHasher& accept(const Context& ctx, const Call& call, const AnyHasher& hasher,
                           const Bytes& states) {
  require(hasher.traits.permutation != nullptr, "Sponges: a byte hash cannot absorb and squeeze apart");
  require_usable(ctx, call, hasher.traits.device, "the hasher");
  call.use(states, "the sponges' state");
  require(states.count == 0 || is_resident(ctx, states),
          "Sponges: they were made on the CPU, not on this card");
  return static_cast<const SpongeHasher&>(hasher);
}

}  // namespace

void run_job(const Context& ctx, const AnyPermutation& permutation, std::vector<Segment> segments,
             SpongeJob job) {
  if (job.work.count == 0) return;
  const Call call{ctx, "permute"};
  const std::size_t cost = length_of(segments) * permutation.field.size;
  const PackedSegments packed{ctx, std::move(segments)};
  job.messages = packed.messages();
  if (on_card(ctx)) return permutation.launch(ctx, call, job);
  share_on_host(ctx, job.work, block_states, cost,
                [&](std::size_t message, std::size_t result, unsigned count) {
                  BlockState state{permutation, count};
                  run_sponge(job, state, message, result);
                });
}

SpongeJob permutation_job(int width, int first, int length) {
  SpongeJob job;
  job.width = job.rate = width;
  job.window_offset = first;
  job.window = length;
  job.output_length = static_cast<std::size_t>(length);
  return job;
}

SharedHasher make_sponge(const Context& ctx, const SharedPermutation& permutation,
                         const SpongeOptions& options, const void* tag) {
  const Call call{ctx, "Hasher"};
  const int width = alive(permutation).width;
  require_usable(ctx, call, permutation->device, "the permutation");
  const auto check = [&](const char* part, int size, int offset) {
    require(size >= 1 && offset >= 0 && offset <= width - size, "Hasher: a ", part, " of ", size,
            " elements from index ", offset, " does not lie within a state of ", width);
  };
  check("rate", options.rate, options.rate_offset);
  check("digest", options.digest_size, options.digest_offset);
  require(options.padding >= SpongePadding::none && options.padding <= SpongePadding::one_zeros_one,
          "Hasher: there is no such padding");
  const AnyElement reduced_tag = AnyField{permutation->field}.read(static_cast<const std::byte*>(tag));
  return std::make_shared<SpongeHasher>(ctx, permutation, options, reduced_tag);
}

void permute_matrix(const Context& ctx, const AnyPermutation& permutation, const Matrix& input,
                    const Matrix& output) {
  const Call call{ctx, "permute"};
  require_usable(ctx, call, permutation.device, "the permutation");
  call.use(input.elements, "the input");
  call.use(output.elements, "the output");
  require(input.height == output.height, "permute: the input has ", input.height, " states and the output ",
          output.height);
  if (input.height == 0) return;
  for (const std::size_t length : {input.length(), output.length()}) {
    require(std::cmp_equal(length, permutation.width), "permute: a state has ", permutation.width,
            " elements, not ", length);
  }
  const bool in_place = input.elements.data == output.elements.data &&
                        input.elements.pitch == output.elements.pitch && input.layout == output.layout;
  require(in_place || !overlap(input.elements, output.elements),
          "permute: the input and the output overlap, but are not the same array in the same layout");

  const Resident from{ctx, input};
  const std::optional<Resident> apart = in_place ? std::nullopt : std::make_optional<Resident>(ctx, output);
  const Resident& to = apart ? *apart : from;
  from.fetch();
  SpongeJob job = permutation_job(permutation.width, 0, permutation.width);
  job.work = {input.height};
  job.output = output_of(to.matrix());
  run_job(ctx, permutation, {segment_of(from.matrix(), permutation.field.size)}, job);
  to.deliver();
}

void permute_on_host(const AnyPermutation& permutation, const Bytes& state) {
  require(state.location.memory != Memory::device, "permute: the state must be on the host");
  require(std::cmp_equal(state.count, permutation.width), "permute: a state has ", permutation.width,
          " elements, not ", state.count);
  BlockState block{permutation, 1};
  block.overwrite(0, permutation.width, {state.data, 0, state.count, state.pitch, permutation.field.size});
  block.permute();
  block.emit(0, permutation.width, {state.data, 0, state.pitch});
}

void start_sponges(const Context& ctx, const AnyHasher& hasher, const Bytes& states) {
  const Call call{ctx, "Sponges"};
  accept(ctx, call, hasher, states).start(ctx, call, states);
}

void absorb(const Context& ctx, const AnyHasher& hasher, const Bytes& states, SpongeProgress& progress,
            std::span<const Matrix> messages) {
  const Call call{ctx, "absorb"};
  const SpongeHasher& sponge = accept(ctx, call, hasher, states);
  for (const Matrix& matrix : messages) {
    call.use(matrix.elements, "the messages");
    require(matrix.height == sponge.sponges(states), "absorb: there are ", matrix.height, " messages for ",
            sponge.sponges(states), " sponges");
  }
  const std::size_t length = length_of(messages, hasher.traits.input.size);
  if (length == 0) return;
  sponge.check_step(progress, length);

  std::vector<Resident> residents;
  std::vector<Segment> segments;
  for (const Matrix& matrix : messages) {
    residents.emplace_back(ctx, matrix).fetch();
    segments.push_back(segment_of(residents.back().matrix(), hasher.traits.input.size));
  }
  sponge.absorb(ctx, states, progress, std::move(segments));
}

void squeeze(const Context& ctx, const AnyHasher& hasher, const Bytes& states, SpongeProgress& progress,
             const Matrix& output) {
  const Call call{ctx, "squeeze"};
  const SpongeHasher& sponge = accept(ctx, call, hasher, states);
  call.use(output.elements, "the outputs");
  require(output.height == sponge.sponges(states), "squeeze: there are ", output.height, " outputs for ",
          sponge.sponges(states), " sponges");
  if (output.length() == 0) return;
  sponge.check_step(progress, 0);
  const Resident to{ctx, output};
  sponge.squeeze(ctx, call, states, progress, to.matrix());
  to.deliver();
}

}  // namespace verglas::detail
