#include "core/bake/parapets.h"

#include <algorithm>

namespace muster {
namespace {

/// Metres, of a merlon and an embrasure together.
constexpr double crenelPeriod = 2;
/// An embrasure's sill, as a share of the parapet's height. A higher one hides more of the ground below from
/// an archer.
constexpr double sillShare = 0.6;
/// Metres. A walker would step onto a lower sill.
constexpr double lowestSill = 0.65;
/// Metres that a parapet hangs down the face of its wall.
constexpr double corbelDepth = 0.6;
/// Floors that differ by fewer metres are one, and no parapet divides them.
constexpr double sameFloor = 0.6;
/// A merlon or an embrasure is cut back in this many parts.
constexpr int crenelParts = 8;

std::vector<const CastleFloor*> floorsBeside(const ParapetLine& line, Interval extent,
                                             std::span<const CastleFloor> floors) {
    std::vector<const CastleFloor*> beside;
    for (const CastleFloor& floor : floors) {
        const auto [back, front] = std::ranges::minmax(
            floor.outline, {}, [&](Vec2d corner) { return dot(corner, line.leg.direction); });
        const auto [right, left] = std::ranges::minmax(
            floor.outline, {}, [&](Vec2d corner) { return cross(line.leg.direction, corner); });
        if (dot(front - line.leg.from, line.leg.direction) >= extent.low &&
            dot(back - line.leg.from, line.leg.direction) <= extent.high &&
            cross(line.leg.direction, left - line.leg.from) >= line.left &&
            cross(line.leg.direction, right - line.leg.from) <= line.left) {
            beside.push_back(&floor);
        }
    }
    return beside;
}

} // namespace

bool CastleFloor::covers(Vec2d point) const {
    for (std::size_t index = 0; index < outline.size(); ++index) {
        if (cross(outline[(index + 1) % outline.size()] - outline[index], point - outline[index]) < 0) {
            return false;
        }
    }
    return true;
}

void addParapet(std::vector<SolidBlock>& blocks, const ParapetLine& line,
                std::span<const CastleFloor> floors) {
    const PathLeg& leg = line.leg;
    const Interval extent{line.left * leg.startSkew, leg.length + line.left * leg.endSkew};
    if (line.height <= 0 || extent.high - extent.low < parapetThickness / 2) {
        return;
    }
    const std::vector<const CastleFloor*> beside = floorsBeside(line, extent, floors);
    const auto floorAt = [&](double along) { return line.floorAt(clamp(along, 0, leg.length)); };
    const auto isOpen = [&](double along) {
        const Vec2d point = leg.at(along, line.left);
        return std::ranges::any_of(beside, [&](const CastleFloor* floor) {
            return floor->covers(point) && std::abs(floor->heightAt(point) - floorAt(along)) < sameFloor;
        });
    };
    // Both ends are half a merlon, so that each corner gets a whole one.
    const int periods = std::max(static_cast<int>(std::lround((extent.high - extent.low) / crenelPeriod)), 1);
    const int parts = periods * 2 * crenelParts;
    const auto alongAt = [&](double part) { return lerp(extent.low, extent.high, part / parts); };
    const auto isMerlon = [](int part) { return (part + crenelParts / 2) / crenelParts % 2 == 0; };
    const double sill = max(line.height * sillShare, min(line.height, lowestSill));
    for (int first = 0; first < parts;) {
        int past = first;
        while (past < parts && isMerlon(past) == isMerlon(first) && !isOpen(alongAt(past + 0.5))) {
            ++past;
        }
        if (past > first) {
            const auto spanAt = [&](int part) {
                const double floor = floorAt(alongAt(part));
                return Interval{floor - corbelDepth, floor + (isMerlon(first) ? line.height : sill)};
            };
            blocks.push_back(SolidBlock{leg.at(alongAt(first), line.left), leg.at(alongAt(past), line.left),
                                        parapetThickness / 2, spanAt(first), spanAt(past)}
                                 .mitred(first == 0 ? leg.startSkew : 0, past == parts ? leg.endSkew : 0));
        }
        first = std::max(past, first + 1);
    }
}

} // namespace muster
