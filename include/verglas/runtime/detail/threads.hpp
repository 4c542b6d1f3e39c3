// The process's one pool of CPU threads.
#pragma once

#include <cstddef>

namespace verglas::detail {

/// The hardware threads that this process may run on.
int hardware_threads();

void run_tasks(int max_threads, std::size_t count, void (*run)(const void* task, std::size_t index),
               const void* task);

/// Calls task(i) for each i below `count` on at most `max_threads` threads, the caller among them, and
/// rethrows the first exception. Indices are handed out in order, one at a time. Tasks must not wait for each
/// other, since all may run on one thread. It may be nested, called from many threads, and called after
/// fork().
template <class Task>
void parallel_for(int max_threads, std::size_t count, const Task& task) {
  const auto run = [](const void* erased, std::size_t index) { (*static_cast<const Task*>(erased))(index); };
  run_tasks(max_threads, count, run, &task);
}

/// Calls task(begin, end) for ranges that cover [0, count): a few for each thread, of `grain` or more.
template <class Task>
void parallel_ranges(int max_threads, std::size_t count, std::size_t grain, const Task& task) {
  const std::size_t even_share = count / (4 * static_cast<std::size_t>(max_threads)) + 1;
  const std::size_t length = even_share > grain ? even_share : grain;
  parallel_for(max_threads, (count + length - 1) / length, [&](std::size_t index) {
    const std::size_t begin = index * length;
    task(begin, count - begin > length ? begin + length : count);
  });
}

}  // namespace verglas::detail
