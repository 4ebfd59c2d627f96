#include "tests/scenes/stored_columns.h"

namespace muster::scenes {

std::vector<StoredColumn> splitColumns(std::string_view bytes) {
    const auto takeByte = [&] {
        const auto byte = static_cast<std::uint8_t>(bytes.at(0));
        bytes.remove_prefix(1);
        return byte;
    };
    const auto takeText = [&] {
        const std::string text(bytes.substr(1, static_cast<std::uint8_t>(bytes.at(0))));
        bytes.remove_prefix(1 + text.size());
        return text;
    };
    std::vector<StoredColumn> columns;
    while (!bytes.empty()) {
        StoredColumn& column = columns.emplace_back();
        column.name = takeText();
        column.kind = takeByte();
        column.valueSize = takeByte();
        column.choices.resize(takeByte());
        for (std::string& choice : column.choices) {
            choice = takeText();
        }
        std::size_t rows = 0;
        for (unsigned byte = 0; byte < 4; ++byte) {
            rows |= std::size_t{takeByte()} << (8 * byte);
        }
        column.values.resize(rows);
        for (unsigned plane = 0; plane < column.valueSize; ++plane) {
            for (std::uint64_t& value : column.values) {
                value |= std::uint64_t{takeByte()} << (8 * plane);
            }
        }
    }
    return columns;
}

std::string bytesOfColumn(const StoredColumn& column) {
    std::string bytes = static_cast<char>(column.name.size()) + column.name;
    bytes += {static_cast<char>(column.kind), static_cast<char>(column.valueSize),
              static_cast<char>(column.choices.size())};
    for (const std::string& choice : column.choices) {
        bytes += static_cast<char>(choice.size()) + choice;
    }
    for (unsigned byte = 0; byte < 4; ++byte) {
        bytes += static_cast<char>(column.values.size() >> (8 * byte));
    }
    for (unsigned plane = 0; plane < column.valueSize; ++plane) {
        for (const std::uint64_t value : column.values) {
            bytes += static_cast<char>(value >> (8 * plane));
        }
    }
    return bytes;
}

std::string joinColumns(const std::vector<StoredColumn>& columns) {
    std::string bytes;
    for (const StoredColumn& column : columns) {
        bytes += bytesOfColumn(column);
    }
    return bytes;
}

} // namespace muster::scenes
