#include "hash/chores.hpp"

#include <algorithm>
#include <atomic>
#include <utility>

#include "verglas/runtime/for_each.hpp"

namespace verglas::detail {
namespace {

struct Put {
  static constexpr std::size_t capacity = 1024;

  std::byte* to;
  std::size_t pitch;
  std::size_t size;
  std::byte bytes[capacity];

  VERGLAS_HD void operator()(std::size_t i) const { to[i / size * pitch + i % size] = bytes[i % size]; }
};

struct Serialize {
  Messages messages;
  Serialization format;
  Output output;
  std::size_t size;
  const std::uint64_t* picks;

  VERGLAS_HD void operator()(std::size_t i) const {
    constexpr unsigned step = 1U << 30;
    ByteReader reader{messages, format, picks == nullptr ? i : picks[i]};
    std::byte* to = output.data + i * output.pitch;
    std::size_t filled = 0;
    while (!reader.done()) filled += reader.read({to + filled}, step);
    VERGLAS_NO_UNROLL
    for (; filled < size; ++filled) to[filled] = std::byte{};
  }
};

struct WriteNonces {
  ElementType type;
  bool swap;
  std::uint64_t first;
  std::byte* to;

  VERGLAS_HD void operator()(std::size_t i) const {
    const std::uint64_t nonce = first + i;
    if (type.size == 1) return write_word(to + 8 * i, swap ? swap_bytes(nonce) : nonce);
    const AnyField field{type};
    field.write(to + i * type.size, field.stored(nonce));
  }
};

struct FindResponse {
  Target target;
  const std::byte* responses;
  std::uint32_t* least;

  VERGLAS_HD void operator()(std::size_t i) const {
    const std::byte* response = responses + i * target.size;
    AnyElement value;
    if (target.type.size > 1) {
      const AnyField field{target.type};
      value = field.value(field.read(response));
      response = value.bytes();
    }
    VERGLAS_NO_UNROLL
    for (unsigned bit = target.first_bit; bit < target.first_bit + target.bits; ++bit) {
      const std::size_t at = target.order == std::endian::little ? bit / 8 : target.size - 1 - bit / 8;
      if ((static_cast<unsigned>(response[at]) >> bit % 8 & 1) != 0) return;
    }
    const auto index = static_cast<std::uint32_t>(i);
#ifdef __CUDA_ARCH__
    atomicMin(least, index);
#else
    const std::atomic_ref shared{*least};
    for (std::uint32_t seen = shared; index < seen && !shared.compare_exchange_weak(seen, index);) {
    }
#endif
  }
};

}  // namespace

void put(const Context& ctx, std::span<const std::byte> bytes, std::byte* to, std::size_t copies) {
  if (!on_card(ctx)) {
    for (std::size_t i = 0; i < copies; ++i) std::ranges::copy(bytes, to + i * bytes.size());
    return;
  }
  for (std::size_t done = 0; done < bytes.size(); done += Put::capacity) {
    Put part{to + done, bytes.size(), std::min(Put::capacity, bytes.size() - done), {}};
    std::ranges::copy(bytes.subspan(done, part.size), part.bytes);
    for_each(ctx, copies * part.size, part);
  }
}

void serialize_messages(const Context& ctx, HashJob job, const Serialization& format, std::size_t size,
                        const std::uint64_t* picks) {
  const PackedSegments packed{ctx, std::move(job.segments)};
  for_each(ctx, job.work.count, Serialize{packed.messages(), format, job.output, size, picks});
}

void write_nonces(const Context& ctx, const ElementType& type, std::endian order, std::uint64_t first,
                  std::size_t count, std::byte* to) {
  for_each(ctx, count, WriteNonces{type, order == std::endian::big, first, to});
}

void find_response(const Context& ctx, const Target& target, const std::byte* responses, std::size_t count,
                   std::uint32_t* least) {
  for_each(ctx, count, FindResponse{target, responses, least});
}

}  // namespace verglas::detail
