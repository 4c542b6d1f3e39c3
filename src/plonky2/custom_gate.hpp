// A gate that the caller evaluates, on the host's threads.
#pragma once

#include <cstddef>

#include "plonky2/layout.hpp"
#include "plonky2/terms.hpp"

namespace verglas::detail {

/// add_terms for a custom gate. On a card, the columns that the gate reads come down in pieces. It waits for
/// the device.
void add_custom_terms(const Context& ctx, const terms::Job& job, const plonky2::Gate& gate);

}  // namespace verglas::detail
