// The shapes that a body of agents stands in.
#pragma once

#include "core/base/enums.h"
#include "core/math/vec.h"

#include <cstddef>
#include <cstdint>

namespace muster {

enum class FormationShape : std::uint8_t { Line, Column, Wedge, Box };

constexpr std::string_view enumName(FormationShape shape) {
    switch (shape) {
    case FormationShape::Line:
        return "line";
    case FormationShape::Column:
        return "column";
    case FormationShape::Wedge:
        return "wedge";
    case FormationShape::Box:
        return "box";
    }
    return {};
}

/// Where member `index` of `count` stands, in spacings: x ahead and y to the left of the front rank's middle.
/// Ranks fill from the front, and go on behind the last for an index past the count.
Vec2d formationSlot(FormationShape shape, std::size_t index, std::size_t count);
/// The same for plain ranks of that many files.
Vec2d slotInRanks(std::size_t files, std::size_t index);

/// How many stand abreast where it is widest.
std::size_t filesOf(FormationShape shape, std::size_t count);

} // namespace muster
