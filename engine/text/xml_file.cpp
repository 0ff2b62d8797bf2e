#include "text/xml_file.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "geometry/failure.hpp"
#include "isohull/sprites.hpp"

#ifdef ISOHULL_HAS_TMX

namespace isohull::detail {
namespace {

/// It stops at the first node that lies too deep.
struct NestingCheck final : pugi::xml_tree_walker {
  bool for_each(pugi::xml_node&) override { return depth() <= max_nesting; }
};

}  // namespace

void parse_xml(const std::string& content, pugi::xml_document& out) {
  const pugi::xml_parse_result result =
      out.load_buffer(content.data(), content.size(), pugi::parse_default | pugi::parse_comments);
  if (NestingCheck check; !out.traverse(check))
    fail(ErrorCode::too_large, fmt::format("it is nested over {} deep", max_nesting));
  if (result) return;
  if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
  const auto line =
      std::ranges::count(std::string_view(content).substr(0, static_cast<std::size_t>(result.offset)), '\n') +
      1;
  fail(ErrorCode::corrupt,
       fmt::format("line {}: the XML is damaged or cut short: {}", line, result.description()));
}

}  // namespace isohull::detail

#endif
