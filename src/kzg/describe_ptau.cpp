#include "files/mapped_file.hpp"
#include "kzg/ptau_file.hpp"
#include "verglas/kzg/ptau.hpp"

namespace verglas::kzg {

PtauInfo describe_ptau(const std::filesystem::path& file) {
  const detail::MappedFile mapped{file};
  const detail::PtauFile ptau{mapped.bytes(), file.string()};
  return {.curve = ptau.curve.name, .powers = ptau.power_count(), .prepared = !ptau.g1_bases.empty()};
}

}  // namespace verglas::kzg
