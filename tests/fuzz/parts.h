// Packs and recordings are compressed and summed, so a changed byte would test only the checksum. The fuzzer
// holds them as labelled parts in the clear, and a target seals those into a file.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace muster::fuzz {

struct Part {
    std::string label;
    std::string content;
};

/// Any other input is one part with no label.
std::vector<Part> partsOf(std::string_view input);
std::string joined(const std::vector<Part>& parts);

/// A part for each column of a state or of a block of frames, and the way back.
std::vector<Part> partsOfColumns(std::string_view columns);
std::string columnsIn(std::span<const Part> parts);

} // namespace muster::fuzz
