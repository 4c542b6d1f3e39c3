// One job's files and its timing, for the C++ runners. README.md gives their arguments and output.
#pragma once

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

namespace rivals {

struct Job {
  Job(const std::string& name, std::filesystem::path from, const std::filesystem::path& to)
      : work(name.substr(0, name.find('-'))),
        log_size(std::stoi(name.substr(work.size() + 1))),
        inputs(std::move(from)),
        output(to / name) {
    if (log_size < 0 || log_size > 31)
      throw std::invalid_argument("the size of " + name + " is out of range");
  }

  std::size_t size() const { return std::size_t{1} << log_size; }

  /// The first size() rows of an input file.
  template <class T>
  std::vector<T> read(const std::string& name, std::size_t columns = 1) const {
    const std::size_t count = size() * columns;
    std::vector<T> values(count);
    std::ifstream file(inputs / name, std::ios::binary);
    if (!file.read(reinterpret_cast<char*>(values.data()), static_cast<std::streamsize>(count * sizeof(T))))
      throw std::runtime_error("cannot read " + std::to_string(count) + " values from " + name);
    return values;
  }

  template <class T>
  void write(const std::vector<T>& result) const {
    std::ofstream file(output, std::ios::binary);
    file.write(reinterpret_cast<const char*>(result.data()),
               static_cast<std::streamsize>(result.size() * sizeof(T)));
    if (!file.flush()) throw std::runtime_error("cannot write " + output.string());
  }

  std::string work;
  int log_size;
  std::filesystem::path inputs;
  std::filesystem::path output;
};

/// Warms `call` up, times it, and prints the milliseconds of each run as a JSON array.
template <class Call>
void measure(Call call) {
  using Clock = std::chrono::steady_clock;
  const auto sample = [&](std::size_t runs, std::chrono::milliseconds duration) {
    std::vector<double> milliseconds;
    for (const auto end = Clock::now() + duration; milliseconds.size() < runs || Clock::now() < end;) {
      const auto start = Clock::now();
      call();
      milliseconds.push_back(std::chrono::duration<double, std::milli>(Clock::now() - start).count());
    }
    return milliseconds;
  };
  sample(1, std::chrono::milliseconds(50));
  char separator = '[';
  for (const double time : sample(5, std::chrono::milliseconds(200)))
    std::cout << std::exchange(separator, ',') << time;
  std::cout << "]\n";
}

}  // namespace rivals
