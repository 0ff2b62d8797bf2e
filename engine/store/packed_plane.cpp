// A packed plane is its first value, sized varints, and bits. Values go row by row. One whose left neighbour
// and three upper ones are equal is "even", and is taken to be like them. The varints name the even values
// that are not, each by how far its index is past the one before, or past 0. These and all uneven values have
// a number in the bits, from the lowest of each byte: n zeros, a one, and the low n bits of the number
// plus 1.
#include "store/packed_plane.hpp"

#include <cassert>

#include "tiles/equal_bytes.hpp"

namespace isohull::detail::store {
namespace {

using Level = std::uint8_t;

/// Packing looks at this many values at once. The guesses have no branches, so that the compiler can too.
constexpr std::size_t lanes = 16;
constexpr std::size_t bytes_of_a_word = sizeof(std::uint64_t);
constexpr int bits_of_a_byte = 8;
constexpr int longest_number_bits = 2 * bits_of_a_byte + 1;

/// A plane with a border, so that every value has earlier neighbours. Above it lies its first value, left of
/// each row the first value of the row above, and right of each row its last value.
class BorderedPlane {
 public:
  BorderedPlane(std::size_t side, Level first)
      : side_(side), values_((side + border) * stride() + 2 * lanes, first) {}

  std::size_t stride() const { return side_ + border + 1; }

  Level* row(std::size_t y) { return &values_[(y + border) * stride() + border]; }

  /// Gives the row the borders that its values need. The rows above must be complete.
  Level* start_row(std::size_t y) {
    Level* const above = row(y) - stride();
    above[side_] = above[side_ - 1];
    std::fill_n(row(y) - border, border, above[0]);
    return row(y);
  }

 private:
  static constexpr std::size_t border = 2;

  std::size_t side_;
  std::vector<Level> values_;
};

struct EarlierValues {
  EarlierValues(const Level* own, std::size_t stride)
      : left(own[-1]),
        two_left(own[-2]),
        above_left((own - stride)[-1]),
        above(*(own - stride)),
        above_right((own - stride)[1]),
        two_above(*(own - 2 * stride)) {}

  /// It is 0 for an even value.
  Level unevenness() const {
    return static_cast<Level>((left ^ above) | (above_left ^ above) | (above_right ^ above));
  }

  Level left;
  Level two_left;
  Level above_left;
  Level above;
  Level above_right;
  Level two_above;
};

/// A mask has all bits set or none.
Level mask_of(bool condition) { return static_cast<Level>(-static_cast<int>(condition)); }
Level chosen(Level mask, Level if_set, Level otherwise) {
  return static_cast<Level>((if_set & mask) | (otherwise & ~mask));
}
Level least(Level a, Level b) { return a < b ? a : b; }

/// Samples lie on a smooth slope between 0 and 255. A number is the zigzag form of the difference, modulo
/// 256, from where that slope leads.
struct SlopeGuess {
  static Level number_of(const EarlierValues& near, Level value) {
    const auto miss = static_cast<Level>(value - guess(near));
    return static_cast<Level>((miss + miss) ^ mask_of(miss > INT8_MAX));
  }

  static Level value_of(const EarlierValues& near, Level number) {
    return static_cast<Level>(guess(near) + ((number / 2) ^ mask_of(number % 2 != 0)));
  }

  static Level on_slope(Level sample) { return mask_of(static_cast<Level>(sample + 1) > 1); }

  /// It goes on from the left, or else from above, by the nearest step in that direction which is on the
  /// slope.
  static Level guess(const EarlierValues& near) {
    const Level has_left = on_slope(near.left);
    const Level has_above = on_slope(near.above);
    const Level start = chosen(has_above, chosen(has_left, near.left, near.above), near.left);
    const Level behind = chosen(has_left, near.two_left, near.two_above);
    const Level has_corner = has_left & has_above & on_slope(near.above_left);
    const Level has_line = on_slope(start) & on_slope(behind);
    const Level to = chosen(has_corner, near.above, start);
    const Level from = chosen(has_corner, near.above_left, chosen(has_line, behind, start));
    const Level lower = least(to, from);
    const Level rise = least(static_cast<Level>(to - lower), static_cast<Level>(~start));
    const Level fall = least(static_cast<Level>(from - lower), start);
    return static_cast<Level>(start + rise - fall);
  }
};

/// A material is mostly that of a neighbour. A number is the bits in which it differs from the likeliest,
/// except that the runner-up and 1 change places.
struct NeighbourGuess {
  static Level number_of(const EarlierValues& near, Level value) {
    return swapped(near, value ^ likeliest(near));
  }
  static Level value_of(const EarlierValues& near, Level number) {
    return swapped(near, number) ^ likeliest(near);
  }

