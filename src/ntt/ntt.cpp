// The NTT's front: validation, and bringing host arrays to the device and back.

#include "verglas/ntt.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "instance.hpp"
#include "ntt/backend.hpp"
#include "ntt/convolution.hpp"
#include "ntt/pieces.hpp"
#include "runtime/residence.hpp"
#include "verglas/ntt/split.hpp"
#include "verglas/runtime/detail/call.hpp"
#include "verglas/vector.hpp"

namespace verglas::detail {
namespace {

Order order_of(bool input_reversed, bool output_reversed) {
  if (input_reversed) return output_reversed ? Order::bit_reversed : Order::from_bit_reversed;
  return output_reversed ? Order::to_bit_reversed : Order::natural;
}

template <class F>
bool same_elements(const Batch<const F>& a, const Batch<F>& b) {
  return a.elements().data() == b.elements().data() && a.elements().stride() == b.elements().stride() &&
         a.layout() == b.layout() && a.length() == b.length();
}

/// What `ntt` and `lde` both ask of their arguments.
template <class F>
void check_arguments(const Call& call, const char* name, const Domain<PrimeOf<F>>& domain,
                     const Batch<const F>& input, const Batch<F>& output, const PrimeOf<F>& coset) {
  call.require_device(domain.device(), "the domain");
  call.use(input.elements(), "the input");
  call.use(output.elements(), "the output");
  require(input.count() == output.count(), name, ": the input has ", input.count(),
          " vectors and the output ", output.count());
  require(!coset.is_zero(), name, ": the coset must not be zero");
  if (input.count() > 0) require_transform_length(name, input.length(), domain);
  require(same_elements(input, output) || !overlap(input.elements(), output.elements()), name,
          ": the input and the output overlap, but are not the same array in the same layout");
}

template <class F>
bool share_a_copy(const Context& ctx, const Batch<const F>& input, const Batch<F>& output) {
  return staged_bytes(ctx, input.elements()) == staged_bytes(ctx, output.elements()) &&
         input.layout() == output.layout();
}

/// What `run_resident` allocates.
template <class F>
std::size_t bytes_to_stage(const Context& ctx, const Batch<const F>& input, const Batch<F>& output) {
  return staged_bytes(ctx, input.elements()) +
         (share_a_copy(ctx, input, output) ? 0 : staged_bytes(ctx, output.elements()));
}

/// Calls work(input, output) on resident copies of whichever arrays need them.
template <class F, class Work>
void run_resident(const Context& ctx, Batch<const F> input, const Batch<F>& output, const Work& work) {
  const bool reuse = share_a_copy(ctx, input, output);
  Buffer<F> staged_input;
  Buffer<F> staged_output;
  if (!is_resident(ctx, input.elements())) {
    staged_input = upload(ctx, input.elements());
    input = {staged_input, input.count(), input.layout()};
  }
  if (is_resident(ctx, output.elements())) return work(input, output);

  if (!reuse) staged_output = Buffer<F>{ctx, output.elements().size()};
  const Batch<F> staged{reuse ? staged_input : staged_output, output.count(), output.layout()};
  work(input, staged);
  verglas::copy(ctx, staged.elements(), output.elements());
}

template <class F, class Prime = PrimeOf<F>>
NttJob<Prime> make_job(const Batch<const F>& input, const Batch<F>& output, Order order, Direction direction,
                       const Prime& coset) {
  NttJob<Prime> job{.input = Placement<const Prime>::of(input, reverses_input(order)),
                    .output = Placement<Prime>::of(output, reverses_output(order)),
                    .vectors = input.count(),
                    .width = degree_of<F>,
                    .log_length = std::countr_zero(input.length()),
                    .direction = direction,
                    .coset = reduced(coset)};
  if (SmallField<F> && job.input.vector_stride == job.width && job.output.vector_stride == job.width) {
    job.width *= std::exchange(job.vectors, 1);
  }
  return job;
}

/// Back ends start at pairs. A wide field's takes the cosets one by one, so those must not far outnumber the
/// vectors.
template <class F>
std::size_t least_length(const Batch<F>& extended) {
  const std::size_t most_cosets = SmallField<F> ? extended.length() : 16 * std::bit_ceil(extended.count());
  return std::max(extended.length() / most_cosets, std::min<std::size_t>(extended.length(), 2));
}

/// The same polynomials with `length` coefficients, as the columns of a matrix.
template <class F>
Buffer<F> padded(const Context& ctx, const Batch<const F>& input, std::size_t length, bool reversed) {
  Buffer<F> matrix{ctx, length * input.count()};
  fill_zero(ctx, matrix);
  if (input.length() == 1) {
    verglas::copy(ctx, input.elements(), matrix.view().first(input.count()));
    return matrix;
  }
  for (std::size_t v = 0; v < input.count(); ++v) {
    verglas::copy(
        ctx, input[v],
        columns(matrix, input.count())[v].slice(0, input.length(), reversed ? length / input.length() : 1));
  }
  return matrix;
}

template <class F, class Prime = PrimeOf<F>>
void transform_vectors(const Context& ctx, const Domain<Prime>& domain, Direction direction,
                       const Batch<const F>& input, const Batch<F>& output, Range vectors,
                       const NttOptions<Prime>& options) {
  by_vectors(ctx, "ntt", ErasedBatch::of(input), ErasedBatch::of(output), vectors, 0,
             [&](const Context& lane, const ErasedBatch& from, const ErasedBatch& to) {
               Transforms<F>::transform(lane, domain, direction, from.as<const F>(), to.as<F>(), options);
             });
}

template <class F, class Prime = PrimeOf<F>>
void transform_in_pieces(const Context& ctx, const Domain<Prime>& domain, Direction direction,
                         const Batch<const F>& input, const Batch<F>& output,
                         const NttOptions<Prime>& options) {
  if (input.count() > 1) {
    return transform_vectors(ctx, domain, direction, input, output, {0, input.count()}, options);
  }
  if (!same_elements(input, output)) verglas::copy(ctx, input.elements(), output.elements());
  if (is_resident(ctx, output.elements()))
    return Transforms<F>::transform(ctx, domain, direction, output, output, options);
  const Prime root = power(domain.root(), domain.size() / input.length());
  in_four_steps(ctx, "ntt", output.elements(), sizeof(F), direction, options.order,
                [&](const Context& lane, const Subtransform& part) {
                  const Batch<F> data = part.data.as<F>();
                  Transforms<F>::transform(lane, domain, direction, data, data,
                                           part.options(root, options.coset));
                });
}

/// A vector that does not fit alone is padded in the output, and transformed there.
template <class F, class Prime = PrimeOf<F>>
void extend_in_pieces(const Context& ctx, const Domain<Prime>& domain, const Batch<const F>& input,
                      const Batch<F>& output, const LdeOptions<Prime>& options, std::size_t scratch_each) {
  if (input.count() > 1) {
    return by_vectors(ctx, "lde", ErasedBatch::of(input), ErasedBatch::of(output), {0, input.count()},
                      scratch_each, [&](const Context& lane, const ErasedBatch& from, const ErasedBatch& to) {
                        Transforms<F>::extend(lane, domain, from.as<const F>(), to.as<F>(), options);
                      });
  }
  room_for_piece(ctx, "lde");
  const bool reversed = reverses_input(options.order);
  const bool spread = reversed && options.input == Form::coefficients;
  const std::size_t blowup = output.length() / input.length();
  const View<F> coefficients = output.elements().slice(0, input.length(), spread ? blowup : 1);
  if (blowup > 1) fill_zero(ctx, output.elements());
  if (options.input == Form::evaluations) {
    Transforms<F>::transform(ctx, domain, Direction::inverse, input, coefficients,
                             {order_of(reversed, false)});
  } else if (!same_elements(input, output)) {
    verglas::copy(ctx, input.elements(), coefficients);
  }
  Transforms<F>::transform(ctx, domain, Direction::forward, output, output,
                           {order_of(spread, reverses_output(options.order)), options.coset});
}

}  // namespace

template <class F>
void Transforms<F>::transform(const Context& ctx, const Domain<Prime>& domain, Direction direction,
                              Batch<const F> input, Batch<F> output, const NttOptions<Prime>& options) {
  const Call call{ctx, "ntt"};
  const NttBackend<Prime>& backend = Ntt<Prime>::backend(domain);
  require(input.count() != output.count() || input.length() == output.length(), "ntt: the input has length ",
          input.length(), " and the output ", output.length());
  check_arguments(call, "ntt", domain, input, output, options.coset);
  if (input.count() == 0) return;
  if (input.length() == 1) return vec::add(ctx, input.elements(), F{}, output.elements());
  if (!has_room(ctx, bytes_to_stage(ctx, input, output))) {
    return transform_in_pieces(ctx, domain, direction, input, output, options);
  }

  run_resident(ctx, input, output, [&](const Batch<const F>& from, const Batch<F>& to) {
    NttJob<Prime> job = make_job(from, to, options.order, direction, options.coset);
    const bool keeps_order = job.in_place() && job.input.reversed == job.output.reversed;
    const std::size_t needed = keeps_order ? backend.bytes_to_keep_order(job) : 0;
    const bool no_room = !has_room(ctx, needed);
    job.output.reversed ^= no_room;
    backend.transform(ctx, job);
    if (no_room) vec::bit_reverse(ctx, to, to);
  });
}

template <class F>
void Transforms<F>::extend(const Context& ctx, const Domain<Prime>& domain, Batch<const F> input,
                           Batch<F> output, const LdeOptions<Prime>& options) {
  const Call call{ctx, "lde"};
  const NttBackend<Prime>& backend = Ntt<Prime>::backend(domain);
  check_arguments(call, "lde", domain, input, output, options.coset);
  if (input.count() == 0) return;
  require_transform_length("lde", output.length(), domain);
  require(input.length() <= output.length(), "lde: the input has length ", input.length(),
          " and the output only ", output.length());

  Order order = options.order;
  const std::size_t least = least_length<F>(output);
  const bool interpolates = options.input == Form::evaluations;
  const bool direct =
      interpolates && 1 < input.length() && input.length() < output.length() &&
      backend.extends_evaluations(make_job(input, output, order, Direction::forward, options.coset));
  const std::size_t scratch_each =
      direct ? 0 : sizeof(F) * ((interpolates ? input.length() : 0) + (input.length() < least ? least : 0));
  const std::size_t staged = bytes_to_stage(ctx, input, output);
  const bool all_on_card = staged == 0 && output.elements().location().memory == Memory::device;
  if (!all_on_card && !has_room(ctx, staged + scratch_each * input.count())) {
    return extend_in_pieces(ctx, domain, input, output, options, scratch_each);
  }

  Buffer<F> coefficients;
  if (interpolates) {
    if (direct) {
      return run_resident(ctx, input, output, [&](const Batch<const F>& from, const Batch<F>& to) {
        backend.extend_evaluations(ctx, make_job(from, to, order, Direction::forward, options.coset),
                                   std::countr_zero(to.length() / from.length()));
      });
    }
    coefficients = Buffer<F>{ctx, input.elements().size()};
    const Batch<F> between{coefficients, output.count(), output.layout()};
    // Stages reverse the order, so the extension is fastest from the order that the output is not in.
    const bool reversed = !reverses_output(order);
    transform(ctx, domain, Direction::inverse, input, between, {order_of(reverses_input(order), reversed)});
    input = between;
    order = order_of(reversed, !reversed);
  }
  if (input.length() < least) {
    coefficients = padded(ctx, input, least, reverses_input(order));
    input = columns(coefficients, input.count());
  }
  if (input.length() == output.length()) {
    return transform(ctx, domain, Direction::forward, input, output, {order, options.coset});
  }
  run_resident(ctx, input, output, [&](const Batch<const F>& from, const Batch<F>& to) {
    backend.extend(ctx, make_job(from, to, order, Direction::forward, options.coset),
                   std::countr_zero(to.length() / from.length()),
                   power(domain.root(), domain.size() / to.length()));
  });
}

template <class F>
void SplitTransforms<F>::transform(const ContextGroup& group, std::span<const Domain<PrimeOf<F>>> domains,
                                   Direction direction, Batch<const F> input, Batch<F> output,
                                   const NttOptions<PrimeOf<F>>& options) {
  require_one_each(group, domains.size(), "ntt", "domains");
  require(input.length() == output.length(), "ntt: the input has length ", input.length(), " and the output ",
          output.length());
  for (std::size_t i = 0; i < group.size(); ++i) {
    check_arguments(Call{group[i], "ntt"}, "ntt", domains[i], input, output, options.coset);
    require(domains[i].root() == domains[0].root(), "ntt: domain ", i, " has another root than the first");
  }
  share_out(group, input.count(), [&](std::size_t member, std::size_t first, std::size_t count) {
    transform_vectors(group[member], domains[member], direction, input, output, {first, count}, options);
  });
}

template struct Transforms<Instance>;
template struct SplitTransforms<Instance>;

}  // namespace verglas::detail
