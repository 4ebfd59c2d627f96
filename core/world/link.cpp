#include "core/world/link.h"

#include <algorithm>

namespace muster {
namespace {

/// Up the rungs, over the wall's edge, and down to the walkway; or the same way back.
std::array<Vec3x, 4> ladderCorners(const LinkCourse& ladder) {
    const Vec3x over = withHeight(ladder.highEnd().xy(), ladder.crest.z);
    return ladder.descends() ? std::array{ladder.from, over, ladder.crest, ladder.to}
                             : std::array{ladder.from, ladder.crest, over, ladder.to};
}

struct LadderPlace {
    Vec3x at;
    /// Which corner it has last passed.
    std::size_t leg = 0;
};

LadderPlace placeOnLadder(const LinkCourse& ladder, Fixed share) {
    const std::array<Vec3x, 4> corners = ladderCorners(ladder);
    Fixed left = ladder.length() * share;
    for (std::size_t leg = 0; leg + 1 < corners.size(); ++leg) {
        const Vec3x line = corners[leg + 1] - corners[leg];
        const Fixed span = length(line);
        if (left < span) {
            return {corners[leg] + line * (left / span), leg};
        }
        left -= span;
    }
    return {ladder.to, corners.size() - 1};
}

Fixed lengthThrough(std::span<const Vec3x> points) {
    std::int64_t sum = 0;
    for (std::size_t index = 1; index < points.size(); ++index) {
        sum += length(points[index] - points[index - 1]).raw();
    }
    return Fixed::saturated(sum);
}

} // namespace

Vec3x LinkCourse::at(Fixed share) const {
    if (share >= 1) {
        return to;
    }
    switch (kind) {
    case LinkKind::Ladder:
        return placeOnLadder(*this, share).at;
    case LinkKind::Jump: {
        const Fixed bulge = crest.z - lerp(from.z, to.z, 0.5);
        return from + (to - from) * share + Vec3x{0, 0, bulge * (share * (1 - share) * 4)};
    }
    case LinkKind::Teleporter:
        break;
    }
    return from;
}

std::vector<Vec3x> LinkCourse::points() const {
    constexpr int piecesOfArc = 8;
    std::vector<Vec3x> line{from, to};
    if (kind == LinkKind::Ladder) {
        const std::array<Vec3x, 4> corners = ladderCorners(*this);
        line.assign(corners.begin(), corners.end());
        line.erase(std::unique(line.begin() + 1, line.end()), line.end());
    } else if (kind == LinkKind::Jump) {
        for (int piece = 1; piece < piecesOfArc; ++piece) {
            line.insert(line.end() - 1, at(Fixed::fromInt(piece) / Fixed::fromInt(piecesOfArc)));
        }
    }
    return line;
}

Fixed LinkCourse::length() const {
    switch (kind) {
    case LinkKind::Ladder:
        return lengthThrough(ladderCorners(*this));
    case LinkKind::Jump:
        return lengthThrough(points());
    case LinkKind::Teleporter:
        break;
    }
    return 0;
}

bool LinkCourse::isOnRungs(Fixed share) const {
    return kind == LinkKind::Ladder && placeOnLadder(*this, share).leg == (descends() ? 2U : 0U);
}

bool MapLink::suits(const LinkUser& user) const {
    if (users.empty() || (user.isVehicle && course.kind == LinkKind::Ladder)) {
        return !user.isVehicle;
    }
    return std::ranges::any_of(users, [&](const std::vector<char>& name) {
        return std::ranges::count(user.names, std::string_view(name.data(), name.size())) > 0;
    });
}

const MapLink* findLink(std::span<const MapLink> links, LinkId id) {
    const auto found = std::ranges::lower_bound(links, id, {}, &MapLink::id);
    return found != links.end() && found->id == id ? &*found : nullptr;
}

} // namespace muster
