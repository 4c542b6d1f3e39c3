// proof.json, public.json and verification_key.json. Numbers are decimal strings, and points are projective.
#pragma once

#include <algorithm>
#include <cctype>
#include <cstddef>
#include <nlohmann/json.hpp>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include "cli/table.hpp"
#include "verglas/field/text.hpp"
#include "verglas/groth16.hpp"

namespace verglas::cli {

using Json = nlohmann::ordered_json;

/// What snarkjs calls a curve, from any spelling of that or of our name for it.
inline std::string snarkjs_name(std::string name) {
  std::erase_if(name, [](unsigned char c) { return std::isalnum(c) == 0; });
  std::ranges::transform(name, name.begin(), [](unsigned char c) { return std::tolower(c); });
  return name == "bn254" || name == "altbn128" ? "bn128" : name;
}

/// A value in a file, which knows the way there for its messages.
class JsonPlace {
 public:
  JsonPlace(const Json& value, std::string path) : value_{&value}, path_{std::move(path)} {}

  static Json read(const std::string& file) {
    try {
      return Json::parse(read_file(file, std::size_t{1} << 30));
    } catch (const Json::exception& error) {
      throw std::runtime_error{file + " is not JSON in UTF-8: " + error.what()};
    }
  }

  bool has(const char* key) const { return value_->contains(key); }

  JsonPlace operator[](const char* key) const {
    if (!has(key)) refuse(std::string{"it has no "} + key);
    return {value_->at(key), path_ + ", " + key};
  }

  std::vector<JsonPlace> items(std::size_t least = 0, std::size_t most = SIZE_MAX) const {
    if (!value_->is_array()) refuse("it is not a list");
    if (value_->size() < least || value_->size() > most)
      refuse("it has " + std::to_string(value_->size()) + " items");
    std::vector<JsonPlace> all;
    for (const Json& item : *value_) all.emplace_back(item, path_ + '[' + std::to_string(all.size()) + ']');
    return all;
  }

  std::string text() const {
    if (value_->is_number_unsigned()) return value_->dump();
    if (!value_->is_string()) refuse("it must be a string or a whole number");
    return value_->get<std::string>();
  }

  template <class F>
  F element() const {
    if constexpr (ExtensionField<F>) {
      const std::vector<JsonPlace> parts = items(2, 2);
      return {parts[0].element<typename F::Base>(), parts[1].element<typename F::Base>()};
    } else {
      try {
        return parse<F>(text());
      } catch (const Error& error) {
        refuse(error.what());
      }
    }
  }

  /// x and y, with a z of 1 or none; or infinity, as 0, 1 and 0.
  template <class G>
  Affine<G> point() const {
    using F = typename G::Field;
    const std::vector<JsonPlace> parts = items(2, 3);
    const Affine<G> found{parts[0].element<F>(), parts[1].element<F>()};
    const F z = parts.size() == 3 ? parts[2].element<F>() : F::one();
    if (z.is_zero() && found.x.is_zero() && found.y == F::one()) return {};
    if (z != F::one()) refuse("its z is not 1");
    if (found.is_infinity()) refuse("it is not on the curve");
    return found;
  }

  [[noreturn]] void refuse(const std::string& cause) const { throw std::runtime_error{path_ + ": " + cause}; }

 private:
  const Json* value_;
  std::string path_;
};

/// rapidsnark leaves the curve out.
template <class C>
void require_groth16_on(const JsonPlace& file) {
  if (file.has("protocol") && file["protocol"].text() != "groth16")
    file["protocol"].refuse("it is not groth16");
  if (file.has("curve") && snarkjs_name(file["curve"].text()) != snarkjs_name(C::name)) {
    file["curve"].refuse("it is not the key's, which is " + snarkjs_name(C::name));
  }
}

template <class C>
groth16::VerificationKey<C> key_from(const JsonPlace& file) {
  using G1 = typename C::G1;
  using G2 = typename C::G2;
  require_groth16_on<C>(file);
  groth16::VerificationKey<C> key{file["vk_alpha_1"].point<G1>(),
                                  file["vk_beta_2"].point<G2>(),
                                  file["vk_gamma_2"].point<G2>(),
                                  file["vk_delta_2"].point<G2>(),
                                  {}};
  for (const JsonPlace& item : file["IC"].items(1)) key.ic.push_back(item.point<G1>());
  if (file.has("nPublic") && file["nPublic"].text() != std::to_string(key.ic.size() - 1)) {
    file["nPublic"].refuse("it is not one less than the points IC");
  }
  return key;
}

template <class C>
groth16::Proof<C> proof_from(const JsonPlace& file) {
  require_groth16_on<C>(file);
  return {file["pi_a"].point<typename C::G1>(), file["pi_b"].point<typename C::G2>(),
          file["pi_c"].point<typename C::G1>()};
}

template <class F>
Json json_of(const F& element) {
  if constexpr (ExtensionField<F>) {
    return Json::array({json_of(element.c0), json_of(element.c1)});
  } else {
    return to_decimal(element);
  }
}

template <class G>
Json json_of(const Affine<G>& point) {
  using F = typename G::Field;
  const bool finite = !point.is_infinity();
  return Json::array(
      {json_of(point.x), json_of(finite ? point.y : F::one()), json_of(finite ? F::one() : F{})});
}

template <class C>
Json json_of(const groth16::Proof<C>& proof) {
  return {{"pi_a", json_of(proof.a)},
          {"pi_b", json_of(proof.b)},
          {"pi_c", json_of(proof.c)},
          {"protocol", "groth16"},
          {"curve", snarkjs_name(C::name)}};
}

template <class F>
Json json_of(const std::vector<F>& elements) {
  Json list = Json::array();
  for (const F& element : elements) list.push_back(json_of(element));
  return list;
}

}  // namespace verglas::cli
