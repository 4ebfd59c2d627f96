// Where the parts of one table lie in each of its chunks:
//
//   | entity handles | column of fragment A | value of chunk fragment B | column of fragment C | ...
//
// A layout never changes, so all copies of a registry share it.
#pragma once

#include "core/ecs/part.h"
#include "core/math/ids.h"

#include <array>
#include <span>
#include <vector>

namespace muster::ecs {

/// Small enough to stay in cache while a processor works on it, and to share 2,000 agents among threads.
inline constexpr std::size_t chunkBytes = std::size_t{32} * 1024;

/// One part of a table. Entities whose shared values differ are in different tables.
struct Column {
    const PartType* type = nullptr;
    const void* shared = nullptr; ///< The registry's one copy of a shared value.

    friend bool operator==(const Column&, const Column&) = default;
};

/// A table's columns, in order of name and kind.
using Signature = std::vector<Column>;

/// Adds the column in its place, or replaces the one of its type.
void setColumn(Signature& signature, const Column& column);

/// Of its parts' names and kinds, which are the same in every process.
Hash hashOf(const Signature& signature);

class Layout {
public:
    explicit Layout(Signature signature);

    [[nodiscard]] const Signature& signature() const { return signature_; }
    [[nodiscard]] const PartSet& parts() const { return parts_; }
    [[nodiscard]] std::span<const PartType* const> chunkFragments() const { return chunkFragments_; }
    [[nodiscard]] std::uint32_t rowsPerChunk() const { return rowsPerChunk_; }
    [[nodiscard]] bool has(const PartType& type) const { return parts_[indexOf(type.id)]; }

    /// Where a fragment's column or a chunk fragment's value starts.
    [[nodiscard]] std::size_t offset(const PartType& type) const { return places_[indexOf(type.id)]; }

    [[nodiscard]] const void* shared(const PartType& type) const {
        return signature_[places_[indexOf(type.id)]].shared;
    }

private:
    /// Lays out that many rows, and says whether they fit.
    bool place(std::size_t rows);

    Signature signature_;
    PartSet parts_;
    std::vector<const PartType*> chunkFragments_;
    /// By PartId: a byte offset or, for a shared part, an index into the signature.
    std::array<std::uint16_t, maxPartTypes> places_{};
    std::uint32_t rowsPerChunk_ = 0;
};

} // namespace muster::ecs
