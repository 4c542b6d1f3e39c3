// verglas ntt

#include "verglas/ntt.hpp"

#include <strings.h>

#include <bit>
#include <stdexcept>
#include <utility>

#include "cli/commands.hpp"
#include "cli/table.hpp"
#include "verglas/build.hpp"
#include "verglas/field/text.hpp"

namespace verglas::cli {
namespace {

constexpr std::pair<const char*, RootPreset> presets[] = {{"standard", RootPreset::standard},
                                                          {"snarkjs", RootPreset::snarkjs},
                                                          {"halo2", RootPreset::halo2},
                                                          {"plonky2", RootPreset::plonky2}};

template <class F>
F parse_option(const std::string& option, const std::string& text, const char* hint = "") {
  try {
    return parse<F>(text);
  } catch (const Error& error) {
    throw std::runtime_error{option + ": " + error.what() + hint};
  }
}

template <class F>
F choose_root(const std::string& text, std::size_t size) {
  for (const auto& [name, preset] : presets) {
    if (strcasecmp(text.c_str(), name) == 0) return root_of_unity<F>(size, preset);
  }
  return parse_option<F>("--root", text, "; the presets are standard, snarkjs, halo2 and plonky2");
}

/// "number", or for an extension "c0 c1 ...".
std::string column_names(std::size_t degree) {
  if (degree == 1) return "number";
  std::string names = "c0";
  for (std::size_t i = 1; i < degree; ++i) names += " c" + std::to_string(i);
  return names;
}

/// The twiddles lie in the prime field F, so an extension's coefficients are `degree` columns over F.
template <class F>
void transform_file(const Context& ctx, const NttRequest& request, std::size_t degree, std::ostream& out) {
  const NttOptions<F> options{.coset = parse_option<F>("--coset", request.coset)};
  const Table table{request.file};
  const std::size_t length = table.size();
  std::vector<F> values(length * degree);
  table.read_rows(column_names(degree), [&](std::size_t row, Table::Cells cells) {
    for (std::size_t i = 0; i < degree; ++i) values[row * degree + i] = parse<F>(cells[i]);
  });
  if (!std::has_single_bit(length)) {
    throw std::runtime_error{table.name() + " has " + std::to_string(length) +
                             (degree == 1 ? " numbers" : " elements") + ", which is not a power of two"};
  }

  const Domain<F> domain{ctx, length, choose_root<F>(request.root, length)};
  if (request.inverse) {
    inverse_ntt(ctx, domain, columns(values, degree), options);
  } else {
    ntt(ctx, domain, columns(values, degree), options);
  }
  for (std::size_t i = 0; i < values.size(); ++i) out << values[i] << ((i + 1) % degree == 0 ? '\n' : ' ');
}

}  // namespace

std::vector<std::string> field_names() {
  std::vector<std::string> names;
  Fields::for_each([&]<class F>() { names.emplace_back(F::name); });
  return names;
}

void run_ntt(const Context& ctx, const NttRequest& request, std::ostream& out) {
  Fields::for_each([&]<class F>() {
    if (request.field == F::name) transform_file<PrimeOf<F>>(ctx, request, degree_of<F>, out);
  });
}

}  // namespace verglas::cli
