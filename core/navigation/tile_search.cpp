#include "core/navigation/tile_search.h"

namespace muster {
namespace {

/// Each cell pays for half of a step, so that a step costs the same both ways.
Cost halfStep(const Lattice& lattice, bool diagonal, Fixed weight) {
    return costOf(lattice.cellSize() * (diagonal ? Fixed(0.70711) : Fixed(0.5)), weight) + 1;
}

} // namespace

// A plain queue that revisits a cell when it finds a cheaper way: on a grid this small, few are visited
// twice, and it is several times as fast as a heap.
[[gnu::flatten]] TileSearch::TileSearch(const Mobility& mobility, const NavTile& tile,
                                        std::span<const Target> targets, Purpose purpose)
    : costs_(tile.cells.size(), impassable), next_(tile.cells.size()) {
    std::array<std::array<Cost, 2>, maxAreas> halves{};
    for (std::size_t area = 0; area < mobility.world().data().areas.size(); ++area) {
        const Fixed weight = mobility.weight(static_cast<AreaId>(area));
        halves[area] = {halfStep(mobility.lattice(), false, weight),
                        halfStep(mobility.lattice(), true, weight)};
    }
    const Cost tightFactor = purpose == Purpose::Walk ? 3 : 1;
    std::vector<std::array<Cost, 2>> halvesOf(tile.cells.size());
    std::ranges::transform(tile.cells, halvesOf.begin(), [&](const NavCell& cell) {
        const auto [straight, diagonal] = halves[indexOf(cell.area)];
        const Cost factor = cell.tight ? tightFactor : 1;
        return std::array{straight * factor, diagonal * factor};
    });
    const auto half = [&](int slot, int way) { return halvesOf[slot][way / 4]; };

    std::vector<TileSlot> queue;
    queue.reserve(2 * tile.cells.size());
    std::vector<std::uint8_t> queued(tile.cells.size());
    const auto offer = [&](TileSlot slot, Cost cost, TileSlot next) {
        if (cost < costs_[slot]) {
            costs_[slot] = cost;
            next_[slot] = next;
            if (queued[slot] == 0) {
                queued[slot] = 1;
                queue.push_back(slot);
            }
        }
    };
    for (const Target target : targets) {
        offer(target.slot, target.cost, target.slot);
    }
    for (std::size_t head = 0; head < queue.size(); ++head) { // NOLINT(modernize-loop-convert): it grows
        const TileSlot next = queue[head];
        queued[next] = 0;
        const std::array<Cost, 2> leaving{costs_[next] + half(next, 0), costs_[next] + half(next, 4)};
        tile.forSteps(next,
                      [&](TileSlot slot, int way) { offer(slot, leaving[way / 4] + half(slot, way), next); });
    }
}

std::vector<TileSlot> TileSearch::turns(TileSlot from) const {
    std::vector<TileSlot> slots;
    TileSlot slot = from;
    for (int heading = 0; next_[slot] != slot; slot = next_[slot]) {
        const int step = next_[slot] % tileColumns - slot % tileColumns;
        if (step != heading && slot != from) {
            slots.push_back(slot);
        }
        heading = step;
    }
    slots.push_back(slot);
    return slots;
}

Cost TileSearch::openCost(const Lattice& lattice, Column offset, Fixed weight) {
    const int diagonals = std::min(std::abs(offset.x), std::abs(offset.y));
    const int straights = std::max(std::abs(offset.x), std::abs(offset.y)) - diagonals;
    return 2 * (diagonals * halfStep(lattice, true, weight) + straights * halfStep(lattice, false, weight));
}

} // namespace muster
