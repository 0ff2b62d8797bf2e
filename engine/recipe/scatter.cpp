#include "recipe/scatter.hpp"

#include <algorithm>

namespace isohull::detail::recipe {
namespace {

/// A structure's footings are kept for a window of its cells that wraps round.
constexpr std::uint32_t kept_columns = 256;
constexpr std::uint32_t kept_rows = 16;

int cell_of(int pixel, int side) { return pixel / side - (pixel % side < 0 ? 1 : 0); }

/// One of the four independent numbers in a cell's hash.
enum class Draw { chance, x, y, mirror };
int drawn(std::uint64_t hash, Draw draw, int count) {
  constexpr int bits = 16;
  return static_cast<std::uint16_t>(hash >> bits * static_cast<int>(draw)) * count >> bits;
}

/// From the footing to the top of the stamp.
int top_of(const Structure& structure) {
  if (structure.footing == Footing::floor) return structure.sink - structure.stamp.height;
  if (structure.footing == Footing::ceiling) return -structure.sink;
  return structure.sink - structure.stamp.height / 2;
}

bool may_stand(Evaluator& evaluator, StepId ground, const Structure& structure) {
  const Interval depth = evaluator.bounds(ground);
  if (structure.footing != Footing::air && depth.high < 0) return false;
  if (structure.footing != Footing::ground && depth.low >= 0) return false;
  return evaluator.bounds(structure.where).high > 0;
}

void press(const Structure& structure, int left, int top, bool is_mirrored, const Canvas& canvas) {
  const Stamp& stamp = structure.stamp;
  const Rect& area = canvas.area;
  const int first_x = std::max(left, area.x);
  const int end_x = std::min(left + stamp.width, area.x + area.width);
  for (int y = std::max(top, area.y); y < std::min(top + stamp.height, area.y + area.height); ++y) {
    const Stamp::Pixel* const row = stamp.pixels.data() + std::ptrdiff_t{y - top} * stamp.width;
    for (int x = first_x; x < end_x; ++x) {
      const Stamp::Pixel pixel = row[is_mirrored ? left + stamp.width - 1 - x : x - left];
      if (pixel.least == 0 && pixel.most == UINT8_MAX) continue;
      const std::ptrdiff_t index = (y - area.y) * canvas.stride + (x - area.x);
      const std::uint8_t lowered = std::min(canvas.samples[index], pixel.most);
      canvas.samples[index] = std::max(lowered, pixel.least);
      const bool is_stamped = pixel.least >= first_solid_sample;
      const bool is_kept = lowered >= first_solid_sample && (structure.is_behind || !is_stamped);
      if (canvas.materials != nullptr && !is_kept) canvas.materials[index] = is_stamped ? pixel.material : 0;
    }
  }
}

}  // namespace

Scatter::Scatter(const Program& program, std::uint64_t seed)
    : program_(&program), seed_(seed), footings_(program.structures.size() * kept_columns * kept_rows) {
  for (const Structure& structure : program.structures) {
    const int top = top_of(structure);
    reach_x_ = std::max(reach_x_, structure.stamp.width / 2 + 1);
    reach_y_ = std::max({reach_y_, std::abs(top), std::abs(top + structure.stamp.height)});
  }
  reach_y_ += lattice_step;  // A footing lies between two points of the lattice.
}

Extent Scatter::surroundings_of(Rect area) const {
  return {area.x - reach_x_, area.y - reach_y_, area.x + area.width + reach_x_,
          area.y + area.height + reach_y_};
}

std::uint64_t Scatter::possible_structures(Evaluator& evaluator) const {
  std::uint64_t bits = 0;
  for (std::size_t index = 0; index < program_->structures.size(); ++index) {
    if (may_stand(evaluator, program_->ground, program_->structures[index]))
      bits |= std::uint64_t{1} << index;
  }
  return bits;
}

template <class Visit>
void Scatter::for_each_placed(Evaluator& evaluator, std::size_t index, Rect area, const Visit& visit) const {
  const Structure& structure = program_->structures[index];
  const int width = structure.stamp.width;
  const int height = structure.stamp.height;
  const int top = top_of(structure);
  const int first_row = cell_of(area.y - top - height - lattice_step, structure.cell_height);
  const int last_row = cell_of(area.y + area.height - top, structure.cell_height);
  const int first_column = cell_of(area.x - width, structure.cell_width);
  const int last_column = cell_of(area.x + area.width + width, structure.cell_width);
  // It keeps clear of the cell's sides where there is room, so that neighbours do not overlap.
  const int margin = std::min(width / 2, structure.cell_width / 4);
  const std::uint64_t key = scrambled(scrambled(seed_) + structure.salt);
  for (int row = first_row; row <= last_row; ++row) {
    const std::uint64_t row_key = key + (std::uint64_t{static_cast<std::uint32_t>(row)} << 32);
    for (int column = first_column; column <= last_column; ++column) {
      const std::uint64_t hash = scrambled(row_key + static_cast<std::uint32_t>(column));
      if (drawn(hash, Draw::chance, one) >= structure.chance) continue;
      const int within = margin + drawn(hash, Draw::x, structure.cell_width - 2 * margin);
      const int x = column * structure.cell_width + (within & -lattice_step);
      const int left = x - width / 2;
      if (left >= area.x + area.width || left + width <= area.x) continue;
      const std::optional<int> y = footing_at(evaluator, index, {column, row, hash, x});
      if (!y || *y + top >= area.y + area.height || *y + top + height <= area.y) continue;
      visit(Rect{left, *y + top, width, height}, structure.may_mirror && drawn(hash, Draw::mirror, 2) != 0);
    }
  }
}

bool Scatter::is_displaced(Evaluator& evaluator, std::size_t index, Rect box) const {
  bool is_met = false;
  for (std::size_t later = index + 1; later < program_->structures.size() && !is_met; ++later) {
    if (!program_->structures[later].is_behind)
      for_each_placed(evaluator, later, box, [&](Rect, bool) { is_met = true; });
  }
  return is_met;
}

void Scatter::stamp(Evaluator& evaluator, std::uint64_t structures, const Canvas& canvas) const {
  for (std::size_t index = 0; index < program_->structures.size(); ++index) {
    if ((structures >> index & 1) == 0) continue;
    for_each_placed(evaluator, index, canvas.area, [&](Rect box, bool is_mirrored) {
      if (!is_displaced(evaluator, index, box))
        press(program_->structures[index], box.x, box.y, is_mirrored, canvas);
    });
  }
}

std::optional<int> Scatter::footing_at(Evaluator& evaluator, std::size_t index, const Site& site) const {
  // A word has 24 bits each of the column and the row, and then 16 of the answer, which is never 0.
  constexpr std::uint32_t cell_mask = (1 << 24) - 1;
  constexpr int no_footing = 1;
  constexpr int at_top = 2;
  const auto column = static_cast<std::uint32_t>(site.column);
  const auto row = static_cast<std::uint32_t>(site.row);
  const std::uint64_t cell = std::uint64_t{column & cell_mask} << 24 | (row & cell_mask);
  const Structure& structure = program_->structures[index];
  const int top = site.row * structure.cell_height;

  std::atomic<std::uint64_t>& kept =
      footings_[(index * kept_rows + row % kept_rows) * kept_columns + column % kept_columns];
  std::uint64_t word = kept.load(std::memory_order_relaxed);
  if (word == 0 || word >> 16 != cell) {
    const std::optional<int> y = find_footing(evaluator, structure, site);
    word = cell << 16 | static_cast<std::uint16_t>(y ? *y - top + at_top : no_footing);
    kept.store(word, std::memory_order_relaxed);
  }
  const int answer = static_cast<std::uint16_t>(word);
  if (answer == no_footing) return std::nullopt;
  return top + answer - at_top;
}

bool Scatter::is_solid(Evaluator& evaluator, int x, int y) const {
  evaluator.look_at(x, y, 1, 1);
  const Interval depth = evaluator.bounds(program_->ground);
  return depth.low >= 0 || (depth.high >= 0 && *evaluator.values(program_->ground) >= 0);
}

std::optional<int> Scatter::find_footing(Evaluator& evaluator, const Structure& structure,
                                         const Site& site) const {
  if (structure.footing == Footing::floor || structure.footing == Footing::ceiling)
    return find_surface(evaluator, structure, site);
  const int margin = std::min(structure.stamp.height / 2, structure.cell_height / 4);
  const int y = site.row * structure.cell_height + margin +
                drawn(site.hash, Draw::y, structure.cell_height - 2 * margin);
  evaluator.look_at(site.x, y, 1, 1);
  if (*evaluator.values(structure.where) <= 0) return std::nullopt;
  const int across = structure.stamp.width / 2;
  const int down = structure.stamp.height / 2;
  for (const auto& [right, below] :
       {std::pair{0, 0}, {-across, -down}, {across, -down}, {-across, down}, {across, down}}) {
    if (is_solid(evaluator, site.x + right, y + below) != (structure.footing == Footing::ground))
      return std::nullopt;
  }
  return y;
}

std::optional<int> Scatter::find_surface(Evaluator& evaluator, const Structure& structure,
                                         const Site& site) const {
  const bool is_floor = structure.footing == Footing::floor;
  const int end = (site.row + 1) * structure.cell_height;
  for (int y = site.row * structure.cell_height; y < end;) {
    const std::size_t cells = std::min(block_cells, static_cast<std::size_t>((end - y) / lattice_step));
    evaluator.look_at(site.x, y, 1, cells + 1);
    if (!may_stand(evaluator, program_->ground, structure)) {
      y += static_cast<int>(cells) * lattice_step;
      continue;
    }
    const std::int32_t* const depths = evaluator.values(program_->ground);
    for (std::size_t cell = 0; cell < cells; ++cell) {
      const std::int64_t upper = depths[cell];
      const std::int64_t lower = depths[cell + 1];
      y += lattice_step;
      if ((lower >= 0) != is_floor || (upper >= 0) == is_floor) continue;
      if (evaluator.values(structure.where)[is_floor ? cell + 1 : cell] <= 0) continue;
      // The first row of samples that is on the lower side.
      const int surface = y - static_cast<int>(std::min<std::int64_t>(lower * lattice_step / (lower - upper),
                                                                      lattice_step - 1));
      if (fits_on_surface(evaluator, structure, site.x, surface)) return surface;
      break;  // The evaluator has looked elsewhere.
    }
  }
  return std::nullopt;
}

bool Scatter::fits_on_surface(Evaluator& evaluator, const Structure& structure, int x, int y) const {
  const int outwards = structure.footing == Footing::floor ? -1 : 1;
  const int height = structure.stamp.height - structure.sink;
  for (const int distance : {height, height / 2}) {
    if (distance > lattice_step && is_solid(evaluator, x, y + outwards * distance)) return false;
  }
  if (structure.level == 0) return true;
  const int half = structure.stamp.width / 2;
  return std::ranges::all_of(std::array{x - half, x + half}, [&](int end) {
    return is_solid(evaluator, end, y - outwards * structure.level) &&
           !is_solid(evaluator, end, y + outwards * structure.level);
  });
}

}  // namespace isohull::detail::recipe
