// A line with a colon is a property of the page or the region before it, and any other line names a new one.
// It names a page if it is the first, or follows a blank line.
#include <fmt/format.h>

#include <array>
#include <map>

#include "bake/frames.hpp"
#include "formats/sprites/atlas_files.hpp"
#include "geometry/failure.hpp"
#include "text/lines.hpp"
#include "text/quoting.hpp"

namespace isohull::detail {
namespace {

std::string_view without_blanks(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
  return text.substr(0, text.find_last_not_of(" \t") + 1);
}

class GdxRegion {
 public:
  GdxRegion(std::string_view name, std::size_t line) : name_(valid_utf8(name)), line_(line) {}

  void set(std::string_view key, std::string_view value, std::size_t line) {
    properties_[key] = {value, line};
  }

  SpriteFrame frame() const {
    SpriteFrame frame{{rect()}, name_};
    frame.untrimmed = untrimmed(frame.rect);
    // Anticlockwise.
    const std::string_view turn = has("rotate") ? properties_.at("rotate").value : "0";
    frame.is_rotated = turn == "true" || turn == "90" || turn == "270";
    frame.is_half_turned = turn == "true" || turn == "90" || turn == "180";
    if (!frame.is_rotated && !frame.is_half_turned && turn != "false" && turn != "0")
      refuse("rotate", "must be true, false, 0, 90, 180 or 270");
    if (has("index") && properties_.at("index").value != "-1")
      frame.name.append("_").append(valid_utf8(properties_.at("index").value));
    return frame;
  }

 private:
  struct Property {
    std::string_view value;
    std::size_t line;
  };

  bool has(std::string_view key) const { return properties_.contains(key); }

  [[noreturn]] void refuse(std::string_view key, std::string_view problem) const {
    fail(ErrorCode::corrupt, fmt::format(R"(line {}: frame "{}": "{}" {})",
                                         has(key) ? properties_.at(key).line : line_, name_, key, problem));
  }

  template <std::size_t Count>
  std::array<int, Count> numbers(std::string_view key) const {
    if (!has(key)) refuse(key, "is missing");
    std::string_view rest = properties_.at(key).value;
    std::array<int, Count> values{};
    for (int& value : values) {
      const std::string_view digits = rest.substr(0, rest.find(','));
      rest.remove_prefix(std::min(digits.size() + 1, rest.size()));
      const std::optional<int> pixels = atlas_pixels(without_blanks(digits));
      if (!pixels) refuse(key, fmt::format("must be {} numbers within {} of 0", Count, max_field_side));
      value = *pixels;
    }
    return values;
  }

  Rect rect() const {
    if (has("xy") || has("size")) {
      const auto [x, y] = numbers<2>("xy");
      const auto [width, height] = numbers<2>("size");
      return {x, y, width, height};
    }
    const auto [x, y, width, height] = numbers<4>("bounds");
    return {x, y, width, height};
  }

  /// The offsets are from the left and from the bottom.
  Rect untrimmed(Rect kept) const {
    std::array<int, 4> offsets{};
    if (has("offset")) std::ranges::copy(numbers<2>("offset"), offsets.begin());
    if (has("orig")) std::ranges::copy(numbers<2>("orig"), offsets.begin() + 2);
    if (has("offsets")) offsets = numbers<4>("offsets");
    const auto [left, bottom, width, height] = offsets;
    const Rect whole = width == 0 && height == 0 ? kept : Rect{0, 0, width, height};
    const int top = whole.height - bottom - kept.height;
    if (std::min(width, height) < 0 || std::abs(top) > max_field_side)
      refuse(has("offsets") ? "offsets" : "orig", "is out of range");
    return {-left, -top, whole.width, whole.height};
  }

  std::string name_;
  std::size_t line_;
  std::map<std::string_view, Property> properties_;
};

class GdxReader {
 public:
  void read_line(std::string_view line, std::size_t number) {
    // The path of a page may have a drive's colon.
    const bool has_drive = expects_page_ && line.find(":\\") == 1;
    if (const std::size_t colon = line.find(':'); colon != line.npos && !has_drive) {
      expects_page_ = pages_.empty();
      return set(without_blanks(line.substr(0, colon)), without_blanks(line.substr(colon + 1)), number);
    }
    if (line.empty()) {
      expects_page_ = true;
      return;
    }
    end_region();
    if (std::exchange(expects_page_, false)) {
      pages_.push_back({std::string(line)});
    } else {
      region_.emplace(line, number);
    }
  }

  std::vector<AtlasPage> finish() {
    end_region();
    if (frame_count_ == 0)
      fail(ErrorCode::corrupt,
           "it is not the JSON or the XML of an atlas, and has no frame of libGDX's or Spine's");
    // Such as a comment between blank lines.
    std::erase_if(pages_, [](const AtlasPage& page) { return page.frames.empty(); });
    return std::move(pages_);
  }

 private:
  void set(std::string_view key, std::string_view value, std::size_t number) {
    if (region_) {
      region_->set(key, value, number);
    } else if (!pages_.empty() && key == "scale") {
      pages_.back().scale = decimal_of(value).value_or(1);
    }
  }

  void end_region() {
    if (!region_) return;
    pages_.back().frames.push_back(region_->frame());
    region_.reset();
    check_frame_count(++frame_count_);
  }

  std::vector<AtlasPage> pages_;
  std::optional<GdxRegion> region_;
  std::size_t frame_count_ = 0;
  bool expects_page_ = true;
};

}  // namespace

std::vector<AtlasPage> read_libgdx_atlas(std::string_view text) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  GdxReader reader;
  for (std::size_t number = 1; !text.empty(); ++number)
    reader.read_line(without_blanks(take_line(text)), number);
  return reader.finish();
}

}  // namespace isohull::detail
