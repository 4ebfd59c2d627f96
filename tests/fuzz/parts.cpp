#include "tests/fuzz/parts.h"

#include "tests/scenes/stored_columns.h"

#include <algorithm>

namespace muster::fuzz {
namespace {

/// A label and a line end follow it.
constexpr std::string_view partMark = "\n=== part ";

std::string takeUntil(std::string_view& text, std::string_view end) {
    const std::string_view taken = text.substr(0, text.find(end));
    text.remove_prefix(std::min(taken.size() + end.size(), text.size()));
    return std::string(taken);
}

} // namespace

std::vector<Part> partsOf(std::string_view input) {
    if (!input.starts_with(partMark)) {
        return {{"", std::string(input)}};
    }
    input.remove_prefix(partMark.size());
    std::vector<Part> parts;
    do {
        parts.push_back({takeUntil(input, "\n"), takeUntil(input, partMark)});
    } while (!input.empty());
    return parts;
}

std::string joined(const std::vector<Part>& parts) {
    std::string input;
    for (const auto& [label, content] : parts) {
        input += label.empty() ? content : std::string(partMark).append(label).append("\n").append(content);
    }
    return input;
}

std::vector<Part> partsOfColumns(std::string_view columns) {
    std::vector<Part> parts;
    for (const scenes::StoredColumn& column : scenes::splitColumns(columns)) {
        parts.push_back({column.name, scenes::bytesOfColumn(column)});
    }
    return parts;
}

std::string columnsIn(std::span<const Part> parts) {
    std::string columns;
    for (const Part& part : parts) {
        columns += part.content;
    }
    return columns;
}

} // namespace muster::fuzz
