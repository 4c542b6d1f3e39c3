// Carry chains for x86-64. Compilers cannot keep two carries in flight, and often spill even one.
#pragma once

#include <cstdint>

#include "verglas/field/uint.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses, readability-non-const-parameter): neither check reads assembly.

// VERGLAS_WORDS_n(f) is f(0, 1) f(1, 2) ... f(n - 1, n).
#define VERGLAS_WORDS_1(f) f(0, 1)
#define VERGLAS_WORDS_2(f) VERGLAS_WORDS_1(f) f(1, 2)
#define VERGLAS_WORDS_3(f) VERGLAS_WORDS_2(f) f(2, 3)
#define VERGLAS_WORDS_4(f) VERGLAS_WORDS_3(f) f(3, 4)
#define VERGLAS_WORDS_5(f) VERGLAS_WORDS_4(f) f(4, 5)
#define VERGLAS_WORDS_6(f) VERGLAS_WORDS_5(f) f(5, 6)
#define VERGLAS_EACH_LENGTH(f) f(1) f(2) f(3) f(4) f(5) f(6)

// clang-format off
#define VERGLAS_T_OPERAND(i, next) , [t##i] "+&r"(t[i])
#define VERGLAS_Y_OPERAND(i, next) , [y##i] "rm"(y[i])
#define VERGLAS_NEW_OPERAND(i, next) , [t##next] "=&r"(t[next])
#define VERGLAS_ADD_STEP(i, next) ".if " #i "; adc %[y" #i "], %[t" #i "]; .else; add %[y0], %[t0]; .endif\n"
#define VERGLAS_SUBTRACT_STEP(i, next) ".if " #i "; sbb %[y" #i "], %[t" #i "]; .else; sub %[y0], %[t0]; .endif\n"
#define VERGLAS_MOVE_STEP(i, next) "cmovnz %[y" #i "], %[t" #i "]\n"
#define VERGLAS_PRODUCT_STEP(i, next) "mulx 8*" #i "(%[y]), %[low], %[t" #next "]; adc %[low], %[t" #i "]\n"
#define VERGLAS_ADD_PRODUCT_STEP(i, next) \
  "mulx 8*" #i "(%[y]), %[low], %[high]; adox %[low], %[t" #i "]; adcx %[high], %[t" #next "]\n"

