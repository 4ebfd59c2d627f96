#include "core/navigation/portals.h"

#include <tuple>

namespace muster {
namespace {

constexpr int portalSpacing = 8;

struct Crossing {
    TileId beyond;
    std::uint16_t region;
    std::uint16_t regionBeyond;
    int position; ///< Along the border.
    Portal portal;
    bool tight;

    auto opening() const { return std::tie(beyond, region, regionBeyond); }
    auto order() const { return std::tie(beyond, region, regionBeyond, position, portal.cells); }
};

class Border {
public:
    Border(const Lattice& lattice, const NavTiles& tiles, TileId tile)
        : lattice_(lattice), tiles_(tiles), tile_(tile) {}

    std::vector<Portal> portals() && {
        const Column first = lattice_.firstColumn(tile_);
        for (int layer = 0; layer * tileColumns < std::ssize(tileOf(first).cells); ++layer) {
            for (int along = 0; along < tileSide; ++along) {
                addCrossings(cellId(first + Column{along, tileSide - 1}, layer));
                if (along < tileSide - 1) {
                    addCrossings(cellId(first + Column{tileSide - 1, along}, layer));
                }
            }
        }
        std::ranges::sort(crossings_, {}, &Crossing::order);
        for (std::size_t start = 0, end = 1; start < crossings_.size(); ++end) {
            if (end == crossings_.size() || crossings_[end].opening() != crossings_[start].opening() ||
                crossings_[end].position > crossings_[end - 1].position + 1) {
                choosePortals(std::span(crossings_).subspan(start, end - start));
                start = end;
            }
        }
        return std::move(portals_);
    }

private:
    const NavTile& tileOf(Column column) const { return *tiles_[indexOf(lattice_.tileOf(column))]; }
    const NavCell& at(CellId cell) const { return tileOf(columnOf(cell)).cells[slotOf(cell)]; }
    bool isOpen(CellId cell) const { return tileOf(columnOf(cell)).isOpen(slotOf(cell)); }

    /// A step that both of its cells agree on.
    CellId step(CellId from, int way) const {
        if (from == CellId::None || at(from).layerToward(way) == NavCell::noLink ||
            !lattice_.has(columnOf(from) + compass[way])) {
            return CellId::None;
        }
        const CellId to = cellId(columnOf(from) + compass[way], at(from).layerToward(way));
        return isOpen(to) && at(to).layerToward(oppositeWay(way)) == layerOf(from) ? to : CellId::None;
    }

    void addCrossings(CellId from) {
        if (!isOpen(from)) {
            return;
        }
        for (int way = 0; way < 8; ++way) {
            const Column column = columnOf(from) + compass[way];
            if (!lattice_.has(column) || lattice_.tileOf(column) <= tile_) {
                continue;
            }
            const CellId to = step(from, way);
            const int right = way % 4;
            const int left = (way + 1) % 4;
            // A diagonal is needed only where two straight steps cannot take its place.
            if (to != CellId::None &&
                (way < 4 || (step(step(from, right), left) != to && step(step(from, left), right) != to))) {
                crossings_.push_back({lattice_.tileOf(to),
                                      at(from).region,
                                      at(to).region,
                                      columnOf(from).x + columnOf(from).y,
                                      {{from, to}},
                                      at(from).tight || at(to).tight});
            }
        }
    }

    /// Taut routes hug walls, so an opening that ends at one has a portal there.
    void choosePortals(std::span<const Crossing> opening) {
        const bool plains = tiles_[indexOf(tile_)]->plain && tiles_[indexOf(opening.front().beyond)]->plain;
        const bool wholeSide = opening.size() >= tileSide;
        if (!std::ranges::all_of(opening, &Crossing::tight)) {
            while (opening.front().tight) {
                opening = opening.subspan(1);
            }
            while (opening.back().tight) {
                opening = opening.first(opening.size() - 1);
            }
        }
        const int last = static_cast<int>(opening.size()) - 1;
        if (last < portalSpacing / 2) {
            portals_.push_back(opening[last / 2].portal);
        } else if (wholeSide) {
            const int count = plains ? 2 : 3;
            for (int i = 0; i < count; ++i) {
                portals_.push_back(opening[last * (2 * i + 1) / (2 * count)].portal);
            }
        } else {
            const int gaps = last / (portalSpacing + 2) + 1;
            for (int i = 0; i <= gaps; ++i) {
                portals_.push_back(opening[last * i / gaps].portal);
            }
        }
    }

    const Lattice& lattice_;
    const NavTiles& tiles_;
    TileId tile_;
    std::vector<Crossing> crossings_;
    std::vector<Portal> portals_;
};

} // namespace

std::vector<Portal> findPortals(const Lattice& lattice, const NavTiles& tiles, TileId tile) {
    return Border(lattice, tiles, tile).portals();
}

} // namespace muster
