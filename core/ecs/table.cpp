#include "core/ecs/table.h"

#include "core/base/assert.h"
#include "core/jobs/jobs.h"

#include <cstring>

#include <boost/container/small_vector.hpp>

namespace muster::ecs {

Table& Table::operator=(const Table& other) {
    if (this == &other) {
        return *this;
    }
    layout_ = other.layout_;
    size_ = other.size_;
    chunks_.resize(other.chunks_.size());
    for (std::size_t index = 0; index < chunks_.size(); ++index) {
        if (!chunks_[index]) {
            chunks_[index] = std::make_unique_for_overwrite<Memory>();
        }
        *chunks_[index] = *other.chunks_[index];
    }
    return *this;
}

Table::Row Table::append(std::span<const Entity> entities) {
    const Row first = size_;
    const Row full = layout_->rowsPerChunk();
    while (!entities.empty()) {
        if (size_ == chunks_.size() * full) {
            // The gaps between its columns stay zero, so that it can be hashed whole.
            chunks_.push_back(std::make_unique<Memory>());
        }
        resetChunkFragments(chunks_.size() - 1);
        const Row row = size_;
        const std::size_t count = std::min<std::size_t>(entities.size(), chunks_.size() * full - row);
        size_ += static_cast<Row>(count);
        std::ranges::copy(entities.first(count), &entityAt(row));
        entities = entities.subspan(count);
    }
    return first;
}

Entity Table::remove(Row row) {
    MUSTER_ASSERT(row < size_);
    const Row last = size_ - 1;
    const Entity moved = entityAt(last);
    if (row != last) {
        entityAt(row) = moved;
        copyRow(row, *this, last);
        resetChunkFragments(row / layout_->rowsPerChunk());
    }
    size_ = last;
    if (size_ % layout_->rowsPerChunk() == 0) {
        chunks_.pop_back();
    }
    return moved;
}

void Table::fill(const PartType& type, const void* value, Row first, Row last) {
    const Row full = layout_->rowsPerChunk();
    while (first < last) {
        // Within a chunk, each copy doubles what is filled.
        const Row count = std::min(last - first, full - first % full);
        std::byte* const start = cell(type, first);
        std::memcpy(start, value, type.size);
        for (std::size_t filled = 1; filled < count; filled *= 2) {
            std::memcpy(start + filled * type.size, start,
                        std::min<std::size_t>(filled, count - filled) * type.size);
        }
        first += count;
    }
}

void Table::reorder(Row first, std::span<const Row> sources) {
    const Row full = layout_->rowsPerChunk();
    MUSTER_ASSERT(first % full == 0 && first + sources.size() <= size_);
    std::vector<std::pair<const std::byte*, Row>> places;
    places.reserve(sources.size());
    for (const Row source : sources) {
        places.emplace_back(chunks_[source / full]->bytes.data(), source % full);
    }
    // Each column's offset in a chunk, and the size of one value. The entities come first.
    std::vector<std::pair<std::size_t, std::size_t>> columns{{0, sizeof(Entity)}};
    for (const Column& column : layout_->signature()) {
        if (column.type->kind == PartKind::Fragment) {
            columns.emplace_back(layout_->offset(*column.type), column.type->size);
        }
    }
    parallelFor(columns.size(), [&](std::size_t index) {
        const auto [offset, size] = columns[index];
        // NOLINTNEXTLINE(*-avoid-c-arrays): unlike a vector, it is not zeroed.
        const auto sorted = std::make_unique_for_overwrite<std::byte[]>(places.size() * size);
        for (std::size_t nth = 0; const auto& [bytes, row] : places) {
            std::memcpy(&sorted[nth++ * size], bytes + offset + row * size, size);
        }
        for (std::size_t nth = 0; nth < places.size(); nth += full) {
            std::memcpy(&chunks_[(first + nth) / full]->bytes[offset], &sorted[nth * size],
                        std::min<std::size_t>(full, places.size() - nth) * size);
        }
    });
    for (std::size_t nth = 0; nth < places.size(); nth += full) {
        resetChunkFragments((first + nth) / full);
    }
}

void Table::copyRow(Row row, const Table& source, Row sourceRow) {
    for (const Column& column : layout_->signature()) {
        const PartType& type = *column.type;
        if (type.kind == PartKind::Fragment && source.layout_->has(type)) {
            std::memcpy(cell(type, row), source.cell(type, sourceRow), type.size);
        }
    }
}

std::size_t Table::bytes() const {
    return sizeof(Table) + (chunks_.size() * sizeof(Memory)) + (chunks_.capacity() * sizeof(chunks_[0]));
}

// A chunk that is not full has stale rows, so it is hashed by column, with XXH3's quicker unseeded form.
Hash Table::hashOfChunk(std::size_t index) const {
    if (rowsIn(index) == layout_->rowsPerChunk()) {
        return hashBytes(chunks_[index]->bytes);
    }
    constexpr std::size_t usualPieces = 32;
    boost::container::small_vector<Hash, usualPieces> pieces{
        hashBytes(std::as_bytes(chunk(index).entities()))};
    forEachValueRun(index, [&](const PartType& type, const std::byte* first, std::size_t count) {
        pieces.push_back(hashBytes({first, count * type.size}));
    });
    return hashBytes(std::as_bytes(std::span(pieces.data(), pieces.size())));
}

Hash Table::hash(std::span<const Hash> ofChunks, Hash seed) const {
    std::vector<Hash> hashes(ofChunks.begin(), ofChunks.end());
    hashes.push_back(hashOf(layout_->signature()));
    return hashBytes(std::as_bytes(std::span(hashes)), seed);
}

Entity& Table::entityAt(Row row) const {
    const Row full = layout_->rowsPerChunk();
    return chunk(row / full).entities()[row % full];
}

std::byte* Table::cell(const PartType& type, Row row) const {
    MUSTER_ASSERT(row < size_ && layout_->has(type));
    const Row full = layout_->rowsPerChunk();
    return &chunks_[row / full]->bytes[layout_->offset(type) + (row % full * type.size)];
}

void Table::resetChunkFragments(std::size_t chunk) {
    for (const PartType* type : layout_->chunkFragments()) {
        std::memcpy(&chunks_[chunk]->bytes[layout_->offset(*type)], type->initial, type->size);
    }
}

} // namespace muster::ecs
