// Results: structs that the library allocates, and that isohull_free releases with all that they point to.
#pragma once

#include <string>

#include "capi/boundary.hpp"

namespace isohull::detail::capi {

/// Owns what a result points to.
class Keeper {
 public:
  template <class T>
  const T& keep(T value) {
    const auto kept = std::make_shared<const T>(std::move(value));
    kept_.push_back(kept);
    return *kept;
  }

  /// Keeps what `convert` makes of each element.
  template <class List, class Convert>
  const auto* array(const List& list, const Convert& convert) {
    return keep(converted(list, convert)).data();
  }

  const char* text(std::string content) { return keep(std::move(content)).c_str(); }
  const char* const* texts(std::span<const std::string> list);
  IsohullBytes bytes(std::string content);
  IsohullBytes bytes(std::span<const std::byte> content);
  IsohullTileList tiles(std::span<const TileCoord> list) { return {array(list, from_coord), list.size()}; }

 private:
  std::vector<std::shared_ptr<const void>> kept_;
};

/// Room for a struct of that size, which owns the keeper from now on.
void* allocate_result(Keeper keeper, std::size_t size);

/// Gives the caller the struct that `make(keeper)` returns.
template <class Struct, class Make>
IsohullStatus give(Struct** result, const Make& make) noexcept {
  return call([&] {
    Struct*& out = given(result, "the place for the result");
    Keeper keeper;
    const Struct made = make(keeper);
    out = new (allocate_result(std::move(keeper), sizeof(Struct))) Struct(made);
  });
}

/// The same for the text or the bytes that `make()` returns.
template <class Make>
IsohullStatus give_bytes(IsohullBytes** result, const Make& make) noexcept {
  return give(result, [&](Keeper& keeper) { return keeper.bytes(make()); });
}

}  // namespace isohull::detail::capi
