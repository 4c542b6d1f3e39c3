// verglas msm

#include "verglas/msm.hpp"

#include <iostream>
#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/table.hpp"
#include "verglas/build.hpp"
#include "verglas/curve/group.hpp"
#include "verglas/field/text.hpp"

namespace verglas::cli {
namespace {

template <class G>
Affine<G> parse_point(Table::Cells cells) {
  using Field = typename G::Field;
  Affine<G> point{};
  auto cell = cells.begin();
  for (Field* coordinate : {&point.x, &point.y}) {
    for (int i = 0; i < degree_of<Field>; ++i) coefficient(*coordinate, i) = parse<PrimeOf<Field>>(*cell++);
  }
  return point;
}

template <class G>
Affine<G> sum_file(const Context& ctx, const std::string& file) {
  const Table table{file};
  if (table.size() == 0) std::cerr << "verglas: warning: " << table.name() << " has no terms\n";
  std::vector<typename G::Scalar> scalars(table.size());
  std::vector<Affine<G>> points(table.size());
  table.read_rows(
      ExtensionField<typename G::Field> ? "scalar x0 x1 y0 y1" : "scalar x y",
      [&](std::size_t i, Table::Cells cells) {
        scalars[i] = parse_reduced<typename G::Scalar>(cells[0]);
        points[i] = parse_point<G>(cells.subspan(1));
        if (is_in_subgroup(points[i])) return;
        throw std::runtime_error{is_on_curve(points[i])
                                     ? "the point is on the curve, but not in the prime-order subgroup"
                                     : "the point is not on the curve"};
      });
  return msm(ctx, scalars, points);
}

}  // namespace

std::vector<std::string> curve_names() {
  std::vector<std::string> names;
  Groups::for_each([&]<class G>() {
    if (names.empty() || names.back() != G::curve) names.emplace_back(G::curve);
  });
  return names;
}

void run_msm(const Context& ctx, const MsmRequest& request, std::ostream& out) {
  bool found = false;
  Groups::for_each([&]<class G>() {
    if (request.curve != G::curve || request.group != G::name) return;
    found = true;
    out << sum_file<G>(ctx, request.file) << '\n';
  });
  if (!found) throw std::runtime_error{"--group: " + request.curve + " has no " + request.group};
}

}  // namespace verglas::cli
