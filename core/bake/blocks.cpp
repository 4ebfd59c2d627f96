#include "core/bake/blocks.h"

#include "core/bake/affine.h"
#include "core/world/world_check.h"

#include <fmt/core.h>

namespace muster {
namespace {

std::vector<SolidBlock> partsOf(const BoxSpec& box) {
    const Vec2d half = turned({box.size.x / 2, 0, 0}, box.rotation).xy();
    const Interval span{box.position.z, box.position.z + box.size.z};
    return {{box.position.xy() - half, box.position.xy() + half, box.size.y / 2, span, span}};
}

std::vector<SolidBlock> partsOf(const RampSpec& ramp) {
    const double foot = std::min(ramp.from.z, ramp.to.z);
    return {{ramp.from.xy(), ramp.to.xy(), ramp.width / 2, {foot, ramp.from.z}, {foot, ramp.to.z}}};
}

std::vector<SolidBlock> partsOf(const BridgeSpec& bridge) {
    const auto part = [&](double aside, double halfWidth, double rise) {
        const Vec2d offset = leftOf(unit(bridge.to.xy() - bridge.from.xy())) * aside;
        return SolidBlock{bridge.from.xy() + offset,
                          bridge.to.xy() + offset,
                          halfWidth,
                          {bridge.from.z - bridge.thickness, bridge.from.z + rise},
                          {bridge.to.z - bridge.thickness, bridge.to.z + rise}};
    };
    std::vector<SolidBlock> parts{part(0, bridge.width / 2, 0)};
    if (bridge.parapet > 0) {
        for (const double side : {-0.5, 0.5}) {
            parts.push_back(part(side * (bridge.width + parapetWidth), parapetWidth / 2, bridge.parapet));
        }
    }
    return parts;
}

} // namespace

SolidBlock SolidBlock::mitred(double atStart, double atEnd) const {
    SolidBlock block = *this;
    if (std::abs(atStart - atEnd) * halfWidth <= length(to - from)) {
        block.fromSkew = atStart;
        block.toSkew = atEnd;
    }
    return block;
}

std::array<Vec2d, 4> SolidBlock::corners() const {
    const Vec2d ahead = unit(to - from) * halfWidth;
    const Vec2d leftAtFrom = leftOf(ahead) + ahead * fromSkew;
    const Vec2d leftAtTo = leftOf(ahead) + ahead * toSkew;
    return {from + leftAtFrom, from - leftAtFrom, to - leftAtTo, to + leftAtTo};
}

std::optional<Interval> SolidBlock::spanAt(Vec2d point, double tolerance) const {
    const double share = dot(point - from, to - from) / dot(to - from, to - from);
    const double left = cross(unit(to - from), point - from);
    const double leftShare = left / length(to - from);
    const double slack = tolerance / length(to - from);
    if (!(share >= leftShare * fromSkew - slack && share <= 1 + leftShare * toSkew + slack) ||
        std::abs(left) > halfWidth + tolerance) {
        return std::nullopt;
    }
    return Interval{lerp(atFrom.low, atTo.low, saturate(share)),
                    lerp(atFrom.high, atTo.high, saturate(share))};
}

bool SolidBlock::isInHeightRange() const {
    return max(atFrom.high, atTo.high) <= heightRange.high && min(atFrom.low, atTo.low) >= heightRange.low;
}

void SolidBlock::addTo(TriangleMesh& mesh) const {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    for (std::size_t i = 0; i < 4; ++i) {
        const Interval span = i < 2 ? atFrom : atTo;
        mesh.vertices.push_back(as<float>(withHeight(corners()[i], span.low)));
        mesh.vertices.push_back(as<float>(withHeight(corners()[i], span.high)));
    }
    constexpr std::array<std::array<std::uint32_t, 4>, 6> faces{
        {{1, 3, 5, 7}, {6, 4, 2, 0}, {0, 2, 3, 1}, {2, 4, 5, 3}, {4, 6, 7, 5}, {6, 0, 1, 7}}};
    for (const auto& [a, b, c, d] : faces) {
        for (const std::array triangle :
             {std::array{first + a, first + b, first + c}, std::array{first + a, first + c, first + d}}) {
            // The thin end of a ramp has no face.
            const auto at = [&](std::size_t corner) { return mesh.vertices[triangle[corner]]; };
            if (at(0) != at(1) && at(1) != at(2) && at(2) != at(0)) {
                mesh.triangles.push_back(triangle);
            }
        }
    }
}

Box2x boxOf(const SolidBlock& block) {
    const auto inReach = [](Vec2d corner) { return nearWorld(as<Fixed>(corner)); };
    const auto [a, b, c, d] = block.corners();
    return Box2x::around(inReach(a), inReach(b)).including(inReach(c)).including(inReach(d));
}

std::vector<SolidBlock> blocksOf(const MapSpec& map, Vec3d origin, const Box2x& bounds) {
    std::vector<SolidBlock> blocks;
    const auto add = [&](const auto& specs, std::string_view list) {
        for (std::size_t i = 0; i < specs.size(); ++i) {
            for (SolidBlock block : partsOf(specs[i])) {
                block.from -= origin.xy();
                block.to -= origin.xy();
                if (!block.isInHeightRange() || length(block.to - block.from) > 2 * limits::mapExtent) {
                    throw InputError(
                        {}, fmt::format("map.{}[{}]", list, i),
                        fmt::format("must keep within {} m of height 0, and be at most {} m long",
                                    heightRange.high, 2 * limits::mapExtent));
                }
                if (boxOf(block).touches(bounds)) {
                    blocks.push_back(block);
                }
            }
        }
    };
    add(map.boxes, "boxes");
    add(map.ramps, "ramps");
    add(map.bridges, "bridges");
    return blocks;
}

} // namespace muster
