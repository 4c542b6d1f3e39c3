#include "curve/operations.hpp"

#include "verglas/runtime/buffer.hpp"
#include "verglas/runtime/for_each.hpp"

namespace verglas::test {
namespace {

template <class Point>
VERGLAS_HD Sums<Point> sums(const Point& p, const Point& q, const Affine<typename Point::Group>& affine_q) {
  return {p + q, p + affine_q, p.doubled()};
}

// Three small kernels compile much faster than one large one.
enum class Part { jacobian, xyzz, multiple };

template <class G, Part Which>
struct Answering {
  const Question<G>* questions;
  Answer<G>* answers;

  VERGLAS_HD void operator()(std::size_t i) const {
    const auto& [p, q, affine_q, k] = questions[i];
    if constexpr (Which == Part::jacobian) answers[i].jacobian = sums(p, q, affine_q);
    if constexpr (Which == Part::xyzz) answers[i].xyzz = sums(p.xyzz(), q.xyzz(), affine_q);
    if constexpr (Which == Part::multiple) answers[i].k_times_p = (k * p).affine();
  }
};

template <class G>
std::vector<Answer<G>> answer(const Context& ctx, const std::vector<Question<G>>& questions) {
  const Buffer<Question<G>> input = upload(ctx, questions);
  Buffer<Answer<G>> output{ctx, questions.size()};
  for_each(ctx, questions.size(), Answering<G, Part::jacobian>{input.data(), output.data()});
  for_each(ctx, questions.size(), Answering<G, Part::xyzz>{input.data(), output.data()});
  for_each(ctx, questions.size(), Answering<G, Part::multiple>{input.data(), output.data()});
  return download(ctx, output);
}

template <class... Gs>
AnswerersOf<Gs...> answerers_of(TypeList<Gs...> /*groups*/) {
  return {answer<ToyGroup>, answer<Gs>...};
}

}  // namespace

Groups::Apply<AnswerersOf> answerers() { return answerers_of(Groups{}); }

}  // namespace verglas::test
