#include "history.hpp"
#include "output.hpp"
#include "output_names.hpp"
#include "paths.hpp"
#include "reports.hpp"
#include "system.hpp"
#include "worker.hpp"

namespace isohull::cli::bench {
namespace {

constexpr int regressed_exit = 1;
constexpr int unmeasured_exit = 2;
constexpr int noisy_exit = 3;
constexpr std::size_t runs_charted = 200;

Status print_text(const std::string& text) {
  return write_outputs({}, [&text](const std::string&) { return text; });
}

std::vector<Case> chosen_cases(const Suite& suite, const std::string& expression) {
  const NamePattern filter("--filter", expression);
  std::vector<Case> cases = suite.cases;
  std::erase_if(cases, [&filter](const Case& each) { return !filter.is_found_in(each.name); });
  if (cases.empty())
    refuse(fmt::format("no case matches {}; the first is {}", expression, json_string(suite.cases[0].name)));
  return cases;
}

/// Finds now what would otherwise fail only after all has been measured.
void check_before_measuring(const BenchCommand& command, Words inputs, const Words& outputs) {
  inputs.insert(inputs.end(), {command.suite, command.against});
  if (const std::string clash = Inputs(inputs).clash_with(outputs); !clash.empty()) refuse(clash);
  if (!command.history.empty()) {
    std::error_code error;
    std::filesystem::create_directories(path_of(command.history), error);
    if (error) refuse(fmt::format("cannot make the folder {}: {}", command.history, error.message()));
  }
  std::error_code absent;
  for (const std::string& output : outputs) {
    const std::filesystem::path folder = path_of(output).parent_path();
    if (!folder.empty() && !std::filesystem::is_directory(folder, absent))
      refuse(fmt::format("cannot write {}: there is no folder {}", output, folder.string()));
  }
  const NamePattern accepted("--accept-hashes", command.accepted_hashes.value_or(""));
  if (!command.against_program.empty() && !command.instructions.value_or(false) &&
      command.repetitions < fewest_pairs)
    refuse(fmt::format("telling a change from noise takes at least {} repetitions", fewest_pairs));
}

std::optional<Results> read_baseline(const std::string& path) {
  std::error_code absent;
  if (path.empty()) return std::nullopt;
  if (!std::filesystem::is_directory(path_of(path), absent)) return read_results(path);
  std::vector<Results> latest = read_history(path, 1);
  if (!latest.empty()) return std::move(latest[0]);
  say("warning: {} holds no result yet, so only the budgets are checked\n", path);
  return std::nullopt;
}

int run_suite(const BenchCommand& command) {
  const Suite suite = read_suite(command.suite);
  const std::vector<Case> cases = chosen_cases(suite, command.filter);
  Words outputs = command.outputs;
  if (!command.baseline_output.empty()) outputs.push_back(command.baseline_output);
  check_before_measuring(command, suite.files, outputs);
  std::optional<Results> baseline = read_baseline(command.against);

  const Measured measured = measure(cases, command);
  if (measured.other) baseline = measured.other;
  const Results& results = measured.results;
  const Judgement judgement = judge(cases, measured, baseline ? &*baseline : nullptr, command);

  const auto content_for = [&](const std::string& path) {
    if (path == command.baseline_output && baseline) return to_json(*baseline);
    if (format_of(path) == ".md") return to_markdown(judgement, results);
    if (format_of(path) != ".html") return to_json(results);
    if (!command.history.empty())
      return to_html(judgement, results, read_history(command.history, runs_charted));
    return to_html(judgement, results, baseline ? std::vector{*baseline} : std::vector<Results>());
  };
  if (!outputs.empty()) write_outputs(outputs, content_for).throw_if_failed();
  if (!command.history.empty()) add_to_history(command.history, results);
  print_text(to_plain_text(judgement)).throw_if_failed();
  for (const Verdict& verdict : judgement.verdicts) {
    for (const std::string& failure : verdict.failures)
      say("isohull: case {}: {}\n", json_string(verdict.row->name), on_one_line(failure));
  }
  if (judgement.has_failed()) return regressed_exit;
  return judgement.is_too_noisy() ? noisy_exit : 0;
}

}  // namespace
}  // namespace isohull::cli::bench

isohull::Status isohull::cli::BenchCommand::run() const {
  if (is_worker) return bench::print_text(bench::answer_job(suite));
  int status = bench::unmeasured_exit;  // It stays so if the suite throws, which is then printed.
  exit_status_of([&] {
    status = bench::run_suite(*this);
    return Status();
  });
  if (status != 0) throw Exit{status};
  return {};
}
