#include "history.hpp"

#include <unistd.h>

#include <chrono>
#include <ctime>

#include "isohull/io.hpp"
#include "paths.hpp"
#include "process.hpp"
#include "system.hpp"

namespace isohull::cli::bench {

std::vector<Results> read_history(const std::string& folder, std::size_t most) {
  std::vector<Results> history;
  for (Words names = matches_of(folder, "[0-9]*T*Z*.json"); !names.empty() && history.size() < most;
       names.pop_back()) {
    try {
      Results results = read_results((path_of(folder) / path_of(names.back())).string());
      for (Row& row : results.rows) row.map = {};  // Only that of the present run is drawn.
      history.push_back(std::move(results));
    } catch (const StatusError& error) {
      say("warning: {}\n", error.what());
    }
  }
  std::reverse(history.begin(), history.end());
  return history;
}

void add_to_history(const std::string& folder, const Results& results) {
  constexpr int per_second = 1000;
  const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  const auto seconds = static_cast<std::time_t>(now / per_second);
  std::array<char, sizeof "99991231T235959"> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%dT%H%M%S", std::gmtime(&seconds));
  // The process's id keeps apart two runs that end together.
  const std::string name = fmt::format("{}.{:03}Z-{}.json", stamp.data(), now % per_second, getpid());
  write_file(path_of(folder) / path_of(name), to_json(results)).throw_if_failed();
}

}  // namespace isohull::cli::bench