  static Level likeliest(const EarlierValues& near) {
    return chosen(mask_of(near.above == near.above_left), near.left, near.above);
  }

  static Level swapped(const EarlierValues& near, Level difference) {
    Level runner_up = near.left ^ near.above;
    runner_up = chosen(mask_of(runner_up == 0), near.above_right ^ near.above, runner_up);
    runner_up = chosen(mask_of(runner_up == 0), 1, runner_up);
    return chosen(mask_of(difference == runner_up), 1,
                  chosen(mask_of(difference == 1), runner_up, difference));
  }
};

struct NumberCode {
  std::uint32_t bits;
  int length;
};

NumberCode code_of(Level number) {
  const std::uint32_t successor = number + 1U;
  const int zeros = static_cast<int>(std::bit_width(successor)) - 1;
  return {(2 * (successor - (1U << zeros)) + 1) << zeros, 2 * zeros + 1};
}

class NumberWriter {
 public:
  /// It writes a whole word at a time, so there must be room for one past the last number.
  explicit NumberWriter(char* out) : start_(out), next_(out) {}

  void put(NumberCode code) {
    pending_ |= std::uint64_t{code.bits} << pending_bits_;
    pending_bits_ += static_cast<unsigned>(code.length);
    std::memcpy(next_, &pending_, sizeof(pending_));
    const unsigned done = pending_bits_ / bits_of_a_byte;
    next_ += done;
    pending_ >>= done * bits_of_a_byte;
    pending_bits_ %= bits_of_a_byte;
  }

  std::size_t size() const { return static_cast<std::size_t>(next_ - start_) + (pending_bits_ > 0 ? 1 : 0); }

 private:
  char* start_;
  char* next_;
  std::uint64_t pending_ = 0;
  unsigned pending_bits_ = 0;
};

class NumberReader {
 public:
  explicit NumberReader(Reader& packed)
      : packed_(packed), bytes_(packed.take(packed.left())), size_(bytes_.size()) {
    bytes_.append(bytes_of_a_word, '\0');
  }

  Level next() {
    const std::uint64_t bits =
        word_at(reinterpret_cast<const Level*>(&bytes_[place_ / bits_of_a_byte])) >> place_ % bits_of_a_byte;
    const int zeros = std::countr_zero(bits);
    place_ += static_cast<std::size_t>(2 * zeros + 1);
    if (zeros > bits_of_a_byte || place_ > size_ * bits_of_a_byte) packed_.expect(false);
    const std::uint64_t top_bit = 1U << zeros;
    return static_cast<Level>(top_bit + (bits >> (zeros + 1) & (top_bit - 1)) - 1);
  }

  bool is_at_end() const { return place_ + bits_of_a_byte > size_ * bits_of_a_byte; }

 private:
  const Reader& packed_;
  std::string bytes_;
  std::size_t size_;
  std::size_t place_ = 0;
};

/// Whether `lanes` values from here on are all even, and like their neighbours.
bool is_all_alike(const Level* own, std::size_t stride) {
  const Level* const above = own - stride;
  const std::uint64_t alike = own[-1] * (UINT64_MAX / UINT8_MAX);
  std::uint64_t differences = 0;
  for (const Level* word : {own, own + bytes_of_a_word, above - 1, above + 1, above + 1 + bytes_of_a_word})
    differences |= word_at(word) ^ alike;
  return differences == 0;
}

struct LaneNumbers {
  std::array<Level, lanes> numbers;
  std::array<Level, lanes> unevenness;
  /// 1 for each value whose number is stored.
  std::array<Level, lanes> is_stored;

