// The one sponge. Hashing, compressing, permuting and each half of a duplex are jobs for it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "hash/messages.hpp"
#include "runtime/wide_access.hpp"

namespace verglas::detail {

/// Loads a state, absorbs a message whose padding is among its segments, and squeezes.
struct SpongeJob {
  Messages messages;
  Work work;
  Output output;
  std::size_t output_length = 0;

  /// Null to start from zeros. With a pitch of 0, every sponge starts from the same state.
  const std::byte* initial = nullptr;
  std::size_t initial_pitch = 0;
  /// Where the states are left, with the same pitch, if they are wanted.
  std::byte* final = nullptr;

  int width = 0;
  int rate = 0;
  int rate_offset = 0;
  int window = 0;  ///< The elements that can be squeezed after each permutation.
  int window_offset = 0;
  bool add = false;
  int absorbed = 0;  ///< As in SpongeProgress.
  int ready = 0;
};

/// Runs a job on whatever holds the state: one thread's registers, or a block of the CPU's lanes. A state is
/// permuted only when more must go in or come out, and in one place, so that a kernel has one copy of it.
template <class State>
VERGLAS_INLINE void run_sponge(const SpongeJob& job, State& state, std::size_t message, std::size_t result) {
  if (job.initial == nullptr) {
    state.clear();
  } else {
    state.overwrite(0, job.width,
                    {job.initial + message * job.initial_pitch, job.initial_pitch, 0, state.unit(), 0});
  }
  Cursor cursor{job.messages, message};
  int absorbed = job.absorbed;
  int ready = job.ready;
  std::size_t written = 0;
  while (true) {
    while (absorbed < job.rate && !cursor.done()) {
      const Run run = cursor.peek();
      const auto count = static_cast<int>(lesser(run.count, static_cast<std::size_t>(job.rate - absorbed)));
      const int first = job.rate_offset + absorbed;
      job.add ? state.add(first, count, run) : state.overwrite(first, count, run);
      cursor.advance(run, static_cast<std::size_t>(count));
      absorbed += count;
    }
    if (cursor.done()) {
      const std::size_t count = lesser(job.output_length - written, static_cast<std::size_t>(ready));
      const Output& out = job.output;
      if (count > 0) {
        state.emit(job.window_offset + job.window - ready, static_cast<int>(count),
                   {out.data + result * out.pitch + written * out.stride, out.pitch, out.stride});
      }
      written += count;
      if (written == job.output_length) break;
      ready = job.window;
    }
    state.permute();
    absorbed = 0;
  }
  if (job.final != nullptr) {
    state.emit(0, job.width, {job.final + message * job.initial_pitch, job.initial_pitch, state.unit()});
  }
}

/// One thread's state, for a permutation as src/hash/permutation.hpp describes it.
template <class Permute>
class ThreadState {
  using F = typename Permute::Field;

 public:
  VERGLAS_INLINE explicit ThreadState(const Permute& permutation) : permutation_{permutation} {}

  VERGLAS_INLINE static std::size_t unit() { return sizeof(F); }
  VERGLAS_INLINE void permute() { permutation_(state_); }

  VERGLAS_INLINE void clear() {
    visit(0, Permute::max_width, static_cast<std::byte*>(nullptr), 0, [](F& x, std::byte*) { x = F{}; });
  }

  VERGLAS_INLINE void overwrite(int first, int count, const Run& run) {
    if constexpr (moves_quads) {
      if (are_quads(first, count, run.data, run.message_pitch, run.stride)) {
        return visit_quads(first, count, run.data, [](F* elements, const std::byte* from) {
          const auto group = load(reinterpret_cast<const Group*>(from));
          VERGLAS_UNROLL
          for (int i = 0; i < per_quad; ++i) elements[i] = group.elements[i];
        });
      }
    }
    visit(first, count, run.data, run.stride, [](F& x, const std::byte* from) { x = read(from); });
  }

  VERGLAS_INLINE void add(int first, int count, const Run& run) {
    visit(first, count, run.data, run.stride, [](F& x, const std::byte* from) { x += read(from); });
  }

  VERGLAS_INLINE void emit(int first, int count, const Output& to) {
    if constexpr (moves_quads) {
      if (are_quads(first, count, to.data, to.pitch, to.stride)) {
        return visit_quads(first, count, to.data, [](F* elements, std::byte* place) {
          Group group;
          VERGLAS_UNROLL
          for (int i = 0; i < per_quad; ++i) group.elements[i] = elements[i];
          store(reinterpret_cast<Group*>(place), group);
        });
      }
    }
    visit(first, count, to.data, to.stride, [](F& x, std::byte* place) {
      if constexpr (sizeof(F) % sizeof(Quad) == 0) {
        store(reinterpret_cast<F*>(place), x);
      } else {
        *reinterpret_cast<F*>(place) = x;
      }
    });
  }

 private:
  static constexpr bool moves_quads = Permute::in_registers && sizeof(F) < sizeof(Quad);
  static constexpr int per_quad = moves_quads ? sizeof(Quad) / sizeof(F) : 1;

  struct Group {
    F elements[per_quad];
  };

  /// Whether the elements are whole, aligned quads, for every thread alike.
  VERGLAS_INLINE static bool are_quads(int first, int count, const std::byte* data, std::size_t pitch,
                                       std::size_t stride) {
    return stride == sizeof(F) && ((first | count) & (per_quad - 1)) == 0 &&
           (reinterpret_cast<std::uintptr_t>(data) | pitch) % sizeof(Quad) == 0;
  }

  template <class Byte, class Act>
  VERGLAS_INLINE void visit_quads(int first, int count, Byte* place, const Act& act) {
    const std::size_t skipped = static_cast<std::size_t>(first) * sizeof(F);
    VERGLAS_UNROLL
    for (int i = 0; i + per_quad <= Permute::max_width; i += per_quad) {
      if (i >= first && i < first + count)
        act(state_ + i, place + (static_cast<std::size_t>(i) * sizeof(F) - skipped));
    }
  }

  VERGLAS_INLINE static F read(const std::byte* from) {
    if constexpr (sizeof(F) % sizeof(Quad) == 0) {
      return load(reinterpret_cast<const F*>(from));
    } else {
      return *reinterpret_cast<const F*>(from);
    }
  }

  /// Calls act(element, place) for `count` elements from `first` on, and places `stride` bytes apart.
  template <class Byte, class Act>
  VERGLAS_INLINE void visit(int first, int count, Byte* place, std::size_t stride, const Act& act) {
    if constexpr (Permute::in_registers) {
      // Registers cannot be indexed, so every element is visited, under a predicate.
      const std::uint32_t chosen = ((1U << count) - 1) << first;
      std::size_t offset = 0 - static_cast<std::size_t>(first) * stride;
      VERGLAS_UNROLL
      for (int i = 0; i < Permute::max_width; ++i, offset += stride) {
        if ((chosen >> i & 1) != 0) act(state_[i], place + offset);
      }
    } else {
      VERGLAS_NO_UNROLL
      for (int i = first; i < first + count; ++i, place += stride) act(state_[i], place);
    }
  }

  const Permute& permutation_;
  alignas(Quad) F state_[Permute::max_width];
};

}  // namespace verglas::detail
