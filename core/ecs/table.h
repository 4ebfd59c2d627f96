// The entities that have one set of parts, as rows packed into chunks of a fixed size. Removing a row moves
// the last one into its place, so only the last chunk is ever partly filled.
#pragma once

#include "core/base/assert.h"
#include "core/base/large_blocks.h"
#include "core/ecs/entity.h"
#include "core/ecs/layout.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace muster::ecs {

/// One chunk's memory and the layout to read it by. Query and EntityView put types and constness on it.
class RawChunk {
public:
    RawChunk(const Layout& layout, std::byte* bytes, std::uint32_t rows)
        : layout_(&layout), bytes_(bytes), rows_(rows) {}

    [[nodiscard]] std::span<Entity> entities() const { return {at<Entity>(0), rows_}; }

    template <Part P>
    [[nodiscard]] bool has() const {
        return layout_->has(partType<P>());
    }

    /// The first of a fragment's column, or the one value of another part. Null if the table lacks the part.
    template <Part P>
    [[nodiscard]] AccessOf<P>* find() const {
        static_assert(PartTraits<P>::kind != PartKind::Tag, "a tag has no value");
        const PartType& type = partType<P>();
        if (!layout_->has(type)) {
            return nullptr;
        }
        if constexpr (PartTraits<P>::kind == PartKind::Shared) {
            return static_cast<AccessOf<P>*>(layout_->shared(type));
        } else {
            return at<AccessOf<P>>(layout_->offset(type));
        }
    }

private:
    template <typename T>
    [[nodiscard]] T* at(std::size_t offset) const {
        return reinterpret_cast<T*>(bytes_ + offset);
    }

    const Layout* layout_;
    std::byte* bytes_;
    std::uint32_t rows_;
};

class Table {
public:
    using Row = std::uint32_t;

    explicit Table(Signature signature) : layout_(std::make_shared<const Layout>(std::move(signature))) {}
    Table(const Table& other) { *this = other; }
    Table(Table&&) noexcept = default;
    /// Copies into the chunks that this table already has.
    Table& operator=(const Table& other);
    Table& operator=(Table&&) noexcept = default;
    ~Table() = default;

    [[nodiscard]] const Layout& layout() const { return *layout_; }
    [[nodiscard]] Row size() const { return size_; }
    [[nodiscard]] std::size_t chunkCount() const { return chunks_.size(); }

    [[nodiscard]] RawChunk chunk(std::size_t index) const {
        return {*layout_, chunks_[index]->bytes.data(), rowsIn(index)};
    }

    /// The signature must have the same parts.
    void setSharedValues(Signature signature) {
        MUSTER_ASSERT(hashOf(signature) == hashOf(layout_->signature()));
        layout_ = std::make_shared<const Layout>(std::move(signature));
    }

    /// Adds rows whose fragments the caller must then write, and returns the first.
    Row append(std::span<const Entity> entities);

    /// Returns the entity that was last, which now has this row unless it is the one removed.
    Entity remove(Row row);

    /// Sets a fragment in the rows from `first` up to but not including `last`.
    void fill(const PartType& type, const void* value, Row first, Row last);

    /// Row `first + n` takes what row `sources[n]` had. Those are the same rows in another order.
    void reorder(Row first, std::span<const Row> sources);

    /// Copies the fragments that both tables have.
    void copyRow(Row row, const Table& source, Row sourceRow);

    [[nodiscard]] Entity& entityAt(Row row) const;
    [[nodiscard]] std::span<const std::byte> valueAt(const PartType& type, Row row) const {
        return {cell(type, row), type.size};
    }

    /// Calls `visit(type, first, count)` for the values of each of a chunk's fragments and chunk fragments.
    void forEachValueRun(std::size_t chunk, const auto& visit) const {
        for (const Column& column : layout_->signature()) {
            if (const PartType& type = *column.type; type.size > 0) {
                visit(type, &chunks_[chunk]->bytes[layout_->offset(type)],
                      type.kind == PartKind::Fragment ? rowsIn(chunk) : Row{1});
            }
        }
    }

    [[nodiscard]] std::size_t bytes() const;
    [[nodiscard]] Hash hashOfChunk(std::size_t index) const;
    [[nodiscard]] Hash hash(std::span<const Hash> ofChunks, Hash seed) const;

private:
    struct alignas(columnAlignment) Memory {
        static void* operator new(std::size_t size) { return allocateBlock(size); }
        static void operator delete(void* block) { releaseBlock(block, chunkBytes); }

        std::array<std::byte, chunkBytes> bytes;
    };

    [[nodiscard]] Row rowsIn(std::size_t index) const {
        const Row full = layout_->rowsPerChunk();
        return std::min(full, size_ - (static_cast<Row>(index) * full));
    }

    [[nodiscard]] std::byte* cell(const PartType& type, Row row) const;
    void resetChunkFragments(std::size_t chunk);

    std::shared_ptr<const Layout> layout_;
    std::vector<std::unique_ptr<Memory>> chunks_;
    Row size_ = 0;
};

} // namespace muster::ecs
