#include "suite.hpp"

#include <cmath>
#include <set>

#include "paths.hpp"
#include "system.hpp"

namespace isohull::cli::bench {
namespace {

bool is_one_of(const std::string& word, const Words& words) {
  return std::find(words.begin(), words.end(), word) != words.end();
}

void require_known_keys(const Json& object, const Words& known, const char* where = "") {
  for (const Json& item : object.items) {
    if (!is_one_of(item.key, known))
      refuse(
          fmt::format("{} is not a key{}; there are: {}", json_string(item.key), where, joined(known, ", ")));
  }
}

/// The elements of a list, or else the value alone.
std::span<const Json> one_or_many(const Json& value) {
  if (value.kind != Kind::list) return {&value, 1};
  if (value.items.empty()) refuse(json_string(value.key) + " is an empty list");
  return value.items;
}

std::string flag_for(const std::string& key) {
  std::string flag = "--" + key;
  std::replace(flag.begin(), flag.end(), '_', '-');
  return flag;
}

/// Whether a message names this flag, and not just one that starts like it.
bool names_flag(const std::string& message, const std::string& flag) {
  const std::size_t at = message.find(flag);
  if (at == std::string::npos) return false;
  const char next = message[at + flag.size()];
  return next != '-' && (next < 'a' || next > 'z');
}

struct NamedFile {
  std::string path;
  /// What it adds to the name of its case.
  std::string suffix;
};

/// Reads one entry of "cases", which gives a case for each of its files and numbers of threads.
class EntryReader {
 public:
  EntryReader(const Json& entry, const std::string& folder, Suite& out)
      : entry_(entry), folder_(folder), out_(out) {}

  void read() {
    if (entry_.kind != Kind::object) refuse("it must be an object");
    const std::string verb = verb_of_entry();
    shared_.makes_debris = optional_member(entry_, "debris", Kind::flag).text == "true";
    read_budget(verb == "replay");
    add_options(optional_member(entry_, "options", Kind::object));
    if (const Json* const threads = entry_.find("threads")) read_threads(*threads);
    const std::string name = optional_member(entry_, "name", Kind::string).text;
    if (verb == "generate") {
      add_options(member(entry_, "generate", Kind::object));
      if (name.empty()) refuse(R"("name" is missing)");
      add_cases(name, {verb, "--output=unused.ihw"});
      return;
    }
    for (const NamedFile& input : files_of(verb, name.empty())) {
      const std::string title = name.empty() ? input.suffix.substr(1) : name + input.suffix;
      if (verb != "replay") {
        add_cases(title, {verb, input.path});
        continue;
      }
      for (const NamedFile& edits : files_of("edits", false))
        add_cases(title + edits.suffix, {verb, input.path, "--edits=" + edits.path});
    }
  }

 private:
  std::string verb_of_entry() const {
    Words known{"name", "bake", "sprites", "replay", "generate", "options", "threads", "budget"};
    if (entry_.find("replay") != nullptr) known.insert(known.end(), {"edits", "debris"});
    require_known_keys(entry_, known, " of this case");
    Words verbs;
    for (const char* verb : {"bake", "sprites", "replay", "generate"}) {
      if (entry_.find(verb) != nullptr) verbs.emplace_back(verb);
    }
    if (verbs.size() != 1) refuse(R"(it needs exactly one of "bake", "sprites", "replay" and "generate")");
    return verbs[0];
  }

  void read_budget(bool is_replay) {
    const Json& budget = optional_member(entry_, "budget", Kind::object);
    Words known = figure_names();
    known.emplace_back("hash");
    require_known_keys(budget, known, R"( of "budget")");
    for (const Json& limit : budget.items) {
      if (limit.key == "hash") {
        shared_.hash = in_lower_case(member(budget, limit.key, Kind::string).text);
        if (shared_.hash.empty()) refuse(R"("hash" is empty)");
        continue;
      }
      if (member(budget, limit.key, Kind::number).number < 0)
        refuse(json_string(limit.key) + " must be at least 0");
      if (!is_replay && is_one_of(limit.key, {commit_names.begin(), commit_names.end()}))
        refuse(json_string(limit.key) + R"( is a budget for replays; this case has "time_ms")");
      shared_.budgets[limit.key] = limit.number;
    }
  }

  void read_threads(const Json& threads) {
    if (!threads_.empty()) refuse(R"("threads" is given twice)");
    lists_threads_ = threads.kind == Kind::list;
    for (const Json& count : one_or_many(threads)) {
      if (count.kind != Kind::number || count.number < 0 || count.number > max_threads ||
          count.number != std::floor(count.number))
        refuse(
            fmt::format(R"("threads" must be a whole number from 0 to {}, or a list of them)", max_threads));
      threads_.push_back(static_cast<int>(count.number));
    }
  }

  void add_options(const Json& options) {
    for (const Json& option : options.items) {
      if (option.key == "threads") {
        read_threads(option);
      } else {
        add_option(option);
      }
    }
  }

