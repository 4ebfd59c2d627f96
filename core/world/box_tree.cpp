#include "core/world/box_tree.h"

namespace muster {
namespace {

constexpr std::size_t itemsInLeaf = 4;
/// Far more than any rounding in a search, so that whether an item is found never depends on the tree.
constexpr Fixed boxPadding = 0.01;

} // namespace

struct BoxTree::Entry {
    Vec3x centre;
    std::uint32_t item = 0;
};

BoxTree::BoxTree(std::span<const Box3x> boxes) {
    std::vector<Entry> entries;
    entries.reserve(boxes.size());
    for (const Box3x& box : boxes) {
        entries.push_back({(box.low + box.high) * 0.5, static_cast<std::uint32_t>(entries.size())});
    }
    items_.reserve(boxes.size());
    if (!entries.empty()) {
        addNode(entries, boxes);
    }
}

/// Halves the entries across the longest side of the box round their centres.
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of the count.
void BoxTree::addNode(std::span<Entry> entries, std::span<const Box3x> boxes) {
    const std::size_t index = nodes_.size();
    nodes_.emplace_back();
    Box3x box = boxes[entries.front().item];
    if (entries.size() <= itemsInLeaf) {
        nodes_[index].firstItem = static_cast<std::uint32_t>(items_.size());
        nodes_[index].itemCount = static_cast<std::uint32_t>(entries.size());
        for (const Entry& entry : entries) {
            items_.push_back(entry.item);
            box = box.including(boxes[entry.item]);
        }
        box = box.grown(boxPadding);
    } else {
        Box3x centres{entries.front().centre, entries.front().centre};
        for (const Entry& entry : entries) {
            centres = centres.including(entry.centre);
        }
        const Vec3x size = centres.high - centres.low;
        const auto axis = std::ranges::max({&Vec3x::x, &Vec3x::y, &Vec3x::z}, {},
                                           [&](Fixed Vec3x::* each) { return size.*each; });
        const std::size_t half = entries.size() / 2;
        std::ranges::nth_element(entries, entries.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](const Entry& entry) { return entry.centre.*axis; });
        for (const std::span<Entry> part : {entries.first(half), entries.subspan(half)}) {
            const std::size_t child = nodes_.size();
            addNode(part, boxes);
            box = box.including(nodes_[child].box);
        }
    }
    nodes_[index].box = box;
    nodes_[index].next = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace muster
