// Which agents stand near a place, for analyses that look at poses between ticks.
#pragma once

#include "core/sim/agent_pose.h"

#include <algorithm>
#include <span>
#include <vector>

namespace muster {

class PoseGrid {
public:
    /// Keeps the span. Only the poses for which `counts` is true can be found.
    PoseGrid(std::span<const AgentPose> poses, double cellSize, const auto& counts) : cellSize_(cellSize) {
        for (const AgentPose& pose : poses) {
            if (counts(pose)) {
                entries_.push_back({{line(pose.position.y), line(pose.position.x)}, &pose});
            }
        }
        std::ranges::stable_sort(entries_, {}, &Entry::cell);
    }

    /// The first pose within `reach` that `fits`, or null.
    const AgentPose* find(Vec2d centre, double reach, const auto& fits) const {
        for (int row = line(centre.y - reach); row <= line(centre.y + reach); ++row) {
            const Cell last{row, line(centre.x + reach)};
            for (auto entry =
                     std::ranges::lower_bound(entries_, Cell{row, line(centre.x - reach)}, {}, &Entry::cell);
                 entry != entries_.end() && entry->cell <= last; ++entry) {
                if (length(entry->pose->position.xy() - centre) <= reach && fits(*entry->pose)) {
                    return entry->pose;
                }
            }
        }
        return nullptr;
    }

private:
    using Cell = std::pair<int, int>;

    struct Entry {
        Cell cell;
        const AgentPose* pose;
    };

    int line(double coordinate) const { return static_cast<int>(std::floor(coordinate / cellSize_)); }

    double cellSize_;
    std::vector<Entry> entries_;
};

} // namespace muster
