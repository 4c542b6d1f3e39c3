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

constexpr std::pair<const char*, RootPreset> presets[] = {
    {"standard", RootPreset::standard}, {"snarkjs", RootPreset::snarkjs}, {"halo2", RootPreset::halo2}};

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
  return parse_option<F>("--root", text, "; the presets are standard, snarkjs and halo2");
}

template <class F>
void transform_file(const Context& ctx, const NttRequest& request, std::ostream& out) {
  const NttOptions<F> options{.coset = parse_option<F>("--coset", request.coset)};
  const Table table{request.file};
  std::vector<F> values(table.size());
  table.read_rows("number", [&](std::size_t i, Table::Cells cells) { values[i] = parse<F>(cells[0]); });
  if (!std::has_single_bit(values.size())) {
    throw std::runtime_error{table.name() + " has " + std::to_string(values.size()) +
                             " numbers, which is not a power of two"};
  }

  const Domain<F> domain{ctx, values.size(), choose_root<F>(request.root, values.size())};
  if (request.inverse) {
    inverse_ntt(ctx, domain, values, options);
  } else {
    ntt(ctx, domain, values, options);
  }
  for (const F& value : values) out << value << '\n';
}

}  // namespace

std::vector<std::string> field_names() {
  std::vector<std::string> names;
  PrimeFields::for_each([&]<class F>() { names.emplace_back(F::name); });
  return names;
}

void run_ntt(const Context& ctx, const NttRequest& request, std::ostream& out) {
  PrimeFields::for_each([&]<class F>() {
    if (request.field == F::name) transform_file<F>(ctx, request, out);
  });
}

}  // namespace verglas::cli
