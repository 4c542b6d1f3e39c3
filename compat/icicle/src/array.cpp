#include "array.hpp"

#include <map>
#include <mutex>

namespace verglas::icicle {

void check(verglas_status status) {
  if (status == nullptr) return;
  const std::unique_ptr<verglas_failure, decltype(&verglas_status_free)> failure{status, verglas_status_free};
  const std::int32_t code = verglas_status_code(status);
  throw Error{code == VERGLAS_SYSTEM_FAILURE ? ErrorCode::device_failure : static_cast<ErrorCode>(code),
              verglas_status_message(status)};
}

std::size_t count_of(int value, const char* argument) {
  require(value >= 0, argument, " is negative: ", value);
  return static_cast<std::size_t>(value);
}

std::size_t times(std::size_t a, std::size_t b) {
  constexpr std::size_t most = std::size_t{1} << 48;
  require(b == 0 || a <= most / b, a, " times ", b, " is beyond the limit of 2^48");
  return a * b;
}

Handle owned(verglas_handle handle) {
  return {new verglas_handle{handle}, [](const verglas_handle* last) {
            verglas_status_free(verglas_close(*last));
            delete last;
          }};
}

bool Type::modulus_bit(std::size_t index) const {
  return (static_cast<const std::uint8_t*>(modulus)[index / 8] >> index % 8 & 1) != 0;
}

std::size_t Type::modulus_bits() const {
  std::size_t bits = std::size_t{8} * word_bytes;
  while (!modulus_bit(bits - 1)) --bits;
  return bits;
}

const Type& Type::named(const std::string& name) {
  static std::mutex mutex;
  static auto& known = *new std::map<std::string, Type>;
  const std::scoped_lock lock{mutex};
  if (const auto found = known.find(name); found != known.end()) return found->second;

  Type type{};
  type.size = sizeof(verglas_type_info);
  check(verglas_type_named(name.c_str(), &type.as_stored));
  check(verglas_type_describe(type.as_stored, &type));
  type.as_integers = type.as_stored;
  if (type.kind != VERGLAS_KIND_BYTE) check(verglas_type_named((name + "/plain").c_str(), &type.as_integers));
  return known[name] = type;
}

Array Array::standard() const {
  Array result = *this;
  result.type = element->as_integers;
  return result;
}

Array Array::as_bytes() const {
  Array result = *this;
  result.element = &Type::named("u8");
  result.type = result.element->as_stored;
  result.length *= element->bytes;
  return result;
}

Array Array::slice(std::size_t first, std::size_t count) const {
  Array result = batch(1);
  result.data = static_cast<std::byte*>(data) + first * element->bytes;
  result.length = count;
  return result;
}

Array Array::batch(std::size_t count, std::uint32_t order) const {
  Array result = *this;
  result.vectors = count;
  result.layout = order;
  return result;
}

}  // namespace verglas::icicle
