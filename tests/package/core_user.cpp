#include <isohull/isohull.hpp>
#include <vector>

int main() try {
  const std::vector<std::uint8_t> ground(std::size_t{512} * 512, 255);
  const auto geometry = isohull::bake({ground.data(), 512, 512});
  return geometry && geometry->contours().size() == 1 ? 0 : 1;
} catch (const std::exception&) {
  return 1;
}