#define VERGLAS_CHAIN(n, code, output)                                                                   \
  if constexpr (N == (n)) {                                                                              \
    __asm__(code : output VERGLAS_WORDS_##n(VERGLAS_T_OPERAND)                                           \
                 : "i"(0) VERGLAS_WORDS_##n(VERGLAS_Y_OPERAND));                                         \
  }
#define VERGLAS_ADD(n) VERGLAS_CHAIN(n, VERGLAS_WORDS_##n(VERGLAS_ADD_STEP), "=@ccc"(carry))
#define VERGLAS_SUBTRACT(n) VERGLAS_CHAIN(n, VERGLAS_WORDS_##n(VERGLAS_SUBTRACT_STEP) "sbb %0, %0", "=r"(mask))
#define VERGLAS_MOVE(n) VERGLAS_CHAIN(n, "test %0, %0\n" VERGLAS_WORDS_##n(VERGLAS_MOVE_STEP), "+r"(mask))
#define VERGLAS_PRODUCT(n)                                                                               \
  if constexpr (N == (n)) {                                                                              \
    __asm__("xor %k[t0], %k[t0]\n" VERGLAS_WORDS_##n(VERGLAS_PRODUCT_STEP) "adc $0, %[t" #n "]"          \
            : [low] "=&r"(low), [t0] "=&r"(t[0]) VERGLAS_WORDS_##n(VERGLAS_NEW_OPERAND)                  \
            : "d"(x), [y] "r"(y), "m"(*reinterpret_cast<const std::uint64_t(*)[n]>(y)));                 \
  }
#define VERGLAS_ADD_PRODUCT(n)                                                                           \
  if constexpr (N == (n)) {                                                                              \
    __asm__("xor %k[low], %k[low]\n" VERGLAS_WORDS_##n(VERGLAS_ADD_PRODUCT_STEP)                         \
            "mov $0, %k[low]; adox %[low], %[t" #n "]"                                                   \
            : [low] "=&r"(low), [high] "=&r"(high), [t##n] "+&r"(t[n]) VERGLAS_WORDS_##n(VERGLAS_T_OPERAND) \
            : "d"(x), [y] "r"(y), "m"(*reinterpret_cast<const std::uint64_t(*)[n]>(y)));                 \
  }
// clang-format on

namespace verglas::detail::x86 {

/// A longer chain would not fit the registers.
inline constexpr int longest_chain = 6;

/// t += y, on N words.
template <int N>
VERGLAS_INLINE void add(std::uint64_t* t, const std::uint64_t* y) {
  [[maybe_unused]] bool carry = false;
  VERGLAS_EACH_LENGTH(VERGLAS_ADD)
}

/// t -= y, on N words. Returns all ones if it borrowed, else zero.
template <int N>
VERGLAS_INLINE std::uint64_t subtract(std::uint64_t* t, const std::uint64_t* y) {
  std::uint64_t mask = 0;
  VERGLAS_EACH_LENGTH(VERGLAS_SUBTRACT)
  return mask;
}

/// t = y, on N words, unless `mask` is zero. It does not branch.
template <int N>
VERGLAS_INLINE void move_if(std::uint64_t mask, std::uint64_t* t, const std::uint64_t* y) {
  VERGLAS_EACH_LENGTH(VERGLAS_MOVE)
}

/// t = x y, where y has N words and t has N + 1. It needs InstructionSet::adx.
template <int N>
VERGLAS_INLINE void product(std::uint64_t* t, std::uint64_t x, const std::uint64_t* y) {
  std::uint64_t low = 0;
  VERGLAS_EACH_LENGTH(VERGLAS_PRODUCT)
}

/// t += x y, where y has N words, and t has N + 1 and must not overflow. It needs InstructionSet::adx.
template <int N>
VERGLAS_INLINE void add_product(std::uint64_t* t, std::uint64_t x, const std::uint64_t* y) {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  VERGLAS_EACH_LENGTH(VERGLAS_ADD_PRODUCT)
}

/// t = a + b, or with `Subtract` a - b, on any N words that lie in memory. Returns the carry or the borrow.
template <int N, bool Subtract>
VERGLAS_INLINE bool combine_long(std::uint64_t* t, const std::uint64_t* a, const std::uint64_t* b) {
  std::uint64_t word = 0;
  bool carry = false;
  __asm__ volatile(
      "clc; .set .Lverglas_at, 0; .rept %c[n]; mov .Lverglas_at(%[a]), %[word]\n"
      ".if %c[subtract]; sbb .Lverglas_at(%[b]), %[word]; .else; adc .Lverglas_at(%[b]), %[word]; .endif\n"
      "mov %[word], .Lverglas_at(%[t]); .set .Lverglas_at, .Lverglas_at + 8; .endr"
      : [word] "=&r"(word), "=@ccc"(carry)
      : [t] "r"(t), [a] "r"(a), [b] "r"(b), [n] "i"(N), [subtract] "i"(Subtract ? 1 : 0)
      : "memory");
  return carry;
}

/// add_product for any N, on a total that lies in memory.
template <int N>
VERGLAS_INLINE void add_long_product(std::uint64_t* t, std::uint64_t x, const std::uint64_t* y) {
  std::uint64_t low = 0;
  std::uint64_t high = 0;
  std::uint64_t carried = 0;
  __asm__ volatile(
      "xor %k[carried], %k[carried]; .set .Lverglas_at, 0; .rept %c[n]\n"
      "mulx .Lverglas_at(%[y]), %[low], %[high]; adcx %[carried], %[low]; mov %[high], %[carried]\n"
      "adox .Lverglas_at(%[t]), %[low]; mov %[low], .Lverglas_at(%[t])\n"
      ".set .Lverglas_at, .Lverglas_at + 8; .endr\n"
      "mov $0, %k[low]; adcx %[carried], %[low]; adox 8*%c[n](%[t]), %[low]; mov %[low], 8*%c[n](%[t])"
      : [low] "=&r"(low), [high] "=&r"(high), [carried] "=&r"(carried)
      : "d"(x), [t] "r"(t), [y] "r"(y), [n] "i"(N)
      : "memory");
}

// NOLINTEND(bugprone-macro-parentheses, readability-non-const-parameter)

}  // namespace verglas::detail::x86

#undef VERGLAS_WORDS_1
#undef VERGLAS_WORDS_2
#undef VERGLAS_WORDS_3
#undef VERGLAS_WORDS_4
#undef VERGLAS_WORDS_5
#undef VERGLAS_WORDS_6
#undef VERGLAS_EACH_LENGTH
#undef VERGLAS_T_OPERAND
#undef VERGLAS_Y_OPERAND
#undef VERGLAS_NEW_OPERAND
#undef VERGLAS_ADD_STEP
#undef VERGLAS_SUBTRACT_STEP
#undef VERGLAS_MOVE_STEP
#undef VERGLAS_PRODUCT_STEP
#undef VERGLAS_ADD_PRODUCT_STEP
#undef VERGLAS_CHAIN
#undef VERGLAS_ADD
#undef VERGLAS_SUBTRACT
#undef VERGLAS_MOVE
#undef VERGLAS_PRODUCT
#undef VERGLAS_ADD_PRODUCT
