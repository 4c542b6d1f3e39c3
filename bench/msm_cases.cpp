#include "bench/msm_cases.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "testkit/known_points.hpp"
#include "verglas/build.hpp"
#include "verglas/msm.hpp"

namespace verglas::bench {
namespace {

enum class MsmVariant { plain, host, precomputed, witness, equal, batch256 };

template <class G>
class MsmCase {
  using Fr = typename G::Scalar;

 public:
  MsmCase(const Context& ctx, int log_length, MsmVariant variant)
      : ctx_{ctx}, length_{std::size_t{1} << log_length}, sums_(variant == MsmVariant::batch256 ? 256 : 1) {
    scalars_ = variant == MsmVariant::witness ? testkit::witness_elements<Fr>(length_, 2)
               : variant == MsmVariant::equal ? std::vector<Fr>(length_, random_element<Fr>(2))
                                              : testkit::uniform_elements<Fr>(length_ * sums_.size(), 2);
    if (variant == MsmVariant::host) {
      host_points_ = known().on_host(length_);
      return;
    }
    device_scalars_ = upload(ctx, scalars_);
    device_points_ = known().on_device(ctx, length_);
    if (variant == MsmVariant::precomputed) {
      bases_.emplace(ctx, device_points_, BasesOptions{.max_bytes = 13 * length_ * sizeof(Affine<G>)});
    }
  }

  void run() {
    if (!host_points_.empty()) return msm(ctx_, scalars_, host_points_, sums_);
    if (bases_) return msm(ctx_, device_scalars_, *bases_, sums_);
    msm(ctx_, rows(device_scalars_, sums_.size()), device_points_, sums_);
  }

  bool verify() {
    run();
    return sums_ == testkit::tabulate(sums_.size(), [&](std::size_t v) {
             return known().sum(std::span{scalars_}.subspan(v * length_, length_));
           });
  }

 private:
  static const testkit::KnownPoints<G>& known() {
    static const testkit::KnownPoints<G> points{1 << 16, 1};
    return points;
  }

  Context ctx_;
  std::size_t length_;
  std::vector<Affine<G>> sums_;
  std::vector<Fr> scalars_;
  std::vector<Affine<G>> host_points_;
  Buffer<Fr> device_scalars_;
  Buffer<Affine<G>> device_points_;
  std::optional<Bases<G>> bases_;
};

template <class G>
void add_cases(Suite& suite) {
  const auto add = [&](int log_length, MsmVariant variant = MsmVariant::plain, const char* suffix = "") {
    suite.add<MsmCase<G>>(
        std::string{"msm/"} + G::curve + '/' + G::name + '/' + std::to_string(log_length) + suffix,
        log_length, variant);
  };
  const bool first_group = std::string_view{G::name} == "g1";
  for (int log_length = 8; log_length <= (first_group ? 26 : 22); log_length += 2) add(log_length);
  if (!first_group) return;
  for (const int log_length : {8, 12, 16, 20, 24}) add(log_length, MsmVariant::host, "/host");
  suite.add_within<MsmCase<G>>(2, std::string{"msm/"} + G::curve + "/g1/26/host", 26, MsmVariant::host);
  add(22, MsmVariant::precomputed, "/precomputed");
  add(22, MsmVariant::witness, "/witness");
  add(20, MsmVariant::equal, "/equal");
  add(12, MsmVariant::batch256, "/batch256");
}

}  // namespace

void add_msm_cases(Suite& suite) {
  Groups::for_each([&]<class G>() { add_cases<G>(suite); });
}

}  // namespace verglas::bench
