#include "core/scenario/formation_shape.h"

namespace muster {
namespace {

std::size_t squareRootUp(std::size_t value) {
    return value == 0 ? 1 : integerSqrt(value - 1) + 1;
}

} // namespace

/// A line is about nine times as wide as it is deep, and a column four times as deep as it is wide.
std::size_t filesOf(FormationShape shape, std::size_t count) {
    switch (shape) {
    case FormationShape::Line:
        return std::clamp<std::size_t>(count, 1, squareRootUp(count * 9));
    case FormationShape::Column:
        return squareRootUp(count / 4);
    case FormationShape::Wedge:
        return 2 * squareRootUp(count) - 1;
    case FormationShape::Box:
        break;
    }
    return squareRootUp(count);
}

Vec2d slotInRanks(std::size_t files, std::size_t index) {
    const std::size_t rank = index / files;
    return {-static_cast<double>(rank),
            static_cast<double>(files - 1) / 2 - static_cast<double>(index % files)};
}

Vec2d formationSlot(FormationShape shape, std::size_t index, std::size_t count) {
    if (shape != FormationShape::Wedge) {
        return slotInRanks(filesOf(shape, count), index);
    }
    const std::size_t rank = integerSqrt(index);
    return {-static_cast<double>(rank), slotInRanks(2 * rank + 1, index - rank * rank).y};
}

} // namespace muster
