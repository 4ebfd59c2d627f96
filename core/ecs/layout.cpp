#include "core/ecs/layout.h"

#include "core/ecs/entity.h"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace muster::ecs {
namespace {

std::pair<std::string_view, PartKind> sortKey(const Column& column) {
    return {column.type->name, column.type->kind};
}

std::size_t alignedUp(std::size_t offset) {
    return (offset + columnAlignment - 1) / columnAlignment * columnAlignment;
}

} // namespace

void setColumn(Signature& signature, const Column& column) {
    const auto place = std::ranges::lower_bound(signature, sortKey(column), {}, sortKey);
    if (place == signature.end() || sortKey(*place) != sortKey(column)) {
        signature.insert(place, column);
    } else if (place->type == column.type) {
        *place = column;
    } else {
        throw std::logic_error(fmt::format("an entity cannot have two parts named '{}'", column.type->name));
    }
}

Hash hashOf(const Signature& signature) {
    Hash hash{};
    for (const Column& column : signature) {
        hash = hashText(column.type->name, hash);
        hash = hashBytes(std::as_bytes(std::span(&column.type->kind, 1)), hash);
    }
    return hash;
}

Layout::Layout(Signature signature) : signature_(std::move(signature)) {
    for (const Column& column : signature_) {
        if (column.type->kind == PartKind::PerChunk) {
            chunkFragments_.push_back(column.type);
        }
    }
    std::size_t rowBytes = sizeof(Entity);
    for (const Column& column : signature_) {
        parts_.set(indexOf(column.type->id));
        rowBytes += column.type->kind == PartKind::Fragment ? column.type->size : 0;
    }
    // Alignment and chunk fragments take the room of a few rows.
    rowsPerChunk_ = static_cast<std::uint32_t>(chunkBytes / rowBytes);
    while (rowsPerChunk_ > 0 && !place(rowsPerChunk_)) {
        --rowsPerChunk_;
    }
    if (rowsPerChunk_ == 0) {
        throw std::logic_error(fmt::format("an entity's parts must fit in a chunk of {} bytes", chunkBytes));
    }
}

bool Layout::place(std::size_t rows) {
    std::size_t end = rows * sizeof(Entity);
    for (std::size_t index = 0; index < signature_.size(); ++index) {
        const PartType& type = *signature_[index].type;
        std::size_t start = index;
        if (type.size > 0) {
            start = alignedUp(end);
            end = start + (type.kind == PartKind::Fragment ? rows * type.size : type.size);
        }
        places_[indexOf(type.id)] = static_cast<std::uint16_t>(start);
    }
    return end <= chunkBytes;
}

} // namespace muster::ecs
