// verglas msm

#include "verglas/msm.hpp"

#include <iostream>
#include <stdexcept>

#include "cli/commands.hpp"
#include "cli/table.hpp"
#include "verglas/build.hpp"
#include "verglas/field/text.hpp"
#include "verglas/points.hpp"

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
  std::vector<Affine<G>> terms(table.size());
  const char* columns = ExtensionField<typename G::Field> ? "scalar x0 x1 y0 y1" : "scalar x y";
  const auto unreadable = table.try_rows(columns, [&](std::size_t i, Table::Cells cells) {
    scalars[i] = parse_reduced<typename G::Scalar>(cells[0]);
    terms[i] = parse_point<G>(cells.subspan(1));
  });
  if (unreadable) terms.resize(unreadable->index);
  if (const auto flawed = points::first_flaw(ctx, terms)) {
    table.refuse({flawed->index, std::string{"the point "} + points::describe(flawed->flaw)});
  }
  if (unreadable) table.refuse(*unreadable);
  return msm(ctx, scalars, terms);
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
