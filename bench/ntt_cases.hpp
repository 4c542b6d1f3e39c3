// ntt/FIELD/N and polymul/FIELD/N, and their variants.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/polynomials.hpp"
#include "verglas/ntt.hpp"
#include "verglas/runtime/graph.hpp"

namespace verglas::bench {

enum class NttVariant { plain, host, natural, batch256 };

template <class F>
class NttCase {
 public:
  NttCase(const Context& ctx, int log_length, NttVariant variant)
      : ctx_{ctx},
        domain_{ctx, std::size_t{1} << log_length},
        count_{variant == NttVariant::batch256 ? 256U : 1U},
        order_{variant == NttVariant::natural ? Order::natural : Order::to_bit_reversed},
        coefficients_{testkit::uniform_elements<F>(count_ * domain_.size(), 1)} {
    if (variant == NttVariant::host) {
      data_ = host_ = coefficients_;
    } else {
      data_ = device_ = upload(ctx, coefficients_);
    }
  }

  void run() { ntt(ctx_, domain_, rows(data_, count_), {.order = order_}); }

  /// Evaluates a few outputs directly.
  bool verify() {
    run();
    const std::size_t length = domain_.size();
    SeededRandom random{2};
    for (const std::size_t vector : {std::size_t{0}, count_ / 2, count_ - 1}) {
      const std::size_t k = random() % length;
      const std::size_t at = order_ == Order::natural ? k : testkit::bit_reversed(k, length);
      const F expected = testkit::evaluate(std::span{coefficients_}.subspan(vector * length, length),
                                           power(domain_.root(), k));
      if (download(ctx_, data_.slice(vector * length + at, 1))[0] != expected) return false;
    }
    return true;
  }

 private:
  Context ctx_;
  Domain<F> domain_;
  std::size_t count_;
  Order order_;
  std::vector<F> coefficients_;
  std::vector<F> host_;
  Buffer<F> device_;
  View<F> data_;
};

/// A thousand transforms, each of the one before, as one graph or call by call.
template <class F>
class SequenceCase {
 public:
  SequenceCase(const Context& ctx, int log_length, bool recorded)
      : ctx_{ctx},
        domain_{ctx, std::size_t{1} << log_length},
        start_{testkit::uniform_elements<F>(domain_.size(), 1)},
        data_{upload(ctx, start_)} {
    if (recorded) graph_.emplace(ctx, [this](const Context& on) { transform(on, domain_, data_); });
  }

  void run() { graph_ ? graph_->replay() : transform(ctx_, domain_, data_); }

  bool verify() {
    run();
    const Context cpu{"cpu"};
    transform(cpu, Domain<F>{cpu, domain_.size()}, start_);
    return download(ctx_, data_) == start_;
  }

 private:
  static void transform(const Context& ctx, const Domain<F>& domain, View<F> data) {
    for (int i = 0; i < 1000; ++i) ntt(ctx, domain, data, {.order = Order::to_bit_reversed});
  }

  Context ctx_;
  Domain<F> domain_;
  std::vector<F> start_;
  Buffer<F> data_;
  std::optional<Graph> graph_;
};

/// Both factors are passed at full length, with their upper halves zero.
template <class F>
class ProductCase {
 public:
  ProductCase(const Context& ctx, int log_length, bool from_host)
      : ctx_{ctx}, domain_{ctx, std::size_t{1} << log_length}, product_{ctx, domain_.size()} {
    for (std::size_t i = 0; i < 2; ++i) {
      host_[i] = testkit::uniform_elements<F>(domain_.size() / 2, i);
      host_[i].resize(domain_.size());
      factors_[i] = from_host ? view(host_[i]) : view(device_[i] = upload(ctx, host_[i]));
    }
  }

  void run() { convolve(ctx_, domain_, factors_[0], factors_[1], product_); }

  bool verify() {
    run();
    const F x = random_element<F>(3);
    return testkit::evaluate(download(ctx_, product_), x) ==
           testkit::evaluate(host_[0], x) * testkit::evaluate(host_[1], x);
  }

 private:
  Context ctx_;
  Domain<F> domain_;
  Buffer<F> product_;
  std::vector<F> host_[2];
  Buffer<F> device_[2];
  View<F> factors_[2];
};

template <class F>
void add_ntt_cases(Suite& suite) {
  if (F::two_adicity < 24) return;
  const auto name = [](const char* kind, int log_length, const char* suffix = "") {
    return std::string{kind} + '/' + F::name + '/' + std::to_string(log_length) + suffix;
  };
  for (int log_length = 8; log_length <= std::min(26, int{F::two_adicity}); log_length += 2) {
    suite.add<NttCase<F>>(name("ntt", log_length), log_length, NttVariant::plain);
  }
  for (const int log_length : {8, 12, 16, 20, 24}) {
    suite.add<NttCase<F>>(name("ntt", log_length, "/host"), log_length, NttVariant::host);
  }
  if (F::two_adicity >= 26) suite.add_within<NttCase<F>>(1, name("ntt", 26, "/host"), 26, NttVariant::host);
  suite.add<NttCase<F>>(name("ntt", 24, "/natural"), 24, NttVariant::natural);
  suite.add<NttCase<F>>(name("ntt", 16, "/batch256"), 16, NttVariant::batch256);
  suite.add<SequenceCase<F>>(name("graph/ntt", 10), 10, true);
  suite.add<SequenceCase<F>>(name("graph/ntt", 10, "/calls"), 10, false);
  suite.add<ProductCase<F>>(name("polymul", 23), 23, false);
  suite.add<ProductCase<F>>(name("polymul", 23, "/host"), 23, true);
}

}  // namespace verglas::bench
