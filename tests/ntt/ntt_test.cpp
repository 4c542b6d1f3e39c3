// The laws of the NTT, of low-degree extension and of polynomial products, for every field on both back ends.

#include <algorithm>
#include <array>
#include <thread>
#include <vector>

#include "ntt/trial.hpp"
#include "support/backends.hpp"

namespace verglas::test {
namespace {

class Ntt : public OnBackend {
 protected:
  /// Each subject gets a context of its own, so that they run side by side.
  static void on_every_field(const std::function<void(const Subject&, const Context&)>& test) {
    for_each_subject(subjects(), [&](const Subject& subject) { test(subject, context_with({})); });
  }
};
VERGLAS_ON_EACH_BACKEND(Ntt);

Stored schoolbook(const FieldOracle& field, const Elements& a, const Elements& b, std::size_t length) {
  Elements product(length);
  for (std::size_t i = 0; i < a.size(); ++i) {
    for (std::size_t j = 0; j < b.size(); ++j) {
      product[(i + j) % length] = field.add(product[(i + j) % length], field.multiply(a[i], b[j]));
    }
  }
  return field.encode(product);
}

TEST(NttOracle, MatchesDirectEvaluation) {
  for_each_subject(subjects(), [](const Subject& subject) {
    const FieldOracle& field = subject.field;
    const Trial trial{subject, Context{"cpu"}, 5};
    const Elements coefficients = field.uniform(8, 1);
    const Stored values = trial.expected(Operation::lde, field.encode(coefficients), 32, 7);
    Element x = field.from(7);
    for (const Element& value : field.decode(values)) {
      EXPECT_EQ(value, field.evaluate(coefficients, x));
      x = field.multiply(x, field.from(standard_root(subject, 32)));
    }
    Elements padded = coefficients;
    padded.resize(32);
    EXPECT_EQ(field.decode(trial.expected(Operation::inverse_ntt, values, 32, 7)), padded);
  });
}

TEST_P(Ntt, EveryOptionTo2To13) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial trial{subject, ctx, 14};
    for (int log_length = 0; log_length <= 13; ++log_length) {
      trial.check_every_option(log_length, 1);
      if (log_length <= 11) trial.check_every_option(log_length, 3);
    }
  });
}

TEST_P(Ntt, EveryOptionOnADomainOfTheSameSize) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    for (int log_length = 0; log_length <= 11; ++log_length) {
      Trial{subject, ctx, log_length}.check_every_option(log_length, 1);
    }
  });
}

TEST_P(Ntt, FieldsOfTwoAdicityOneHavePairs) {
  for (const Subject& subject : all_subjects()) {
    const Trial trial{subject, ctx(), 1};
    trial.check_every_option(1, 3);
    trial.check_every_extension(0, 1, 3);
  }
}

TEST_P(Ntt, WideBatches) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial trial{subject, ctx, 6};
    for (const int log_length : {0, 1, 2, 3, 4, 6}) {
      for (const std::size_t count : {8U, 17U, log_length < 4 ? 513U : 65U})
        trial.check_every_option(log_length, count);
    }
  });
}

TEST_P(Ntt, EveryNumberOfPassesAndSplitTables) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    for (const auto [pass_bits, table_bits] : {std::array{2, 6}, {3, 12}, {4, 7}, {5, 9}, {10, 6}}) {
      const Trial trial{subject, ctx, 12, {.max_pass_bits = pass_bits, .table_bits = table_bits}};
      for (const int log_length : {4, 7, 9}) trial.check_every_option(log_length, 3);
      if (pass_bits % 5 == 0) trial.check_every_option(12, 1);
    }
  });
}

