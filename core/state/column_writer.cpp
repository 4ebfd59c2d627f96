#include "core/state/column_writer.h"

#include "core/base/assert.h"
#include "core/base/little_endian.h"
#include "core/state/scalars.h"

namespace muster {
namespace {

void appendShortText(std::string& bytes, std::string_view text) {
    MUSTER_ASSERT(text.size() <= UINT8_MAX);
    appendInteger(bytes, static_cast<std::uint8_t>(text.size()));
    bytes += text;
}

constexpr std::size_t planeBatch = 16;

/// Each round takes the even bytes apart from the odd ones, in a loop that the compiler gives to SIMD. The
/// planes are `stride` apart.
template <std::size_t Size>
void splitBatch(const void* values, char* planes, std::size_t stride) {
    if constexpr (Size == 1) {
        std::memcpy(planes, values, planeBatch);
    } else {
        constexpr std::size_t half = planeBatch * Size / 2;
        std::array<std::uint16_t, half> pairs{};
        std::array<std::uint8_t, half> even{};
        std::array<std::uint8_t, half> odd{};
        std::memcpy(pairs.data(), values, sizeof pairs);
        for (std::size_t index = 0; index < half; ++index) {
            even[index] = static_cast<std::uint8_t>(pairs[index]);
            odd[index] = static_cast<std::uint8_t>(pairs[index] >> 8U);
        }
        splitBatch<Size / 2>(even.data(), planes, 2 * stride);
        splitBatch<Size / 2>(odd.data(), planes + stride, 2 * stride);
    }
}

/// The first byte of every value, then the second, and so on. What most rows share then compresses to almost
/// nothing.
void appendBytePlanes(std::string& bytes, std::span<const std::byte> values, std::size_t valueSize) {
    if (valueSize == 1) {
        bytes.append(reinterpret_cast<const char*>(values.data()), values.size());
        return;
    }
    bytes.resize(bytes.size() + values.size());
    char* planes = bytes.data() + bytes.size() - values.size();
    withScalarSize(valueSize, [&](auto size) {
        const std::size_t rows = values.size() / size;
        const std::size_t inBatches = rows - rows % planeBatch;
        for (std::size_t row = 0; row < inBatches; row += planeBatch) {
            splitBatch<size>(&values[row * size], planes + row, rows);
        }
        for (std::size_t plane = 0; plane < size; ++plane) {
            for (std::size_t row = inBatches; row < rows; ++row) {
                planes[plane * rows + row] = static_cast<char>(values[row * size + plane]);
            }
        }
    });
}

} // namespace

ColumnWriter::Node::Node(const StateType& valueType, std::string valuePath)
    : type(&valueType), path(std::move(valuePath)) {
    for (const StateField& field : type->fields) {
        children.emplace_back(*field.type, path + '.' + std::string(field.name));
    }
    if (type->kind == StateKind::List) {
        children.emplace_back(*type->list.item, itemPathOf(*type, path));
    }
}

void ColumnWriter::Node::add(const std::byte* first, std::size_t stride, std::size_t count) {
    if (type->kind == StateKind::Struct) {
        for (std::size_t index = 0; index < children.size(); ++index) {
            children[index].add(first + type->fields[index].offset, stride, count);
        }
    } else if (type->kind == StateKind::List) {
        for (const std::byte* list = first; count-- > 0; list += stride) {
            const auto length =
                std::bit_cast<std::array<std::byte, 4>>(static_cast<std::uint32_t>(type->list.count(list)));
            values.insert(values.end(), length.begin(), length.end());
            type->list.visit(list, [this](const std::byte* items, std::size_t run) {
                children.front().add(items, type->list.item->size, run);
            });
        }
    } else if (stride == type->size) {
        values.insert(values.end(), first, first + count * stride);
    } else {
        values.resize(values.size() + count * type->size);
        std::byte* out = values.data() + values.size() - count * type->size;
        withScalarSize(type->size, [&](auto size) {
            for (std::size_t row = 0; row < count; ++row) {
                std::memcpy(out + row * size, first + row * stride, size);
            }
        });
    }
}

void ColumnWriter::Node::clear() {
    values.clear();
    std::ranges::for_each(children, &Node::clear);
}

void ColumnWriter::Node::forEachColumn(const auto& visit) const {
    if (!values.empty() && type->kind == StateKind::List) {
        visit(path + "#", stateTypeOf<std::uint32_t>(), values);
    } else if (!values.empty()) {
        visit(path, *type, values);
    }
    for (const Node& child : children) {
        child.forEachColumn(visit);
    }
}

void ColumnWriter::add(StateView first, std::size_t count) {
    auto root = roots_.find(first.name);
    if (root == roots_.end()) {
        root = roots_.emplace(first.name, Node(*first.type, std::string(first.name))).first;
    }
    MUSTER_ASSERT(root->second.type == first.type);
    root->second.add(first.bytes, first.type->size, count);
}

void ColumnWriter::clear() {
    for (auto& [name, root] : roots_) {
        root.clear();
    }
}

std::string ColumnWriter::bytes() const {
    std::string written;
    writeTo(written);
    return written;
}

void ColumnWriter::writeTo(std::string& bytes) const {
    constexpr std::size_t usualHeadBytes = 256;
    std::size_t size = 0;
    for (const auto& [name, root] : roots_) {
        root.forEachColumn(
            [&](const std::string& /*path*/, const StateType& /*type*/, std::span<const std::byte> values) {
                size += usualHeadBytes + values.size();
            });
    }
    bytes.clear();
    bytes.reserve(size);
    for (const auto& [name, root] : roots_) {
        root.forEachColumn(
            [&](const std::string& path, const StateType& type, std::span<const std::byte> values) {
                appendShortText(bytes, path);
                appendInteger(bytes, static_cast<std::uint8_t>(type.kind));
                appendInteger(bytes, static_cast<std::uint8_t>(type.size));
                appendInteger(bytes, static_cast<std::uint8_t>(type.choices.size()));
                for (const std::string_view choice : type.choices) {
                    appendShortText(bytes, choice);
                }
                appendInteger(bytes, static_cast<std::uint32_t>(values.size() / type.size));
                appendBytePlanes(bytes, values, type.size);
            });
    }
}

} // namespace muster
