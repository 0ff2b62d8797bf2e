#include "tiles/plane_codec.hpp"

#include <algorithm>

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

/// What each kind of run gives. It looks only at earlier values, and takes 0 where there is none.
struct Prediction {
  std::uint8_t at(RunKind kind, std::size_t index) const {
    if (kind == RunKind::base) return base.empty() ? 0 : base[index];
    const std::size_t back = kind == RunKind::above ? width : 1;
    return index < back ? 0 : values[index - back];
  }

  RunOfBytes longest_run(std::size_t first) const {
    RunOfBytes longest{RunKind::literal, 0};
    for (const RunKind kind : {RunKind::above, RunKind::before, RunKind::base}) {
      std::size_t end = first;
      while (end < values.size() && values[end] == at(kind, end)) ++end;
      if (end - first > longest.length) longest = {kind, end - first};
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
    if (run.length > 0)
      put_varint(runs, (run.length - 1) << run_kind_bits | static_cast<std::size_t>(run.kind));
  };
  const Prediction prediction{values, width, base};
  std::size_t waiting_literals = 0;
  for (std::size_t index = 0; index < values.size();) {
    const RunOfBytes run = prediction.longest_run(index);
    if (run.length < shortest_run) {
      put(literals, values[index++]);
      ++waiting_literals;
      continue;
    }
    put_run({RunKind::literal, waiting_literals});
    put_run(run);
    waiting_literals = 0;
    index += run.length;
  }
  put_run({RunKind::literal, waiting_literals});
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