  void add_option(const Json& option) {
    const std::string flag = flag_for(option.key);
    if (option.key.empty() || option.key.find('=') != std::string::npos ||
        is_one_of(flag,
                  {"--output", "--format", "--save-field", "--repeat", "--profile", "--watch", "--help"}))
      refuse(json_string(option.key) + " is not an option of a benchmark");
    Words values;
    for (const Json& value : one_or_many(option)) {
      if (value.text.empty() || value.kind == Kind::null)
        refuse(json_string(option.key) + " must be a number, a word, true or false, or a list of those");
      values.push_back(is_one_of(flag, {"--materials", "--atlas", "--recipe"}) ? add_file(value.text)
                                                                               : value.text);
    }
    if (!is_one_of(flag, {"--layer", "--ldtk-level"}))
      values = {joined(values, is_one_of(flag, {"--size", "--grid"}) ? "x" : ",")};
    for (const std::string& value : values) flags_.push_back(fmt::format("{}={}", flag, value));
    keys_.push_back(option.key);
  }

  /// Gives a path that cannot be taken for a flag.
  std::string add_file(const std::string& name) {
    const std::string path = folder_ == "." ? name : (path_of(folder_) / path_of(name)).string();
    return out_.files.emplace_back(path.starts_with('-') ? "./" + path : path);
  }

  std::vector<NamedFile> files_of(const std::string& key, bool names_case) {
    const Json* const patterns = entry_.find(key);
    if (patterns == nullptr) refuse(json_string(key) + " is missing");
    std::vector<NamedFile> files;
    std::set<std::string> seen;
    for (const Json& pattern : one_or_many(*patterns)) {
      if (pattern.kind != Kind::string || pattern.text.empty())
        refuse(json_string(key) + " must be a path, a pattern, or a list of those");
      const Words names = matches_of(folder_, pattern.text);
      if (names.empty())
        refuse(fmt::format("{}: no file matches {}", json_string(key), json_string(add_file(pattern.text))));
      const bool is_alone = !names_case && patterns->kind != Kind::list && names[0] == pattern.text;
      for (const std::string& name : names) {
        if (seen.insert(name).second) files.push_back({add_file(name), is_alone ? "" : "/" + name});
      }
    }
    return files;
  }

  void check(const Words& words) const {
    try {
      command_of(words);
    } catch (const StatusError& error) {
      for (const std::string& key : keys_) {
        if (names_flag(error.what(), flag_for(key))) refuse(json_string(key) + ": " + error.what());
      }
      throw;
    }
  }

  void add_cases(const std::string& name, Words words) {
    words.insert(words.end(), flags_.begin(), flags_.end());
    check(words);
    for (const int threads : threads_.empty() ? std::vector{1} : threads_) {
      Case& added = out_.cases.emplace_back(shared_);
      // As a result's file will spell it, where a file's name is not UTF-8.
      added.family = detail::parse_json_value(json_string(name))->text;
      added.name = lists_threads_ ? fmt::format("{}/threads:{}", added.family, threads) : added.family;
      added.words = words;
      added.threads = threads;
    }
  }

  const Json& entry_;
  const std::string& folder_;
  Suite& out_;
  Case shared_;
  Words flags_;
  Words keys_;
  std::vector<int> threads_;
  bool lists_threads_ = false;
};

Suite suite_from(const Json& json, const std::string& folder) {
  if (json.kind != Kind::object) refuse(R"(a suite is an object with a list of "cases")");
  const std::vector<Json>& entries = member(json, "cases", Kind::list).items;
  require_known_keys(json, {"cases"}, " of a suite");
  if (entries.empty()) refuse(R"("cases" is empty)");
  Suite suite;
  std::set<std::string> names;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    try {
      EntryReader(entries[index], folder, suite).read();
      while (names.size() < suite.cases.size()) {
        const std::string& name = suite.cases[names.size()].name;
        if (!names.insert(name).second) refuse(R"("name": there is already a case )" + json_string(name));
      }
    } catch (const StatusError& error) {
      const Json* const name = entries[index].find("name");
      refuse(fmt::format("case {}: {}", name != nullptr ? name->to_text() : std::to_string(index + 1),
                         error.what()));
    }
  }
  return suite;
}

}  // namespace

Suite read_suite(const std::string& path) {
  const Json json = read_json(path);
  const std::string folder = path_of(path).parent_path().string();
  try {
    return suite_from(json, folder.empty() ? "." : folder);
  } catch (const StatusError& error) {
    throw StatusError(in_input(path, error.status()));
  }
}

Command command_of(Words words) {
  words.insert(words.begin(), "isohull");
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  Parsed parsed = parse(static_cast<int>(arguments.size()), arguments.data(), false);
  if (!parsed.command) refuse(parsed.complaint.substr(0, parsed.complaint.find_last_not_of('\n') + 1));
  return *std::move(parsed.command);
}

}  // namespace isohull::cli::bench
