// points/CURVE/OP/N and ecntt/CURVE/N, in G1; and points/CURVE/g2/OP/N.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bench/measure.hpp"
#include "testkit/inputs.hpp"
#include "verglas/ecntt.hpp"
#include "verglas/points.hpp"

namespace verglas::bench {

enum class PointOperation { multiply, fixed_base, check, decompress, ecntt };

template <class G>
class PointCase {
  using Fr = typename G::Scalar;
  static constexpr points::Encoding encoding = points::Encoding::arkworks;

 public:
  PointCase(const Context& ctx, PointOperation operation, int log_length, std::size_t vectors)
      : ctx_{ctx},
        operation_{operation},
        vectors_{vectors},
        out_{ctx, vectors << log_length},
        points_{ctx, out_.size()},
        scalars_{upload(ctx, testkit::uniform_elements<Fr>(out_.size(), 2))},
        generator_{ctx, Affine<G>::generator()} {
    points::random(ctx, 1, points_);
    if (operation == PointOperation::ecntt) domain_.emplace(ctx, std::size_t{1} << log_length);
    if (operation == PointOperation::decompress) {
      bytes_ = {ctx, out_.size() * points::compressed_size<G>(encoding)};
      points::compress(ctx, points_, encoding, bytes_);
    }
  }

  void run() {
    switch (operation_) {
      case PointOperation::multiply:
        return points::multiply(ctx_, scalars_, points_, out_);
      case PointOperation::fixed_base:
        return points::multiply(ctx_, scalars_, generator_, out_);
      case PointOperation::check:
        flaw_ = points::first_flaw(ctx_, points_);
        return;
      case PointOperation::decompress:
        return points::decompress(ctx_, bytes_, encoding, out_);
      case PointOperation::ecntt:
        if (domain_) ecntt(ctx_, *domain_, rows(points_, vectors_), rows(out_, vectors_));
    }
  }

  /// Every output is compared with its logarithm times the generator, made by another algorithm.
  bool verify() {
    run();
    if (operation_ == PointOperation::check) return !flaw_ && finds_a_planted_flaw();
    std::vector<Fr> logs = testkit::tabulate(out_.size(), [&](std::size_t i) {
      if (operation_ == PointOperation::fixed_base) return random_element<Fr>(2, i);
      const Fr log = points::random_logarithm<Fr>(1, i);
      return operation_ == PointOperation::multiply ? random_element<Fr>(2, i) * log : log;
    });
    if (domain_) ntt(ctx_, *domain_, rows(logs, vectors_));
    std::vector<Affine<G>> expected(logs.size());
    if (operation_ == PointOperation::fixed_base) {
      points::multiply(ctx_, logs, std::vector(logs.size(), Affine<G>::generator()), expected);
    } else {
      points::multiply(ctx_, logs, generator_, expected);
    }
    return download(ctx_, out_) == expected && !expected.back().is_infinity();
  }

 private:
  bool finds_a_planted_flaw() {
    const std::size_t last = out_.size() - 1;
    const std::vector<Affine<G>> planted{{G::generator_x, G::generator_y.doubled()}};
    copy(ctx_, points_, out_);
    copy(ctx_, planted, view(out_).slice(last, 1));
    return points::first_flaw(ctx_, out_) == points::FlawedPoint{last, points::Flaw::off_curve};
  }

  Context ctx_;
  PointOperation operation_;
  std::size_t vectors_;
  Buffer<Affine<G>> out_;
  Buffer<Affine<G>> points_;
  Buffer<Fr> scalars_;
  points::FixedBase<G> generator_;
  std::optional<Domain<Fr>> domain_;
  Buffer<std::uint8_t> bytes_;
  std::optional<points::FlawedPoint> flaw_;
};

template <class G>
void add_point_cases(Suite& suite) {
  const bool first_group = std::string_view{G::name} == "g1";
  const std::string curve = G::curve;
  const std::string prefix = "points/" + curve + (first_group ? "/" : "/g2/");
  for (const int log_length : {12, 20}) {
    const auto add = [&](const char* name, PointOperation operation) {
      suite.add<PointCase<G>>(prefix + name + std::to_string(log_length), operation, log_length,
                              std::size_t{1});
    };
    add("multiply/", PointOperation::multiply);
    add("fixed-base/", PointOperation::fixed_base);
    add("check/", PointOperation::check);
    add("decompress/", PointOperation::decompress);
  }
  if (!first_group || G::Scalar::two_adicity < 20) return;
  const auto add = [&](const char* suffix, int log_length, std::size_t vectors) {
    suite.add<PointCase<G>>("ecntt/" + curve + suffix, PointOperation::ecntt, log_length, vectors);
  };
  add("/7", 7, 1);
  add("/7/batch64", 7, 64);
  add("/12", 12, 1);
  add("/16", 16, 1);
  add("/20", 20, 1);
}

}  // namespace verglas::bench
