#include "tiles/plane_codec.hpp"

#include <algorithm>

#include "tiles/equal_bytes.hpp"

namespace isohull::detail::wire {
namespace {

/// Where the values of a run come from.
enum class RunKind : std::uint8_t { literal, before, above, base };
constexpr int run_kind_bits = 2;

/// A shorter run would cost more than its values do as literals.
constexpr std::size_t shortest_run = 3;

struct RunOfBytes {
  RunKind kind;
  std::size_t length;
};

/// Sets a bit in the first byte that is 0, and in none before it.
std::uint64_t mark_first_zero(std::uint64_t word) {
  constexpr std::uint64_t low_bits = 0x0101010101010101;
  constexpr std::uint64_t high_bits = 0x8080808080808080;
  return (word - low_bits) & ~word & high_bits;
}

/// What each kind of run gives. It looks only at earlier values, and takes 0 where there is none.
struct Prediction {
  static constexpr std::size_t word = sizeof(std::uint64_t);

  std::uint64_t base_word_at(std::size_t index) const { return base.empty() ? 0 : word_at(&base[index]); }
  std::uint8_t at(RunKind kind, std::size_t index) const {
    if (kind == RunKind::base) return base.empty() ? 0 : base[index];
    const std::size_t back = kind == RunKind::above ? width : 1;
    return index < back ? 0 : values[index - back];
  }

  std::size_t length_of_run(RunKind kind, std::size_t first) const {
    const std::uint8_t* start = values.data() + first;
    const std::size_t left = values.size() - first;
    if (kind == RunKind::base)
      return base.empty() ? repeat_length(start, 0, left) : equal_length(start, &base[first], left);
    const std::size_t back = kind == RunKind::above ? width : 1;
    const std::size_t without_earlier = first < back ? std::min(back - first, left) : 0;
    const std::size_t zeros = repeat_length(start, 0, without_earlier);
    if (zeros < without_earlier || zeros == left) return zeros;
    return zeros + equal_length(start + zeros, start + zeros - back, left - zeros);
  }

  /// Skips values at which no run starts, eight at a time. Near the plane's ends it may stop too early.
  std::size_t skip_literals(std::size_t index) const {
    for (; index >= width && index + word + shortest_run <= values.size(); index += word) {
      std::uint64_t from_above = 0;
      std::uint64_t from_before = 0;
      std::uint64_t from_base = 0;
      for (std::size_t first = index; first < index + shortest_run; ++first) {
        const std::uint64_t own = word_at(&values[first]);
        from_above |= own ^ word_at(&values[first - width]);
        from_before |= own ^ word_at(&values[first - 1]);
        from_base |= own ^ base_word_at(first);
      }
      const std::uint64_t starts =
          mark_first_zero(from_above) | mark_first_zero(from_before) | mark_first_zero(from_base);
      if (starts != 0) return index + first_set_byte(starts);
    }
    return index;
  }

  /// Of length 0 if none is worth its code.
  RunOfBytes longest_run(std::size_t first) const {
    RunOfBytes longest{RunKind::literal, 0};
    for (const RunKind kind : {RunKind::above, RunKind::before, RunKind::base}) {
      // To be of use it must reach this value, which mostly rules it out at once.
      const std::size_t needed = first + std::max(longest.length, shortest_run - 1);
      if (needed >= values.size() || values[needed] != at(kind, needed)) continue;
      if (const std::size_t length = length_of_run(kind, first); first + length > needed)
        longest = {kind, length};
    }
    return longest;
  }

  std::span<const std::uint8_t> values;
  std::size_t width;
  std::span<const std::uint8_t> base;
};

void copy_from_above(std::span<std::uint8_t> values, std::size_t width, std::size_t index, std::size_t end) {
  for (; index < std::min(width, end); ++index) values[index] = 0;
  for (; index < end; index += width)
    std::copy_n(&values[index - width], std::min(width, end - index), &values[index]);
}

}  // namespace

void PlaneWriter::add(std::span<const std::uint8_t> values, std::size_t width,
                      std::span<const std::uint8_t> base) {
  assert(base.empty() || base.size() == values.size());
  const auto put_run = [this](RunOfBytes run) {
    put_varint(runs, (run.length - 1) << run_kind_bits | static_cast<std::size_t>(run.kind));
  };
  const Prediction prediction{values, width, base};
  std::size_t written = 0;
  const auto put_literals_until = [&](std::size_t end) {
    if (end == written) return;
    put_run({RunKind::literal, end - written});
    literals += as_text(values.subspan(written, end - written));
  };
  for (std::size_t index = 0; index < values.size(); index = prediction.skip_literals(index)) {
    const RunOfBytes run = prediction.longest_run(index);
    if (run.length == 0) {
      ++index;
      continue;
    }
    put_literals_until(index);
    put_run(run);
    index += run.length;
    written = index;
  }
  put_literals_until(values.size());
}

void PlaneWriter::append_to(std::string& out) const {
  put_sized(out, runs);
  put_sized(out, literals);
}

void PlaneReader::read(std::span<std::uint8_t> values, std::size_t width,
                       std::span<const std::uint8_t> base) {
  assert(base.empty() || base.size() == values.size());
  const Prediction prediction{values, width, base};
  for (std::size_t index = 0; index < values.size();) {
    const std::uint64_t code = runs_.varint();
    const auto kind = static_cast<RunKind>(code % (1U << run_kind_bits));
    const std::uint64_t length = (code >> run_kind_bits) + 1;
    runs_.expect(length <= values.size() - index);
    const std::size_t end = index + static_cast<std::size_t>(length);
    if (kind == RunKind::literal) {
      std::ranges::copy(literals_.take(length), values.subspan(index).begin());
    } else if (kind == RunKind::before || (kind == RunKind::base && base.empty())) {
      std::ranges::fill(values.subspan(index, end - index), prediction.at(kind, index));
    } else if (kind == RunKind::base) {
      std::ranges::copy(base.subspan(index, end - index), &values[index]);
    } else {
      copy_from_above(values, width, index, end);
    }
    index = end;
  }
}

}  // namespace isohull::detail::wire
