#include "core/agents/spawn_area.h"

#include "core/agents/ground_points.h"
#include "core/agents/nav_profile.h"
#include "core/world/body_sweep.h"
#include "core/world/surfaces.h"

namespace muster {
namespace {

/// A higher ledge leads to another storey, even if there are stairs somewhere. A lower one is a terrace.
constexpr Fixed highestTerrace = 1.5;

/// Ground with this many times fewer of an area's places than other ground is a pocket that it happens to
/// cover.
constexpr int pocketRatio = 8;

/// Metres that the ground beside a block is looked for.
constexpr int deepestInBlock = 10;

bool isOneOpenPlain(const World& world) {
    return world.surfaces().isLevel() && world.data().solids.empty() && world.footprints().empty() &&
           world.data().areas.size() == 1;
}

} // namespace

SpawnArea::SpawnArea(const World& world, const Navigator& navigator, NavAgent agent, const Body& body,
                     const Generator& generator, std::span<const Vec2d> samples)
    : world_(world), navigator_(navigator), agent_(agent), body_(body), height_(generator.position.z) {
    body_.stance = Stance::Walking;
    body_.team = agent.team;
    if (height_) {
        localHeight_ = world.toLocalHeight(*height_);
    }
    if (isOneOpenPlain(world) && world.data().edges.empty()) {
        openGround_ = world.bounds().grown(-body_.radius);
    }
    if (body.stance == Stance::Airborne || isOneOpenPlain(world)) {
        return;
    }
    std::vector<Site> sites;
    for (const Vec2d sample : samples) {
        if (const Vec3x feet = placePoint(world, {sample, height_}, body_); fits(feet)) {
            sites.push_back(siteAt(feet));
        }
    }
    home_ = chooseHome(generator, sites);
}

std::optional<Fixed> SpawnArea::heightAt(Vec2x place) const {
    if (openGround_ && openGround_->contains(place)) {
        return Fixed{};
    }
    const auto accepts = [this](Vec3x feet) {
        return fits(feet) && (!home_ || belongTogether(*home_, siteAt(feet)));
    };
    const Vec3x stated = world_.place(place, localHeight_, body_);
    if (accepts(stated)) {
        return stated.z;
    }
    // The lowest surface may be a cellar, or a hollow under the floor.
    const Vec3x level = home_ ? world_.place(stated.xy(), home_->feet.z, body_) : stated;
    return level != stated && accepts(level) ? std::optional(level.z) : std::nullopt;
}

bool SpawnArea::fits(Vec3x feet) const {
    return world_.clearance(feet, body_, body_.radius) >= body_.radius;
}

SpawnArea::Site SpawnArea::siteAt(Vec3x feet) const {
    return {feet, navigator_.componentAt(agent_, feet)};
}

/// A position whose height lies inside a block means the ground beside the block, and not its roof.
Vec3x SpawnArea::startingPoint(const Point& position) const {
    const Vec3x surface = placePoint(world_, position, body_);
    if (!height_ || isAtStatedHeight(surface) || !isNearMesh(world_, surface, 0)) {
        return surface;
    }
    for (int metres = 1; metres <= deepestInBlock; ++metres) {
        for (const Column way : compass) {
            const Vec2d place =
                position.xy + unit(Vec2d{as<double>(way.x), as<double>(way.y)}) * as<double>(metres);
            if (const Vec3x feet = placePoint(world_, {place, height_}, body_);
                isAtStatedHeight(feet) && fits(feet)) {
                return feet;
            }
        }
    }
    return surface;
}

bool SpawnArea::isAtStatedHeight(Vec3x feet) const {
    return height_ && std::abs(feet.z.toDouble() + world_.origin().z - *height_) <= highestTerrace.toDouble();
}

/// The generator's own position, unless that only happens to fall on something that the pattern lies round.
SpawnArea::Site SpawnArea::chooseHome(const Generator& generator, std::span<const Site> sites) const {
    const Vec3x placed = startingPoint(generator.position);
    const Vec3x feet = nearestPlaceOnMap(world_, placed, body_);
    const Site centre = siteAt(feet);
    const auto votesFor = [&](const Site& home) {
        return std::ranges::count_if(sites, [&](const Site& site) { return belongTogether(home, site); });
    };
    const std::ptrdiff_t centreVotes = votesFor(centre);
    if (centreVotes == std::ssize(sites)) {
        return centre;
    }
    std::vector<std::pair<bool, std::ptrdiff_t>> ranks;
    ranks.reserve(sites.size());
    for (const Site& site : sites) {
        ranks.emplace_back(isAtStatedHeight(site.feet), votesFor(site));
    }
    const auto best = std::ranges::max_element(ranks);
    const Site& favourite = sites[best - ranks.begin()];

    if (centreVotes == 0 && isAtStatedHeight(centre.feet) && !isAtStatedHeight(favourite.feet)) {
        return centre;
    }
    const bool isInWall = length(feet.xy() - placed.xy()) > body_.radius;
    const bool isOnSomething = ledgeHeightBetween(favourite.feet, feet) > body_.step;
    const bool outvoted = isAtStatedHeight(favourite.feet) || best->second > centreVotes;
    const bool isAccident = !isAtStatedHeight(centre.feet) && isOnSomething && outvoted;
    // An area has an outline of its own, so its centre means less than that of a pattern which grows from it.
    const bool isInPocket =
        generator.shape == GeneratorShape::Area ? centreVotes * pocketRatio < best->second : centreVotes == 0;
    return isInPocket || isInWall || isAccident ? favourite : centre;
}

bool SpawnArea::belongTogether(const Site& a, const Site& b) const {
    if (a.component != b.component) {
        return false;
    }
    if (!a.component) {
        return world_.inSight(a.feet, b.feet, body_);
    }
    return abs(b.feet.z - a.feet.z) <= highestTerrace ||
           abs(ledgeHeightBetween(a.feet, b.feet)) <= highestTerrace;
}

/// How much of the rise along a straight line is ledges, and not slopes or stairs. A house that the line
/// passes over counts for nothing, since the line comes down again.
Fixed SpawnArea::ledgeHeightBetween(Vec3x from, Vec3x to) const {
    if (!isNearMesh(world_, from, 0) && !isNearMesh(world_, to, 0)) {
        return 0;
    }
    const Surfaces& surfaces = world_.surfaces();
    const Fixed stride = surfaces.lattice().cellSize();
    const Fixed steepestStride = body_.step + body_.slope * stride * 2;
    const int strides = length((to - from).xy()).raw() / stride.raw() + 1;
    Fixed height = from.z;
    Fixed ledges;
    const auto stepTo = [&](Fixed next) {
        ledges += abs(next - height) > steepestStride ? next - height : Fixed{};
        height = next;
    };
    for (int done = 1; done <= strides; ++done) {
        const Vec2x point = (from + (to - from) * Fraction::of(done, strides)).xy();
        if (const CellId cell = surfaces.nearestCell(withHeight(point, height)); cell != CellId::None) {
            stepTo(surfaces.cell(cell).height);
        }
    }
    stepTo(to.z);
    return ledges;
}

} // namespace muster
