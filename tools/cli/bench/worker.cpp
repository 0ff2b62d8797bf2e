#include "worker.hpp"

#include <benchmark/benchmark.h>

#include <cmath>
#include <cstdlib>
#include <ctime>
#include <sstream>

#include "paths.hpp"
#include "running.hpp"
#include "system.hpp"
#include "threaded_engine.hpp"
#include "workloads.hpp"

/// Callgrind counts what runs inside the function of this name.
extern "C" [[gnu::noinline]] void isohull_counted_work(isohull::cli::bench::Workload& workload,
                                                       isohull::Engine& engine) {
  workload.run(engine);
}

namespace isohull::cli::bench {
namespace {

/// A word goes as the numbers of its bytes, because the name of a file need not be UTF-8.
std::string task_json(const Case& task, int threads) {
  Words words = task.words;
  words.push_back(fmt::format("--threads={}", threads));
  for (std::string& word : words) {
    Words bytes;
    for (const char byte : word) bytes.push_back(std::to_string(static_cast<unsigned char>(byte)));
    word = json_list(bytes);
  }
  return fmt::format(R"({{"words":{},"debris":{}}})", json_list(words), task.makes_debris);
}

struct Task {
  explicit Task(const Json& json) : makes_debris(member(json, "debris", Kind::flag).text == "true") {
    Words words;
    for (const Json& bytes : member(json, "words", Kind::list).items) {
      std::string& word = words.emplace_back();
      for (const Json& byte : bytes.items) word += static_cast<char>(static_cast<int>(byte.number));
    }
    command = command_of(words);
  }

