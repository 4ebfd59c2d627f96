// A vector as one run of bytes that compresses well: the first byte of every item, then the second, and so
// on.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace muster::ecs {

/// Appends the items to `bytes`, and frees them.
template <typename Item>
    requires std::has_unique_object_representations_v<Item>
void takePlanes(std::vector<Item>& items, std::vector<std::byte>& bytes) {
    const std::size_t count = items.size();
    const std::size_t start = bytes.size() + sizeof count;
    const std::span<const std::byte> source = std::as_bytes(std::span(items));
    bytes.resize(start + source.size());
    std::memcpy(&bytes[start - sizeof count], &count, sizeof count);
    for (std::size_t index = 0; index < source.size(); ++index) {
        bytes[start + (index % sizeof(Item) * count) + (index / sizeof(Item))] = source[index];
    }
    items = std::vector<Item>();
}

/// Takes what `takePlanes` wrote off the front of `bytes`.
template <typename Item>
void putPlanes(std::vector<Item>& items, std::span<const std::byte>& bytes) {
    std::size_t count = 0;
    std::memcpy(&count, bytes.data(), sizeof count);
    items.resize(count);
    const std::span<std::byte> target = std::as_writable_bytes(std::span(items));
    for (std::size_t index = 0; index < target.size(); ++index) {
        target[index] = bytes[sizeof count + (index % sizeof(Item) * count) + (index / sizeof(Item))];
    }
    bytes = bytes.subspan(sizeof count + target.size());
}

} // namespace muster::ecs
