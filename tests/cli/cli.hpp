// Runs the program as a user would, in a folder of its own.
#pragma once

#include <sys/wait.h>

#include <cstdlib>
#include <nlohmann/json.hpp>

#include "support/baking.hpp"
#include "support/files.hpp"

namespace isohull::test {

using nlohmann::json;
namespace fs = std::filesystem;

class Cli : public testing::Test {
 protected:
  Cli() { fs::copy(source_path("assets/island.png"), folder_.path() / "map.png"); }

  /// Returns the exit status, and leaves the output in the files "out" and "err".
  int shell(const std::string& command) const {
    const int status =
        std::system(("cd '" + folder_.path().string() + "' && (" + command + ") >out 2>err").c_str());
    return WEXITSTATUS(status);
  }
  /// `setup` is shell code that runs first.
  int run(const std::string& arguments, const std::string& setup = "") const {
    return shell(setup + " '" ISOHULL_PROGRAM "' " + arguments);
  }
  std::string file(const std::string& name) const { return content_of(folder_.path() / name); }
  bool said(const std::string& words) const { return file("err").find(words) != std::string::npos; }

  testing::AssertionResult fails(const std::string& arguments, int status, const std::string& words,
                                 const std::string& setup = "") const {
    const int actual = run(arguments, setup);
    return testing::AssertionResult(actual == status && said(words) && file("out").empty())
           << "exit " << actual << ": " << file("err");
  }

  TemporaryFolder folder_;
};

}  // namespace isohull::test
