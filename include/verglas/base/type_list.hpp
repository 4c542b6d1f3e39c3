// Lists of fields and groups, to write code once for all of them.
#pragma once

namespace verglas {

template <class... Types>
struct TypeList {
  /// Calls a generic lambda, []<class T>() {...}, for each type in order.
  template <class Visitor>
  static constexpr void for_each(Visitor&& visitor) {
    (visitor.template operator()<Types>(), ...);
  }

  template <template <class...> class Template>
  using Apply = Template<Types...>;
};

}  // namespace verglas
