#include "core/state/column_reader.h"

#include "core/base/input_error.h"
#include "core/base/little_endian.h"
#include "core/base/spelling.h"
#include "core/state/scalars.h"

#include <bit>
#include <fmt/core.h>

namespace muster {
namespace {

/// A stored value takes about as much memory as it has bytes. This leaves room for maps' nodes, for the
/// unfilled chunks of a few tables, and for fields that a later version adds.
constexpr std::uint64_t memoryPerStoredByte = 64;
constexpr std::uint64_t memoryForAnyState = std::uint64_t{16} << 20U;

/// Far more than any version has.
constexpr std::size_t mostColumns = 10'000;

bool isInteger(StateKind kind) {
    return kind == StateKind::Unsigned || kind == StateKind::Signed;
}

template <std::size_t Size>
void copyFromPlanes(const unsigned char* planes, std::size_t rows, std::byte* first, std::size_t stride,
                    std::size_t count) {
    if (Size == 1 && stride == 1) {
        std::copy_n(reinterpret_cast<const std::byte*>(planes), count, first);
        return;
    }
    for (std::size_t row = 0; row < count; ++row) {
        // Gathered first, so that each value is one store.
        const auto value = [&]<std::size_t... Plane>(std::index_sequence<Plane...>) {
            return ((std::uint64_t{planes[Plane * rows + row]} << (8 * Plane)) | ...);
        }(std::make_index_sequence<Size>());
        std::memcpy(first + row * stride, &value, Size);
    }
}

/// Whether an integer keeps its value in another type.
bool fitsIn(std::uint64_t bits, bool isNegative, const StateType& type) {
    const std::uint64_t kept = bits & (UINT64_MAX >> (64 - 8 * type.size));
    if (type.kind == StateKind::Unsigned) {
        return !isNegative && kept == bits;
    }
    const std::int64_t value = signExtended(kept, type.size);
    return std::bit_cast<std::uint64_t>(value) == bits && (value < 0) == isNegative;
}

[[noreturn]] void refuseNewerState(std::string_view field, std::string_view what) {
    throw InputError({}, cited(field),
                     fmt::format("the stored data needs a newer Muster: this one has no {}", what));
}

} // namespace

void refuseState(std::string_view field, std::string_view cause) {
    throw InputError({}, std::string(field), fmt::format("the stored data is damaged: {}", cause));
}

ColumnReader::ColumnReader(std::string_view bytes)
    : memoryLeft_(memoryForAnyState + bytes.size() * memoryPerStoredByte) {
    for (ByteReader reader(bytes, "the stored data is damaged: its columns end too soon"); !reader.atEnd();) {
        const auto shortText = [&] { return reader.take(reader.integer<std::uint8_t>()); };
        const std::string_view name = shortText();
        Column column;
        column.kind = static_cast<StateKind>(reader.integer<std::uint8_t>());
        column.size = reader.integer<std::uint8_t>();
        column.choices.resize(reader.integer<std::uint8_t>());
        std::ranges::generate(column.choices, shortText);
        column.rows = reader.integer<std::uint32_t>();
        column.planes = reinterpret_cast<const unsigned char*>(reader.take(column.rows * column.size).data());
        if (!std::has_single_bit(column.size) || column.size > sizeof(std::uint64_t)) {
            refuseState(cited(name), "no value has this size");
        }
        if (!columns_.emplace(name, std::move(column)).second || columns_.size() > mostColumns) {
            refuseState(cited(name), "it is one column too many");
        }
    }
}

void ColumnReader::read(std::string_view name, const StateType& type, std::byte* first, std::size_t count) {
    auto root = roots_.find(name);
    if (root == roots_.end()) {
        root = roots_.emplace(name, makeNode(type, std::string(name))).first;
    }
    readValues(root->second, first, type.size, count);
}

void ColumnReader::claimMemory(std::string_view name, std::uint64_t bytes) {
    if (bytes > memoryLeft_) {
        refuseState(name, "it counts more than is stored");
    }
    memoryLeft_ -= bytes;
}

void ColumnReader::finish() const {
    for (const auto& [name, column] : columns_) {
        if (column.rowsRead == 0 && column.rows > 0) {
            refuseNewerState(name, "such field");
        }
        if (column.rowsRead < column.rows) {
            refuseState(name, "it has too many values");
        }
    }
}

ColumnReader::Node ColumnReader::makeNode(const StateType& type, const std::string& path) {
    Node node{.type = &type, .path = path};
    if (type.kind == StateKind::Struct) {
        for (const StateField& field : type.fields) {
            node.children.push_back(makeNode(*field.type, path + '.' + std::string(field.name)));
        }
    } else if (type.kind == StateKind::List) {
        node.children = {makeNode(stateTypeOf<std::uint32_t>(), path + "#"),
                         makeNode(*type.list.item, itemPathOf(type, path))};
    } else if (const auto found = columns_.find(path); found != columns_.end()) {
        node.column = &found->second;
        const bool isSame = node.column->kind == type.kind && node.column->size == type.size;
        if (!isSame && !(isInteger(node.column->kind) && isInteger(type.kind))) {
            refuseState(path, "it has values of the wrong kind");
        }
        for (const std::string_view choice : node.column->choices) {
            node.choices.push_back(std::ranges::find(type.choices, choice) - type.choices.begin());
        }
    }
    return node;
}

void ColumnReader::readValues(const Node& node, std::byte* first, std::size_t stride, std::size_t count) {
    for (std::size_t index = 0; index < node.type->fields.size() && count > 0; ++index) {
        readValues(node.children[index], first + node.type->fields[index].offset, stride, count);
    }
    for (std::size_t row = 0; node.type->kind == StateKind::List && row < count; ++row) {
        readList(node, first + row * stride);
    }
    if (node.column != nullptr) {
        if (count > node.column->rows - node.column->rowsRead) {
            refuseState(node.path, "it has too few values");
        }
        readScalars(node, first, stride, count);
        node.column->rowsRead += count;
    }
}

void ColumnReader::readList(const Node& node, std::byte* list) {
    const Node& length = node.children.front();
    if (length.column == nullptr) {
        return;
    }
    const StateList& access = node.type->list;
    std::uint32_t count = 0;
    readValues(length, reinterpret_cast<std::byte*>(&count), 0, 1);
    if (count > access.mostItems) {
        refuseState(length.path, "it is too large");
    }
    claimMemory(length.path, std::uint64_t{count} * std::max(access.item->size, access.heapBytesPerItem));
    access.replace(list, count, [&](std::byte* items) {
        readValues(node.children.back(), items, access.item->size, count);
    });
}

void ColumnReader::readScalars(const Node& node, std::byte* first, std::size_t stride, std::size_t count) {
    const Column& column = *node.column;
    const StateType& type = *node.type;
    const unsigned char* planes = column.planes + column.rowsRead;
    // Nearly all bytes of a state are such numbers, of which any pattern is a value.
    if (column.kind == type.kind && column.size == type.size && type.kind != StateKind::Bool &&
        type.kind != StateKind::Choice) {
        withScalarSize(type.size,
                       [&](auto size) { copyFromPlanes<size>(planes, column.rows, first, stride, count); });
        return;
    }
    for (std::size_t row = 0; row < count; ++row) {
        std::uint64_t bits = 0;
        for (std::size_t plane = 0; plane < column.size; ++plane) {
            bits |= std::uint64_t{planes[plane * column.rows + row]} << (8 * plane);
        }
        const bool isNegative = column.kind == StateKind::Signed && signExtended(bits, column.size) < 0;
        bits = isNegative ? static_cast<std::uint64_t>(signExtended(bits, column.size)) : bits;
        if ((type.kind == StateKind::Bool && bits > 1) ||
            (type.kind == StateKind::Choice && bits >= node.choices.size()) ||
            (isInteger(type.kind) && !fitsIn(bits, isNegative, type))) {
            refuseState(node.path, "a value is out of range");
        }
        if (type.kind == StateKind::Choice && node.choices[bits] == type.choices.size()) {
            refuseNewerState(node.path, "value " + cited(column.choices[bits]));
        }
        bits = type.kind == StateKind::Choice ? node.choices[bits] : bits;
        std::memcpy(first + row * stride, &bits, type.size);
    }
}

} // namespace muster