  unsigned stored_lanes() const {
    constexpr std::uint64_t gathers_low_bits = 0x0102040810204080;
    const auto gathered = [this](std::size_t first) {
      return static_cast<unsigned>(word_at(&is_stored[first]) * gathers_low_bits >> 7 * bits_of_a_byte);
    };
    return gathered(0) | gathered(bytes_of_a_word) << bytes_of_a_word;
  }
};

template <class Guess>
LaneNumbers numbers_from(const Level* own, std::size_t stride) {
  LaneNumbers found;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    const EarlierValues near(own + lane, stride);
    found.numbers[lane] = Guess::number_of(near, own[lane]);
    found.unevenness[lane] = near.unevenness();
    found.is_stored[lane] = least(near.unevenness() | (own[lane] ^ near.above), 1);
  }
  return found;
}

}  // namespace

std::optional<std::string> pack_plane(PlaneKind kind, std::span<const std::uint8_t> values,
                                      std::size_t side) {
  assert(side > 0 && values.size() == side * side);
  static const auto codes = [] {
    std::array<NumberCode, UINT8_MAX + 1> all{};
    for (std::size_t number = 0; number < all.size(); ++number)
      all[number] = code_of(static_cast<Level>(number));
    return all;
  }();
  const std::size_t limit = values.size() / 2;
  std::string bits(limit + side * longest_number_bits / bits_of_a_byte + 2 * bytes_of_a_word, '\0');
  NumberWriter writer(bits.data());
  std::string surprises;
  std::size_t latest_surprise = 0;
  BorderedPlane plane(side, values[0]);
  const std::size_t stride = plane.stride();
  for (std::size_t y = 0; y < side; ++y) std::copy_n(&values[y * side], side, plane.start_row(y));

  for (std::size_t y = 0; y < side && writer.size() <= limit; ++y) {
    const Level* const row = plane.row(y);
    for (std::size_t x = 0; x < side; x += lanes) {
      if (is_all_alike(row + x, stride)) continue;
      const LaneNumbers found = kind == PlaneKind::samples ? numbers_from<SlopeGuess>(row + x, stride)
                                                           : numbers_from<NeighbourGuess>(row + x, stride);
      const unsigned inside = (1U << std::min(lanes, side - x)) - 1;
      for (unsigned stored = found.stored_lanes() & inside; stored != 0; stored &= stored - 1) {
        const auto lane = static_cast<std::size_t>(std::countr_zero(stored));
        writer.put(codes[found.numbers[lane]]);
        if (found.unevenness[lane] != 0) continue;
        const std::size_t index = y * side + x + lane;
        put_varint(surprises, index - std::exchange(latest_surprise, index));
      }
    }
  }
  std::string packed(1, static_cast<char>(values[0]));
  put_sized(packed, surprises);
  packed.append(bits, 0, writer.size());
  if (packed.size() > limit) return std::nullopt;
  return packed;
}

std::vector<std::uint8_t> unpack_plane(PlaneKind kind, Reader packed, std::size_t side) {
  Level first = 0;
  packed.get(first);
  Reader surprises = packed.over(packed.take_sized());
  NumberReader numbers(packed);
  const std::size_t count = side * side;
  const auto surprise_after = [&](std::size_t index) {
    return surprises.left() > 0 ? index + surprises.count(count - 1 - index) : count;
  };
  std::size_t surprise = surprise_after(0);
  BorderedPlane plane(side, first);
  const std::size_t stride = plane.stride();
  std::vector<std::uint8_t> values(count);
  for (std::size_t y = 0; y < side; ++y) {
    Level* const row = plane.start_row(y);
    std::copy_n(row - stride, side, row);  // Even values are then right already.
    for (std::size_t x = 0; x < side; ++x) {
      if (EarlierValues(row + x, stride).unevenness() == 0) {
        const Level* const above = row + x - stride;
        const std::size_t even = equal_length(above, above + 1, side - x);
        const std::size_t until_surprise = surprise - (y * side + x);
        x += std::min(even, until_surprise);
        if (until_surprise < even) surprise = surprise_after(surprise);
        if (x == side) break;
      }
      const EarlierValues near(row + x, stride);
      const Level number = numbers.next();
      row[x] = kind == PlaneKind::samples ? SlopeGuess::value_of(near, number)
                                          : NeighbourGuess::value_of(near, number);
    }
    std::copy_n(row, side, &values[y * side]);
  }
  packed.expect(surprise == count && numbers.is_at_end());
  return values;
}

}  // namespace isohull::detail::store
