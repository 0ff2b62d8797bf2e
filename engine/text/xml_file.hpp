// Reading XML, in builds that have pugixml.
#pragma once

#ifdef ISOHULL_HAS_TMX

#include <pugixml.hpp>
#include <string>

namespace isohull::detail {

/// Throws a Failure that names the line of a mistake, and refuses nesting past `max_nesting`.
void parse_xml(const std::string& content, pugi::xml_document& out);

}  // namespace isohull::detail

#endif