  bool makes_debris;
  Command command;
};

/// The least time that the C library takes to sort some numbers.
double time_yardstick() {
  constexpr int tries = 5;
  constexpr std::size_t count = 4096;
  constexpr std::uint32_t scrambler = 2654435761U;
  std::vector<std::uint32_t> numbers(count);
  double least = HUGE_VAL;
  for (int attempt = 0; attempt < tries; ++attempt) {
    std::uint32_t state = 1;
    for (std::uint32_t& number : numbers) number = state *= scrambler;
    const Stopwatch stopwatch;
    std::qsort(numbers.data(), count, sizeof state, [](const void* first, const void* second) {
      const std::uint32_t left = *static_cast<const std::uint32_t*>(first);
      const std::uint32_t right = *static_cast<const std::uint32_t*>(second);
      return static_cast<int>(left > right) - static_cast<int>(left < right);
    });
    least = std::min(least, stopwatch.milliseconds());
  }
  return least;
}

/// Gives Google Benchmark's report, with a row for each run.
Json time_runs(Workload& workload, Engine& engine, int runs) {
  std::string program = "isohull";
  std::array<char*, 2> arguments{program.data(), nullptr};
  int argument_count = 1;
  benchmark::Initialize(&argument_count, arguments.data());
  benchmark::AddCustomContext("isohull_version", ISOHULL_VERSION);
  const auto body = [&](benchmark::State& state) {
    workload.prepare(engine);
    while (state.KeepRunning()) workload.run(engine);
  };
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the library owns what is registered.
  benchmark::RegisterBenchmark("case", body)
      ->DenseRange(1, runs)
      ->Iterations(1)
      ->Repetitions(1)
      ->UseRealTime()
      ->MeasureProcessCPUTime()
      ->Unit(benchmark::kMillisecond);
  std::ostringstream report;
  benchmark::JSONReporter reporter;
  reporter.SetOutputStream(&report);
  benchmark::RunSpecifiedBenchmarks(&reporter, "case");
  return *detail::parse_json_value(report.str());
}

/// The least of a few runs, with the engine's memory already in place.
void time_stages(Workload& workload, EngineOptions options, int runs, Row& row) {
  constexpr int most_runs = 3;
  options.profile = true;
  ThreadedEngine engine(options);
  for (int run = 0; run < std::min(runs, most_runs); ++run) {
    workload.stages.clear();
    workload.prepare(engine);
    workload.run(engine);
    if (run == 0) row.stages = workload.stages;
    for (std::size_t index = 0; index < row.stages.size(); ++index)
      row.stages[index].second = std::min(row.stages[index].second, workload.stages.at(index).second);
  }
}

Results time_task(const Task& task, bool with_details) {
  constexpr double seconds_to_spend = 0.03;
  constexpr double most_runs = 30;
  const EngineOptions options = engine_options_of(task.command);
  const ThreadAllowance allowance(options.threads);
  ThreadedEngine engine(options);
  const std::unique_ptr<Workload> workload = workload_of(task.command, task.makes_debris);
  // By the processor's time, or a busy machine would get the fewest runs when it needs the most.
  const std::clock_t start = std::clock();
  workload->prepare(engine);
  workload->run(engine);
  const double seconds = static_cast<double>(std::clock() - start + 1) / CLOCKS_PER_SEC;
  const auto runs = static_cast<int>(std::clamp(seconds_to_spend / seconds, 1.0, most_runs));

  Results results;
  Row& row = results.rows.emplace_back();
  row.threads = options.threads;
  row.figures["peak_mib"] = peak_mib();
  row.runs = runs;
  row.yardstick_ms = time_yardstick();
  const Json report = time_runs(*workload, engine, runs);
  results.context = member(report, "context", Kind::object);
  results.date = member(results.context, "date", Kind::string).text;
  // Whatever else the machine does can only add time, so the least is the most repeatable.
  double& least_ms = row.figures["time_ms"] = row.cpu_ms = HUGE_VAL;
  for (const Json& run : member(report, "benchmarks", Kind::list).items) {
    least_ms = std::min(least_ms, member(run, "real_time", Kind::number).number);
    row.cpu_ms = std::min(row.cpu_ms, member(run, "cpu_time", Kind::number).number);
  }
  workload->describe(engine, row, with_details);
  if (!row.edits.empty()) {  // Many short steps are easier to time undisturbed than one long one.
    least_ms = 0;
    for (const EditCost& edit : row.edits) least_ms += edit.ms;
  }
  if (with_details) time_stages(*workload, options, runs, row);
  return results;
}

/// Each is done in a fork, so that valgrind starts only once, and yet no case finds the heap as another left
/// it.
std::string count_tasks(const std::vector<Json>& listed) {
  const std::vector<Task> tasks(listed.begin(), listed.end());
  const auto count = [&tasks](std::size_t index) {
    const Task& task = tasks[index];
    Engine engine(engine_options_of(task.command));
    const std::unique_ptr<Workload> workload = workload_of(task.command, task.makes_debris);
    workload->prepare(engine);
    isohull_counted_work(*workload, engine);
  };
  Words processes;
  for (const int process : run_in_forks(tasks.size(), count)) processes.push_back(std::to_string(process));
  return json_list(processes);
}

double instructions_in(const std::string& dump) {
  constexpr std::string_view field = "\ntotals: ";
  const Result<std::string> text = read_whole_file(path_of(dump));
  const std::size_t at = text ? text->rfind(field) : std::string::npos;
  return at == std::string::npos ? 0 : std::strtod(text->c_str() + at + field.size(), nullptr);
}

Json ask(Words command, const std::string& job) {
  command.insert(command.end(), {"bench", "--worker", job});
  Result<Json> answer = detail::parse_json_value(output_of(command));
  if (!answer) refuse(command[0] + " gave no answer of isohull bench");
  return *std::move(answer);
}

}  // namespace

Results time_in_worker(const std::string& program, const Case& timed, bool with_details) {
  const std::string job =
      fmt::format(R"({{"time":{},"details":{}}})", task_json(timed, timed.threads), with_details);
  Results results = results_from(ask({program}, job));
  if (results.rows.size() != 1) refuse(program + " gave no row");
  results.rows[0].name = timed.name;
  return results;
}

std::vector<double> count_in_worker(const std::string& program, const std::vector<Case>& cases) {
  const Scratch dumps;
  Words tasks;
  for (const Case& task : cases) tasks.push_back(task_json(task, 1));
  const Json processes =
      ask({"valgrind", "--quiet", "--tool=callgrind", "--vgdb=no", "--trace-children=yes",
           "--toggle-collect=isohull_counted_work", "--callgrind-out-file=" + dumps.path() + "/%p", program},
          fmt::format(R"({{"count":{}}})", json_list(tasks)));
  std::vector<double> counts;
  counts.reserve(cases.size());
  for (const Json& process : processes.items)
    counts.push_back(instructions_in(dumps.path() + "/" + process.text));
  counts.resize(cases.size());
  return counts;
}

std::string answer_job(const std::string& text) {
  const Json job = *detail::parse_json_value(text);
  if (job.find("count") != nullptr) return count_tasks(member(job, "count", Kind::list).items);
  return to_json(
      time_task(Task(member(job, "time", Kind::object)), member(job, "details", Kind::flag).text == "true"));
}

}  // namespace isohull::cli::bench