TEST_P(Ntt, LowDegreeExtensionByEveryBlowUp) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial trial{subject, ctx, 14};
    for (const int log_length : {0, 1, 3, 4, 6}) {
      for (const int log_blowup : {0, 1, 2, 3}) trial.check_every_extension(log_length, log_blowup, 3);
    }
    trial.check_every_extension(5, 1, 35);
    trial.check_every_extension(9, 3, 2);
    trial.check_every_extension(subject.small() ? 13 : 11, 1, 1);
    for (const int log_length : {0, 2, 4}) trial.check_every_extension(log_length, 7, 2);
  });
}

TEST_P(Ntt, ExtremeValues) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    constexpr std::size_t length = 1 << 11;
    const Trial trial{subject, ctx, 11};
    for (const std::size_t period : {0UL, 1UL, 2UL, 3UL, length}) {
      trial.check(Operation::ntt, {largest_words(subject, length, period)}, length, 1);
    }
  });
}

TEST_P(Ntt, DomainsWithDifferentRootsWorkSideBySide) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial standard{subject, ctx, 8};
    const Trial other{subject, ctx, 8, {}, 77};
    for (const Trial& trial : {standard, other, standard}) trial.check_every_option(8, 1);
    other.check_every_extension(6, 2, 1);
  });
}

TEST_P(Ntt, TheLargestDomainServesSmallTransforms) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial trial{subject, ctx, std::min(static_cast<int>(subject.prime.two_adicity()), 32)};
    trial.check_every_option(subject.small() ? 13 : 11, 1);
    trial.check_every_extension(5, 2, 1);
  });
}

TEST_P(Ntt, HostPinnedDeviceAndStridedArraysInAnyLayout) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const std::size_t length = subject.small() ? 1 << 13 : 1 << 11;
    const std::size_t element = subject.field.element_bytes();
    const std::size_t bytes = 2 * length * element;
    const Trial trial{subject, ctx, 14};
    const std::vector vectors = {trial.hostile(length, 1), trial.hostile(length, 2)};
    const std::vector values = {trial.expected(Operation::ntt, vectors[0], length, 1),
                                trial.expected(Operation::ntt, vectors[1], length, 1)};
    // What lies between the elements of a strided array must stay as it is.
    const auto spread = [&](const Stored& dense, const AnyBatch& place) {
      Stored all(place.bytes.size(), std::byte{0x11});
      for (std::size_t at = 0; at < bytes; at += element)
        std::copy_n(&dense[at], element, &all[at * place.stride]);
      return all;
    };
    const auto places = [&](const std::function<void(AnyBatch)>& visit) {
      Stored host(3 * bytes);
      PinnedBuffer<std::byte> pinned{ctx, bytes};
      Buffer<std::byte> device{ctx, 3 * bytes};
      visit({view(host).first(bytes), 2});
      visit({view(host).slice(element, 3 * bytes - element), 2, Layout::rows, 3});
      visit({pinned, 2});
      visit({view(device).slice(element, bytes), 2});
      visit({view(device).slice(2 * element, 3 * bytes - 2 * element), 2, Layout::rows, 3});
    };
    const Stored inputs[2] = {arranged(subject, vectors, Layout::rows, false),
                              arranged(subject, vectors, Layout::columns, false)};
    const Stored outputs[2] = {arranged(subject, values, Layout::rows, false),
                               arranged(subject, values, Layout::columns, false)};
    places([&](AnyBatch from) {
      for (const int layout_in : {0, 1}) {
        from.layout = Layout{layout_in};
        copy(ctx, spread(inputs[layout_in], from), from.bytes);
        places([&](AnyBatch to) {
          copy(ctx, spread(inputs[0], to), to.bytes);
          for (const int layout_out : {0, 1}) {
            to.layout = Layout{layout_out};
            trial.run(Operation::ntt, from, to);
            EXPECT_TRUE(download(ctx, to.bytes) == spread(outputs[layout_out], to));
          }
        });
        trial.run(Operation::ntt, from, from);
        EXPECT_TRUE(download(ctx, from.bytes) == spread(outputs[layout_in], from));
      }
    });
  });
}

