#include "verglas/runtime/detail/threads.hpp"

#include <pthread.h>
#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <system_error>
#include <thread>
#include <vector>

namespace verglas::detail {
namespace {

/// Waking a sleeping thread takes about as long as this, and the next parallel loop usually comes sooner.
constexpr std::chrono::microseconds spin_time{200};

/// Whether `ready` came true within spin_time.
template <class Ready>
bool spin_until(const Ready& ready) {
  const auto deadline = std::chrono::steady_clock::now() + spin_time;
  while (!ready()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::yield();
  }
  return true;
}

/// One parallel loop. It lives on its caller's stack.
struct Job {
  void (*run)(const void*, std::size_t);
  const void* task;
  std::size_t count;
  int vacancies;  ///< How many more workers may join. Guarded by the pool's mutex.
  std::atomic<std::size_t> next = 0;
  std::atomic<int> workers = 0;
  std::atomic_flag failed = {};
  std::exception_ptr failure = nullptr;

  void work() noexcept {
    try {
      for (std::size_t index = next++; index < count; index = next++) run(task, index);
    } catch (...) {
      next = count;
      if (!failed.test_and_set()) failure = std::current_exception();
    }
  }
};

/// Never destroyed: its threads sleep until the process ends, and a forked child, which has none of them,
/// simply starts another.
class Pool {
 public:
  static Pool& instance() {
    static std::atomic<Pool*> current = nullptr;
    [[maybe_unused]] static const int registered =
        pthread_atfork(nullptr, nullptr, [] { current = nullptr; });
    Pool* pool = current;
    if (pool != nullptr) return *pool;
    auto fresh = std::make_unique<Pool>();
    return current.compare_exchange_strong(pool, fresh.get()) ? *fresh.release() : *pool;
  }

  void run(Job& job) {
    post(job);
    job.work();
    {
      const auto lock = acquire();
      close(job);
    }
    const auto alone = [&] { return job.workers == 0; };
    if (!spin_until(alone)) {
      auto lock = acquire();
      worker_left_.wait(lock, alone);
    }
  }

 private:
  /// The lock is held for nanoseconds, so waiting for it beats sleeping on it.
  std::unique_lock<std::mutex> acquire() {
    std::unique_lock lock{mutex_, std::defer_lock};
    if (!spin_until([&] { return lock.try_lock(); })) lock.lock();
    return lock;
  }

  void post(Job& job) {
    {
      const auto lock = acquire();
      try {
        for (; threads_ < job.vacancies; ++threads_) std::thread{[this] { serve(); }}.detach();
      } catch (const std::system_error&) {
        job.vacancies = std::max(threads_, 1);  // The system allows no more threads; fewer will do.
      }
      open_jobs_.push_back(&job);
      has_work_ = true;
    }
    job_posted_.notify_all();
  }

  [[noreturn]] void serve() {
    for (;;) {
      Job& job = join_job();
      job.work();
      {
        const auto lock = acquire();
        close(job);
        --job.workers;  // From here on the job may be gone.
      }
      worker_left_.notify_all();
    }
  }

  Job& join_job() {
    for (;;) {
      const bool seen = spin_until([&] { return has_work_.load(); });
      auto lock = acquire();
      if (!seen) job_posted_.wait(lock, [&] { return !open_jobs_.empty(); });
      if (open_jobs_.empty()) continue;

      Job& job = *open_jobs_.front();
      ++job.workers;
      if (--job.vacancies == 0) close(job);
      return job;
    }
  }

  void close(const Job& job) {
    std::erase(open_jobs_, &job);
    has_work_ = !open_jobs_.empty();
  }

  std::mutex mutex_;
  std::condition_variable job_posted_;
  std::condition_variable worker_left_;
  std::vector<Job*> open_jobs_;
  std::atomic<bool> has_work_ = false;
  int threads_ = 0;
};

}  // namespace

int hardware_threads() {
#ifdef __linux__
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) return CPU_COUNT(&allowed);
#endif
  return std::max(1, static_cast<int>(std::thread::hardware_concurrency()));
}

void run_tasks(int max_threads, std::size_t count, void (*run)(const void*, std::size_t), const void* task) {
  const auto threads = static_cast<int>(std::min(count, static_cast<std::size_t>(max_threads)));
  Job job{.run = run, .task = task, .count = count, .vacancies = threads - 1};
  if (threads > 1) {
    Pool::instance().run(job);
  } else {
    job.work();
  }
  if (job.failure) std::rethrow_exception(job.failure);
}

}  // namespace verglas::detail
