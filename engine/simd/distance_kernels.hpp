// Vector kernels for the distance of vertices from a chord. Each tries the quick way for short chords first.
// Included by vector_kernels.cpp only.
#pragma once

#include "simd/long_chord_kernels.hpp"
#include "simd/short_chord_kernels.hpp"

namespace isohull::detail {
namespace {

inline std::uint32_t farthest_from_chord(TracedPoints points, std::uint32_t begin, std::uint32_t end,
                                         Vertex from, Vertex to) {
  const SpanPoints span{points.all, begin, end - begin, from, to};
  Deviation found{};
  if (!ShortChordGauge(always_split).measure(span, found))
    found = measure_any_span(span, points.has_long_edges, always_split);
  return found.farthest;
}

inline void measure_spans(TracedPoints points, const Span* spans, std::size_t count, std::int64_t tolerance,
                          Deviation* found) {
  const ShortChordGauge gauge(tolerance);
  const auto points_of = [all = points.all](Span span) -> SpanPoints {
    return {all, span.first + 1, span.last - span.first - 1, all[span.first], all[span.last]};
  };
  for (const Span* span = spans; span != spans + count; ++span, ++found) {
    if (span->last - span->first < 2) [[unlikely]] {
      *found = {};
    } else if (!gauge.measure(points_of(*span), *found)) [[unlikely]] {
      *found = measure_any_span(points_of(*span), points.has_long_edges, tolerance);
    }
  }
}

inline Suspect* find_suspects(const Vertex* vertices, const Probe* probes, std::size_t count, Suspect* out) {
  for (const Probe* probe = probes; probe != probes + count; ++probe) {
    Suspect* const end = find_suspects_of_short_chord(vertices, *probe, out);
    out = end != nullptr ? end : find_suspects_of_any_chord(vertices, *probe, out);
  }
  return out;
}

}  // namespace
}  // namespace isohull::detail
