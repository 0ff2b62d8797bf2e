#include "store/index.hpp"

#include <algorithm>

namespace isohull::detail::store {

Entry Entry::decode(Reader& reader) {
  const std::uint64_t bits = reader.varint();
  const Entry entry{static_cast<Kind>(bits & 3), (bits & 4) != 0, bits >> 3};
  reader.expect(bits == 0 || entry.kind == Kind::block ||
                (entry.kind == Kind::plain && entry.value <= 0xffff));
  return entry;
}

Page::Page(Range its_tiles, std::uint64_t offset, Reader content) : Page(its_tiles, {}) {
  for (Entry& entry : entries) {
    entry = Entry::decode(content);
    if (entry.kind != Entry::Kind::block) continue;
    content.expect(entry.value <= offset);
    entry.value = offset - entry.value;
  }
  content.expect(content.left() == 0);
}

Entry Page::append_to(std::string& bytes, std::uint64_t origin, std::uint32_t number) const {
  const auto is_like_first = [&](const Entry& entry) { return entry == entries[0]; };
  if (entries[0].kind != Entry::Kind::block && std::ranges::all_of(entries, is_like_first)) return entries[0];
  const std::uint64_t offset = origin + bytes.size();
  std::string content;
  for (Entry entry : entries) {
    if (entry.kind == Entry::Kind::block) entry.value = offset - entry.value;
    put_varint(content, entry.encode());
  }
  bytes += pack_with_spare(BlockKind::page, BlockKind::spare_page, content, number);
  return Entry::block(offset);
}

DirectoryChanges DirectoryChanges::decode(Reader content, std::uint64_t offset, std::uint32_t page_count) {
  DirectoryChanges changes;
  changes.previous = content.varint(offset - 1);
  for (std::uint32_t page = 0; content.left() > 0;) {
    const std::uint32_t first = page + static_cast<std::uint32_t>(content.varint(page_count - page));
    page = first + static_cast<std::uint32_t>(content.varint(page_count - first));
    content.expect(page > first);
    changes.runs.push_back({first, page, Entry::decode(content)});
  }
  return changes;
}

std::optional<Entry> DirectoryChanges::entry_of(std::uint32_t page) const {
  const auto run = std::ranges::upper_bound(runs, page, {}, &Run::end);
  if (run != runs.end() && run->first <= page) return run->entry;
  return previous == 0 ? std::optional(Entry()) : std::nullopt;
}

Directory::Directory(ByteSource& file, std::uint64_t latest, std::uint64_t end, std::uint32_t page_count) {
  const auto read = [&](std::uint64_t offset) {
    const std::string content =
        Block(file, offset, end, most_bytes(page_count)).content(BlockKind::directory);
    return DirectoryChanges::decode({content, file.name(), "the directory"}, offset, page_count);
  };
  for (std::uint64_t offset = latest; offset != 0; offset = read(offset).previous) chain_.push_back(offset);
  std::ranges::reverse(chain_);
  has_all_since_base_ = chain_.size() <= 2;
  for (const std::uint64_t offset : chain_) {
    const DirectoryChanges changes = read(offset);
    apply(changes);
    if (changes.previous == 0 || offset != latest) continue;
    for (const auto& [first, after, entry] : changes.runs) {
      has_all_since_base_ &= after == first + 1;
      changes_[first] = entry;
    }
  }
  repeated_changes_ = changes_.size();
}

void Directory::apply(const DirectoryChanges& changes) {
  for (const auto& [first, end, entry] : changes.runs) assign(first, end, entry);
}

void Directory::assign(std::uint32_t first, std::uint32_t end, Entry entry) {
  const Entry after = (*this)[end];
  steps_.erase(steps_.lower_bound(first), steps_.upper_bound(end));
  if (first == 0 || (*this)[first - 1] != entry) steps_[first] = entry;
  if (after != entry) steps_[end] = after;
}

void Directory::set(std::uint32_t page, Entry entry) {
  assign(page, page + 1, entry);
  changes_[page] = entry;
}

std::vector<std::uint32_t> Directory::present_pages() const {
  std::vector<std::uint32_t> pages;
  for (auto step = steps_.begin(); step != steps_.end(); ++step) {
    if (step->second.kind == Entry::Kind::absent) continue;
    for (std::uint32_t page = step->first; page < std::next(step)->first; ++page) pages.push_back(page);
  }
  return pages;
}

std::string Directory::encode(std::uint64_t previous) const {
  std::string content;
  put_varint(content, previous);
  std::uint32_t written = 0;
  const auto put_run = [&](std::uint32_t first, std::uint32_t end, Entry entry) {
    for (const std::uint64_t number :
         {std::uint64_t{first - written}, std::uint64_t{end - first}, entry.encode()})
      put_varint(content, number);
    written = end;
  };
  if (previous != 0) {
    for (const auto& [page, entry] : changes_) put_run(page, page + 1, entry);
  } else {
    for (auto step = steps_.begin(); step != steps_.end(); ++step) {
      if (step->second.kind != Entry::Kind::absent)
        put_run(step->first, std::next(step)->first, step->second);
    }
  }
  return content;
}

void Directory::mark_written(std::uint64_t previous, std::uint64_t offset) {
  changes_.clear();
  if (previous == 0) chain_.clear();
  chain_.push_back(offset);
}

/// Repeating n changes in each save has cost about n * n / 2 runs, and a whole block costs one for each step.
std::uint64_t Directory::base_of_next_save() const {
  constexpr std::uint64_t always_repeated = 16;
  const std::uint64_t repeated = repeated_changes_;
  const bool is_dear = repeated > always_repeated && repeated * repeated / 2 > steps_.size();
  return chain_.empty() || !has_all_since_base_ || is_dear ? 0 : chain_.front();
}

void Directory::mark_saved(std::uint64_t base, std::uint64_t offset) {
  chain_.clear();
  if (base == 0) {
    changes_.clear();
  } else {
    chain_.push_back(base);
  }
  chain_.push_back(offset);
  repeated_changes_ = changes_.size();
  has_all_since_base_ = true;
}

}  // namespace isohull::detail::store
