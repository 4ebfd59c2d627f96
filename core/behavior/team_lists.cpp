#include "core/behavior/team_lists.h"

namespace muster {

void TeamExtent::add(const TeamExtent& other) {
    box = {{min(box.low.x, other.box.low.x), min(box.low.y, other.box.low.y)},
           {max(box.high.x, other.box.high.x), max(box.high.y, other.box.high.y)}};
    lowest = min(lowest, other.lowest);
    highest = max(highest, other.highest);
    tallest = max(tallest, other.tallest);
    largestRadius = max(largestRadius, other.largestRadius);
}

void TeamList::clear() {
    count = 0;
    extent = {};
    for (int lane = 0; lane < maxLanes; ++lane) {
        lanes.low.set(lane, extent.box.low);
        lanes.high.set(lane, extent.box.high);
        lanes.lowest[lane] = extent.lowest;
        lanes.highest[lane] = extent.highest;
        lanes.tallest[lane] = extent.tallest;
        lanes.largestRadius[lane] = extent.largestRadius;
    }
}

void TeamLists::clear() {
    std::ranges::for_each(lists_, &TeamList::clear);
}

TeamList& TeamLists::listOf(TeamKey key) {
    auto list = std::ranges::lower_bound(lists_, key, {}, &TeamList::key);
    if (list == lists_.end() || list->key != key) {
        list = lists_.emplace(list);
        list->key = key;
        list->clear();
    }
    return *list;
}

void TeamLists::finish() {
    for (TeamList& list : lists_) {
        const TeamList::LaneExtents& lanes = list.lanes;
        for (int lane = 0; lane < maxLanes; ++lane) {
            list.extent.add({{lanes.low[lane], lanes.high[lane]},
                             lanes.lowest[lane],
                             lanes.highest[lane],
                             lanes.tallest[lane],
                             lanes.largestRadius[lane]});
        }
    }
}

} // namespace muster
