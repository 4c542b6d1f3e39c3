// What each of Ethereum's functions does first.
#pragma once

#include <initializer_list>

#include "ethereum/tables.hpp"
#include "files/naming.hpp"
#include "verglas/runtime/detail/call.hpp"

namespace verglas::detail {

/// Returns work(tables), whose refusals start with `name`. It vouches for the outputs beforehand, so that one
/// is never written before another is refused.
template <class Work>
auto with_tables(const Context& ctx, const char* name, const ethereum::Setup& setup,
                 std::initializer_list<ethereum::Output> outputs, const Work& work) {
  const Call call{ctx, name};
  call.require_device(setup.device(), "the setup");
  for (const ethereum::Output& output : outputs) call.use(output, "an output");
  require(outputs.size() < 2 || !overlap(outputs.begin()[0], outputs.begin()[1]), name,
          ": the outputs overlap");
  return naming(name, [&] { return work(EthereumTables::of(setup)); });
}

}  // namespace verglas::detail
