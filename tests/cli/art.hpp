// The program in a folder that holds the small cases of tests/cli/art.
#pragma once

#include "cli.hpp"

namespace isohull::test {

class Art : public Cli {
 protected:
  Art() { fs::copy(source_path("tests/cli/art"), folder_.path()); }

  /// What a run that must succeed prints.
  json result(const std::string& arguments) const {
    EXPECT_EQ(run(arguments), 0) << arguments << ": " << file("err");
    return json::parse(file("out"), nullptr, false);
  }
  std::string hash(const std::string& arguments) const { return result("bake " + arguments).at("hash"); }

  /// With ImageMagick.
  void convert(const std::string& arguments) const {
    ASSERT_EQ(shell("convert " + arguments), 0) << file("err");
  }

  static json box(double left, double top, double right, double bottom) {
    return {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
  }
  static json rings(const json& bake) {
    json list = json::array();
    for (const json& contour : bake.at("contours")) list.push_back(contour["points"]);
    return list;
  }
};

}  // namespace isohull::test
