#include "formats/decode/png_filters.hpp"

#include <array>
#include <bit>
#include <climits>
#include <cstring>

#include "formats/decode/png_chunks.hpp"
#include "geometry/prefetch.hpp"

namespace isohull::detail {
namespace {

/// In the order of their numbers in the file.
enum class RowFilter : std::uint8_t { none, sub, up, average, paeth };

/// `differences` may be `row` itself.
struct FilteredRow {
  const std::uint8_t* differences;
  const std::uint8_t* above;
  std::uint8_t* row;
  std::size_t size;
};

template <RowFilter Filter>
int prediction(int left, int up, int corner) {
  if constexpr (Filter == RowFilter::sub) return left;
  if constexpr (Filter == RowFilter::average) return (left + up) / 2;
  // Paeth picks whichever of the three is nearest to left + up - corner. This form needs no branch.
  const int pivot = 3 * corner - left - up;
  const int low = std::min(left, up);
  const int high = std::max(left, up);
  const int unless_high = high <= pivot ? low : corner;
  return pivot <= low ? high : unless_high;
}

template <RowFilter Filter, std::size_t Step>
void restore_each_pixel(FilteredRow bytes, std::size_t begin, std::size_t end) {
  std::array<int, Step> left{};
  std::array<int, Step> corner{};
  std::copy_n(bytes.row + begin - Step, Step, left.begin());
  std::copy_n(bytes.above + begin - Step, Step, corner.begin());
  for (std::size_t pixel = begin; pixel < end; pixel += Step) {
    for (std::size_t byte = 0; byte < Step; ++byte) {
      const int up = bytes.above[pixel + byte];
      const int sum = bytes.differences[pixel + byte] + prediction<Filter>(left[byte], up, corner[byte]);
      left[byte] = sum & UINT8_MAX;
      corner[byte] = up;
      bytes.row[pixel + byte] = static_cast<std::uint8_t>(sum);
    }
  }
}

/// Most of a mask has no differences, and there a block repeats the row above or the pixel to its left.
/// Returns whether this one does, and so has been written.
template <RowFilter Filter, std::size_t Step, std::size_t Size>
bool restore_plain_block(FilteredRow bytes, std::size_t begin) {
  static constexpr std::array<std::uint8_t, Size> zeros{};
  if (Filter == RowFilter::average || std::memcmp(bytes.differences + begin, zeros.data(), Size) != 0)
    return false;
  std::uint8_t* const row = bytes.row + begin;
  if constexpr (Filter == RowFilter::paeth) {
    const std::uint8_t* const above = bytes.above + begin;
    if (std::memcmp(row - Step, above - Step, Step) == 0) {
      std::memcpy(row, above, Size);
      return true;
    }
    if (std::memcmp(above - Step, above, Size) != 0) return false;
  }
  std::array<std::uint8_t, Step> left{};
  std::memcpy(left.data(), row - Step, Step);
  for (std::size_t pixel = 0; pixel < Size; pixel += Step) std::memcpy(row + pixel, left.data(), Step);
  return true;
}

template <RowFilter Filter, std::size_t Step>
void restore_from_the_left(FilteredRow bytes) {
  constexpr std::size_t block = 16 * Step;
  for (std::size_t begin = 0; begin < bytes.size; begin += block) {
    const std::size_t end = std::min(begin + block, bytes.size);
    if (end - begin < block || !restore_plain_block<Filter, Step, block>(bytes, begin))
      restore_each_pixel<Filter, Step>(bytes, begin, end);
  }
}

template <RowFilter Filter>
void restore_from_the_left(FilteredRow bytes, std::size_t step) {
  switch (step) {
    case 1:
      return restore_from_the_left<Filter, 1>(bytes);
    case 2:
      return restore_from_the_left<Filter, 2>(bytes);
    case 3:
      return restore_from_the_left<Filter, 3>(bytes);
    case 4:
      return restore_from_the_left<Filter, 4>(bytes);
    case 6:
      return restore_from_the_left<Filter, 6>(bytes);
    default:
      assert(step == 8);
      return restore_from_the_left<Filter, 8>(bytes);
  }
}

void restore_row(RowFilter filter, FilteredRow bytes, std::size_t step) {
  switch (filter) {
    case RowFilter::none:
      if (bytes.differences != bytes.row) std::memcpy(bytes.row, bytes.differences, bytes.size);
      return;
    case RowFilter::sub:
      return restore_from_the_left<RowFilter::sub>(bytes, step);
    case RowFilter::up:
      for (std::size_t byte = 0; byte < bytes.size; ++byte)
        bytes.row[byte] = static_cast<std::uint8_t>(bytes.differences[byte] + bytes.above[byte]);
      return;
    case RowFilter::average:
      return restore_from_the_left<RowFilter::average>(bytes, step);
    case RowFilter::paeth:
      return restore_from_the_left<RowFilter::paeth>(bytes, step);
  }
  fail_as_corrupt_png("a row has an unknown filter");
}

/// Taking whole words apart lets the compiler vectorise this for any instruction set. The next row has
/// long left the cache, and is fetched meanwhile.
template <class Word>
void take_byte_of_words(const std::uint8_t* words, std::size_t byte, std::size_t count,
                        std::uint8_t* __restrict out) {
  const auto shift = static_cast<unsigned>(byte * CHAR_BIT);
  const auto take = [=](std::size_t first, std::size_t some) {
    for (std::size_t index = first; index < first + some; ++index) {
      Word word = 0;
      std::memcpy(&word, words + index * sizeof(Word), sizeof(Word));
      out[index] = static_cast<std::uint8_t>(word >> shift);
    }
  };
  constexpr std::size_t cache_line = 64;
  constexpr std::size_t block = 64;
  const std::uintptr_t next_row = reinterpret_cast<std::uintptr_t>(words) + count * sizeof(Word);
  std::size_t first = 0;
  for (; first + block <= count; first += block) {
    for (std::size_t offset = 0; offset < block * sizeof(Word); offset += cache_line)
      prefetch(std::bit_cast<const void*>(next_row + first * sizeof(Word) + offset));
    take(first, block);
  }
  take(first, count - first);
}

void take_byte(const std::uint8_t* pixels, std::size_t step, std::size_t byte, std::size_t count,
               std::uint8_t* out) {
  if (step == sizeof(std::uint32_t)) return take_byte_of_words<std::uint32_t>(pixels, byte, count, out);
  if (step == sizeof(std::uint16_t)) return take_byte_of_words<std::uint16_t>(pixels, byte, count, out);
  for (std::size_t index = 0; index < count; ++index) out[index] = pixels[index * step + byte];
}

}  // namespace

PngUnfilter::PngUnfilter(std::size_t row_size, std::size_t step) : row_size_(row_size), step_(step) {
  assert(step <= margin && row_size % step == 0);
  row_.assign(margin + row_size, 0);
  above_.assign(margin + row_size, 0);
}

void PngUnfilter::keep_only(std::size_t byte) {
  assert(kept_byte_.value_or(byte) == byte);
  if (kept_byte_) return;
  kept_byte_ = byte;
  take_byte(&row_[margin], step_, byte, row_size_ / step_, &above_[margin]);
  row_.swap(above_);
}

const std::uint8_t* PngUnfilter::restore(const std::uint8_t* stored) {
  const auto filter = static_cast<RowFilter>(*stored++);
  row_.swap(above_);
  std::uint8_t* const row = &row_[margin];
  if (kept_byte_) {
    const std::size_t pixels = row_size_ / step_;
    take_byte(stored, step_, *kept_byte_, pixels, row);
    restore_row(filter, {row, &above_[margin], row, pixels}, 1);
  } else {
    restore_row(filter, {stored, &above_[margin], row, row_size_}, step_);
  }
  return row;
}

}  // namespace isohull::detail
