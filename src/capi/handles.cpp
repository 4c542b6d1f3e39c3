#include "capi/handles.hpp"

#include <pthread.h>

#include <mutex>
#include <unordered_map>

namespace verglas::capi {
namespace {

const char* name_of(Kind kind) {
  constexpr const char* names[] = {"context",         "buffer",           "sparse matrix",  "domain",
                                   "set of bases",    "fixed base",       "polynomial",     "permutation",
                                   "hasher",          "set of sponges",   "tree",           "verifier",
                                   "set of openings", "KZG setup",        "KZG verifier",   "trusted setup",
                                   "Groth16 prover",  "Groth16 verifier", "Plonky2 prover", "graph"};
  return names[static_cast<int>(kind)];
}

struct Registry {
  std::mutex mutex;
  std::unordered_map<verglas_handle, Object> objects;
  verglas_handle last = 0;
};

/// It is never destroyed, since a binding's finalisers may run while the process exits.
Registry& registry() {
  static Registry& only = *[] {
    // A child process must not inherit the lock from a thread that it does not have.
    const auto unlock = [] { registry().mutex.unlock(); };
    auto* made = new Registry;
    pthread_atfork([] { registry().mutex.lock(); }, unlock, unlock);
    return made;
  }();
  return only;
}

auto find_open(verglas_handle handle, const char* argument) {
  const auto found = registry().objects.find(handle);
  require(found != registry().objects.end(), "the ", argument,
          handle == 0                 ? " is null"
          : handle <= registry().last ? " has been closed"
                                      : " was never opened");
  return found;
}

}  // namespace

verglas_handle open_handle(Object object) {
  const std::scoped_lock lock{registry().mutex};
  registry().objects.emplace(++registry().last, std::move(object));
  return registry().last;
}

Object object_of(verglas_handle handle, const char* argument) {
  const std::scoped_lock lock{registry().mutex};
  return find_open(handle, argument)->second;
}

Object object_of(verglas_handle handle, Kind kind) {
  Object object = object_of(handle, name_of(kind));
  require(object.kind == kind, "a ", name_of(object.kind), " was given for the ", name_of(kind));
  return object;
}

Context context_of(verglas_context handle) { return object_of(handle, Kind::context).as<Context>(); }

}  // namespace verglas::capi

using namespace verglas::capi;

verglas_status verglas_close(verglas_handle handle) {
  return guarded([&] {
    if (handle == 0) return;
    Object closed{};  // Destroying it may wait for a device, so it outlives the lock.
    const std::scoped_lock lock{registry().mutex};
    closed = std::move(registry().objects.extract(find_open(handle, "handle")).mapped());
  });
}
