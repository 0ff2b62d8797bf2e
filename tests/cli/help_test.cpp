#include <regex>

#include "cli.hpp"

namespace isohull::test {
namespace {

class Help : public Cli {
 protected:
  /// The first group of each match.
  static std::vector<std::string> matches(const std::string& text, const char* pattern) {
    const std::regex expression(pattern);
    return {std::sregex_token_iterator(text.begin(), text.end(), expression, 1), {}};
  }

  std::string help_of(const std::string& command) const {
    EXPECT_EQ(run(command + " --help"), 0);
    return file("out");
  }

  /// What the examples take for granted. The edit is the one that the help shows.
  void put_inputs() const {
    ASSERT_EQ(shell("convert -size 64x32 xc:none -draw 'circle 16,16 16,4 circle 48,16 48,8' hero.png"), 0);
    folder_.put("points.json", "[[0, 0], [50, 1], [100, 0], [100, 80], [50, 30], [0, 80]]");
    folder_.put("edits.jsonl", matches(help_of("replay"), "\n(\\{\"op\".*)").at(0));
    folder_.put("suite.json", matches(help_of("bench"), "\n(\\{\"cases\".*)").at(0));
    ASSERT_EQ(run("generate --size 4096x2048 -o world.ihw"), 0);
  }

  void expect_to_work(const std::string& arguments) const {
    const std::vector<std::string> outputs = matches(arguments, "-o (\\S+)");
    for (const std::string& output : outputs) fs::remove(folder_.path() / output);
    EXPECT_EQ(run(arguments), 0) << file("err");
    EXPECT_FALSE(said("warning:") || said("hint:") || said("note:")) << file("err");
    for (const std::string& output : outputs) EXPECT_FALSE(file(output).empty()) << output;
  }
};

TEST_F(Help, EndsWithAnExampleThatWorks) {
  put_inputs();
  const std::string overview = help_of("");
  std::vector<std::string> commands =
      matches(overview.substr(overview.find("Subcommands:")), "\n  ([a-z]+)  ");
  ASSERT_GE(commands.size(), 11U);
  commands.emplace_back();
  for (const std::string& command : commands) {
    std::string help = help_of(command);
    SCOPED_TRACE(help);
    help.erase(help.find_last_not_of('\n') + 1);
    EXPECT_TRUE(help.substr(help.rfind('\n')).starts_with("\n  isohull " + command));
    for (const std::string& arguments : matches(help.substr(help.rfind("\nExample: ")), "\n  isohull (.*)"))
      expect_to_work(arguments);
  }
}

}  // namespace
}  // namespace isohull::test