TEST_P(Ntt, ExtensionFromTheHostIntoAnotherLayout) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Trial trial{subject, ctx, 11};
    const std::vector vectors = {trial.hostile(512, 1), trial.hostile(512, 2), trial.hostile(512, 3)};
    for (const Operation operation : {Operation::lde, Operation::lde_from_evaluations}) {
      std::vector<Stored> values = vectors;
      for (Stored& vector : values) vector = trial.expected(operation, vector, 2048, 7);
      for (const auto [from, to] :
           {std::array{Layout::rows, Layout::columns}, {Layout::columns, Layout::rows}}) {
        Stored input = arranged(subject, vectors, from, false);
        Stored output(4 * input.size());
        trial.run(operation, {input, 3, from}, {output, 3, to}, Order::to_bit_reversed, 7);
        EXPECT_TRUE(output == arranged(subject, values, to, true));
      }
    }
  });
}

TEST_P(Ntt, InPlaceInNaturalOrderNeedsNoSecondArray) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    constexpr std::size_t length = 1 << 15;
    const Context tight = context_with({.memory_budget = length * subject.field.element_bytes() * 7 / 4});
    const Trial trial = Trial{subject, ctx, 15}.on(tight);
    const Stored coefficients = subject.field.encode(subject.field.uniform(length, 3));
    Buffer<std::byte> data = upload(tight, coefficients);
    trial.run(Operation::ntt, {data}, {data}, Order::natural, 5);
    EXPECT_TRUE(download(tight, data) == trial.expected(Operation::ntt, coefficients, length, 5));
    trial.run(Operation::ntt, {data}, {data}, Order::bit_reversed);
    trial.run(Operation::inverse_ntt, {data}, {data}, Order::bit_reversed);
    trial.run(Operation::inverse_ntt, {data}, {data}, Order::natural, 5);
    EXPECT_TRUE(download(tight, data) == coefficients);
  });
}

TEST_P(Ntt, BadDomainsAreRefused) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const auto refused = [&](std::size_t size, const mpz_class& root, const char* words) {
      const Stored stored = subject.prime.encode(std::array{subject.prime.from(root)});
      return refuses([&] { subject.domain(ctx, size, stored, {}); }, words);
    };
    for (const std::size_t size : {0U, 3U, 1000U}) EXPECT_TRUE(refused(size, 1, "not a power of two"));
    const std::size_t two_adicity = subject.prime.two_adicity();
    if (two_adicity < 63) {
      EXPECT_TRUE(refused(std::size_t{2} << two_adicity, 1, "two-adicity"));
    }
    if (two_adicity > 32) {
      EXPECT_TRUE(refused(std::size_t{1} << 33, 1, "limit of 2^32"));
    }
    for (const mpz_class& root :
         std::vector<mpz_class>{standard_root(subject, 4), standard_root(subject, 16), 0, 1, 3}) {
      EXPECT_TRUE(refused(8, root, "does not have order 8"));
    }
    EXPECT_TRUE(refused(1, -1, "does not have order 1"));
  });
}

