// A save's columns, taken apart as docs/saves.md describes them and with none of the product's code.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace muster::scenes {

struct StoredColumn {
    std::string name;
    std::uint8_t kind = 0;
    std::uint8_t valueSize = 0;
    std::vector<std::string> choices;
    std::vector<std::uint64_t> values;
};

/// The bytes must be well formed.
std::vector<StoredColumn> splitColumns(std::string_view bytes);
std::string bytesOfColumn(const StoredColumn& column);
std::string joinColumns(const std::vector<StoredColumn>& columns);

} // namespace muster::scenes
