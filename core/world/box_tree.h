// A bounding volume hierarchy over boxes that never move.
#pragma once

#include "core/math/vec.h"

#include <span>
#include <vector>

namespace muster {

struct Box3x {
    Vec3x low;
    Vec3x high;

    static Box3x around(Vec3x a, Vec3x b) { return Box3x{a, a}.including(b); }

    Box3x including(const Box3x& other) const { return including(other.low).including(other.high); }
    Box3x including(Vec3x p) const {
        return {{min(low.x, p.x), min(low.y, p.y), min(low.z, p.z)},
                {max(high.x, p.x), max(high.y, p.y), max(high.z, p.z)}};
    }
    Box3x grown(Fixed by) const { return {low - Vec3x{by, by, by}, high + Vec3x{by, by, by}}; }

    bool touches(const Box3x& other) const {
        return other.high.x >= low.x && other.low.x <= high.x && other.high.y >= low.y &&
               other.low.y <= high.y && other.high.z >= low.z && other.low.z <= high.z;
    }

    /// Whether the endless line through `from` along `way` passes through it.
    bool isOnLine(Vec3x from, Vec3x way) const {
        const Vec3x half = (high - low) * 0.5;
        const Vec3x offset = low + half - from;
        const auto overlapsAcross = [&](Fixed Vec3x::* u, Fixed Vec3x::* v) {
            return std::abs(wideCross({offset.*u, offset.*v}, {way.*u, way.*v})) <=
                   wideDot({half.*u, half.*v}, {abs(way.*v), abs(way.*u)});
        };
        return overlapsAcross(&Vec3x::x, &Vec3x::y) && overlapsAcross(&Vec3x::x, &Vec3x::z) &&
               overlapsAcross(&Vec3x::y, &Vec3x::z);
    }
};

/// The order of visits depends on the standard library, so no result may depend on it.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Box3x> boxes);

    /// Calls `visit(index)` for each box that touches `area`, and for some that lie near it, until one call
    /// returns true. Returns whether one did.
    bool anyIn(const Box3x& area, const auto& visit) const {
        return search([&](const Box3x& box) { return box.touches(area); }, visit);
    }

    /// The same for the boxes that a line segment touches.
    bool anyAlong(Vec3x from, Vec3x to, const auto& visit) const {
        const Box3x area = Box3x::around(from, to);
        const Vec3x way = to - from;
        return search([&](const Box3x& box) { return box.touches(area) && box.isOnLine(from, way); }, visit);
    }

private:
    /// Nodes lie in depth-first order, so a search needs no stack.
    struct Node {
        Box3x box;
        /// The first node that is not beneath it.
        std::uint32_t next = 0;
        /// A leaf's part of `items_`. It is empty in any other node.
        std::uint32_t firstItem = 0;
        std::uint32_t itemCount = 0;
    };
    struct Entry;

    void addNode(std::span<Entry> entries, std::span<const Box3x> boxes);

    bool search(const auto& matters, const auto& visit) const {
        for (std::uint32_t index = 0; index < nodes_.size();) {
            const Node& node = nodes_[index];
            if (!matters(node.box)) {
                index = node.next;
                continue;
            }
            for (const std::uint32_t item : std::span(items_).subspan(node.firstItem, node.itemCount)) {
                if (visit(item)) {
                    return true;
                }
            }
            ++index;
        }
        return false;
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> items_;
};

} // namespace muster