TEST_P(Ntt, BadArgumentsAreRefusedAndLeaveTheOutputAlone) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    using enum Operation;
    const Trial trial{subject, ctx, 10};
    const Stored original = trial.hostile(4096, 4);
    Buffer<std::byte> buffer = upload(ctx, original);
    const auto part = [&](std::size_t first, std::size_t size, std::size_t count = 1,
                          Layout layout = Layout::rows) {
      const std::size_t element = subject.field.element_bytes();
      return AnyBatch{view(buffer).slice(first * element, size * element), count, layout};
    };
    const auto expect_refusal = [&](Operation operation, const AnyBatch& input, const AnyBatch& output,
                                    const char* words, int coset = 1) {
      EXPECT_TRUE(refuses([&] { trial.run(operation, input, output, Order::natural, coset); }, words));
    };
    for (const Operation operation : {ntt, inverse_ntt, lde, lde_from_evaluations}) {
      for (const std::size_t length : {0U, 3U, 1000U}) {
        expect_refusal(operation, part(0, length), part(0, length), "not a power of two");
      }
      expect_refusal(operation, part(0, 2048), part(0, 2048), "beyond the domain's size");
      expect_refusal(operation, part(0, 8), part(0, 8), "coset", 0);
      expect_refusal(operation, part(0, 8), part(4, 8), "overlap");
      expect_refusal(operation, part(0, 64, 4), part(0, 64, 4, Layout::columns), "overlap");
      expect_refusal(operation, part(0, 64, 4), part(64, 64, 8), "4 vectors");
    }
    expect_refusal(ntt, part(0, 8), part(8, 16), "length 8 and the output 16");
    expect_refusal(lde, part(0, 16), part(16, 8), "length 16 and the output only 8");
    expect_refusal(lde, part(0, 8), part(8, 24), "24, is not a power of two");
    expect_refusal(lde, part(0, 8), part(8, 2048), "beyond the domain's size");
    expect_refusal(lde, part(0, 8), part(0, 16), "overlap");
    EXPECT_TRUE(refuses([&] { subject.convolve(ctx, trial.domain(), part(0, 9), part(0, 1), part(0, 8)); },
                        "do not fit"));
    EXPECT_TRUE(refuses([&] { subject.multiply(ctx, trial.domain(), part(0, 1000), part(0, 26)); }, "1025"));
    if (on_cuda()) {
      const Trial elsewhere = Trial{subject, Context{"cpu"}, 3}.on(ctx);
      EXPECT_TRUE(refuses([&] { elsewhere.run(ntt, part(0, 8), part(0, 8)); }, "domain is on cpu"));
    }
    EXPECT_TRUE(download(ctx, buffer) == original);
  });
}

TEST_P(Ntt, ProductsMatchTheSchoolbook) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const FieldOracle& field = subject.field;
    const Trial trial{subject, ctx, 11};
    for (const auto [m, n] :
         {std::array<std::size_t, 2>{0, 5}, {1, 1}, {1, 8}, {2, 2}, {9, 8}, {9, 9}, {1500, 10}}) {
      const Elements a = field.hostile(m, 5);
      const Elements b = field.hostile(n, 6);
      Stored on_host = field.encode(a, StoredWords::unreduced);
      Buffer<std::byte> resident = upload(ctx, field.encode(b));
      EXPECT_TRUE(subject.multiply(ctx, trial.domain(), {on_host}, {resident}) ==
                  schoolbook(field, a, b, m == 0 ? 0 : m + n - 1))
          << m << " by " << n;
    }
  });
}

TEST_P(Ntt, ConvolutionWrapsAndMayOverwriteAFactor) {
  on_every_field([](const Subject& subject, const Context& ctx) {
    const Elements a = subject.field.uniform(64, 7);
    const Elements b = subject.field.uniform(50, 8);
    Buffer<std::byte> data = upload(ctx, subject.field.encode(a));
    Stored other = subject.field.encode(b);
    subject.convolve(ctx, Trial{subject, ctx, 6}.domain(), {data}, {other}, {data});
    EXPECT_TRUE(download(ctx, data) == schoolbook(subject.field, a, b, 64));
  });
}

TEST_P(Ntt, ManyThreadsWithTheirOwnFieldsSizesAndRoots) {
  const std::vector<Subject> list = subjects();
  std::vector<std::jthread> threads;
  for (unsigned t = 0; t < 16; ++t) {
    threads.emplace_back([&, t] {
      const Trial trial{list[t % list.size()],
                        t % 2 == 0 ? ctx() : ctx().fork(),
                        static_cast<int>(1 + t % 13),
                        {},
                        2 * t + 1};
      const std::size_t length = std::size_t{2} << t % 13;
      trial.check(Operation::ntt, {trial.hostile(length, t)}, length, t + 1);
    });
  }
}

}  // namespace
}  // namespace verglas::test
