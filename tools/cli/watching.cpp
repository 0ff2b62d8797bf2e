#include "watching.hpp"

#include <map>
#include <set>
#include <thread>

#include "isohull/read_observer.hpp"
#include "paths.hpp"
#include "running.hpp"

namespace isohull::cli {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::milliseconds time_between_looks{100};

/// A missing file has one too.
struct FileState {
  explicit FileState(const fs::path& path) {
    std::error_code missing;
    time = fs::last_write_time(path, missing);
    size = fs::file_size(path, missing);
  }
  bool operator==(const FileState&) const = default;

  fs::file_time_type time;
  std::uintmax_t size;
};

fs::path whole_name_of(const fs::path& path) {
  std::error_code unknown;
  return fs::absolute(path, unknown).lexically_normal();
}

/// What a run depends on.
struct InputState {
  bool operator==(const InputState&) const = default;

  std::map<fs::path, FileState> files;
  /// What the folders among the inputs hold.
  std::set<fs::path> listed;
};

class Watcher {
 public:
  explicit Watcher(const Watch& watch) : inputs_(paths_of(watch.inputs)) {
    for (const fs::path& output : paths_of(watch.outputs)) outputs_.insert(whole_name_of(output));
  }

  /// Each file is looked at before it is read, so a save during the run is not missed.
  InputState run(const std::function<Status()>& work) const {
    InputState state{{}, list_folders()};
    const ReadObserver observer([&](const fs::path& path) { state.files.try_emplace(path, path); });
    exit_status_of(work);
    return state;
  }

  /// Returns once something has changed, and then stayed as it is for a moment.
  void wait_for_save(const InputState& read) const {
    for (InputState latest = read;;) {
      std::this_thread::sleep_for(time_between_looks);
      InputState now{{}, list_folders()};
      for (const auto& [path, state] : read.files) now.files.try_emplace(path, path);
      if (now == latest && now != read) return;
      latest = std::move(now);
    }
  }

 private:
  std::set<fs::path> list_folders() const {
    std::set<fs::path> listed;
    for (const fs::path& input : inputs_) {
      std::error_code error;
      for (fs::recursive_directory_iterator entry(input, error), end; !error && entry != end;
           entry.increment(error)) {
        if (entry->path().filename().string().starts_with('.')) {
          entry.disable_recursion_pending();
        } else if (!outputs_.contains(whole_name_of(entry->path()))) {
          listed.insert(entry->path());
        }
      }
    }
    return listed;
  }

  std::vector<fs::path> inputs_;
  std::set<fs::path> outputs_;
};

}  // namespace

void keep_running(const Watch& watch, const std::function<Status()>& work) {
  const Watcher watcher(watch);
  while (true) {
    const InputState read = watcher.run(work);
    say("watching for a save; Ctrl+C stops\n");
    watcher.wait_for_save(read);
  }
}

}  // namespace isohull::cli
