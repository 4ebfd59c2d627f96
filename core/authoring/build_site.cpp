#include "core/authoring/build_site.h"

#include "core/agents/ground_points.h"
#include "core/agents/structure.h"
#include "core/authoring/shapes.h"
#include "core/base/spelling.h"

#include <cmath>
#include <fmt/format.h>

namespace muster {

BuildSite::BuildSite(const Battle& battle)
    : BuildSite(LiveArchetypes::asAuthored(battle), startingWorld(*battle.world, battle.scenario)) {}

PlannedStructure BuildSite::plan(const Placement& structure) const {
    return {structure, refusalFor(queries_.fitOf(structure))};
}

std::vector<PlannedStructure> BuildSite::planLine(const Placement& first, Vec2d to) const {
    // A drag to the horizon must not stall its preview.
    constexpr double maxPieces = 2'000;
    const double pieceLength = lengthOf(first);
    const Vec2d way = to - first.position.xy;
    const double pieces = std::ceil((length(way) - as<double>(Footprint::sliver)) / pieceLength);

    Placement piece = first;
    piece.yaw = roundToMillimetre(degreesOf(way));
    std::vector<PlannedStructure> line;
    for (int index = 0; index < static_cast<int>(std::clamp(pieces, 1.0, maxPieces)); ++index) {
        piece.position.xy = roundToMillimetre(first.position.xy + unit(way) * (pieceLength * (index + 0.5)));
        const StructureFit fit = queries_.fitOf(piece);
        const bool overlaps = closesGap(piece, fit);
        line.push_back({piece, overlaps ? std::nullopt : refusalFor(fit), overlaps});
    }
    return line;
}

std::optional<std::string> BuildSite::refusalFor(StructureFit fit) const {
    switch (fit.verdict) {
    case StructureFit::Verdict::Fits:
        break;
    case StructureFit::Verdict::OffMap:
        return "it is off the map";
    case StructureFit::Verdict::BadGround:
        return "the ground is too steep, broken, roofed or forbidden";
    case StructureFit::Verdict::Wall:
        return "it overlaps a wall";
    case StructureFit::Verdict::Footprint:
        if (const GateId gate = gateOf(fit.footprint); gate != GateId::None) {
            return "it overlaps the gate " +
                   cited(queries_.archetypes().tuned->map.gates[indexOf(gate)].name);
        }
        return fmt::format("it overlaps structure {}", indexOf(structureOf(fit.footprint)));
    }
    return std::nullopt;
}

/// Whether it overlaps something that it may, and has open ground under its middle or an end.
bool BuildSite::closesGap(const Placement& piece, StructureFit fit) const {
    if (fit.verdict != StructureFit::Verdict::Footprint && fit.verdict != StructureFit::Verdict::Wall) {
        return false;
    }
    // Shares of its length from its middle. They stop short of the ends, which a neighbour touches.
    constexpr std::array samples{-0.45, 0.0, 0.45};
    const World& world = queries_.world();
    Placement tuned = piece;
    tuned.archetype = queries_.archetypes().variantOf(piece.archetype, piece.team);
    // The fit names only one thing that it overlaps.
    const Footprint footprint = placedFootprint(world, *queries_.archetypes().tuned, tuned, {}, {});
    bool meetsGate = false;
    world.allGates().forEachIn(footprint.box, [&](const SharedFootprint& gate) {
        meetsGate = meetsGate || gate->overlaps(footprint);
    });
    const Vec2d along = headingOf(piece.yaw) * lengthOf(piece);
    return !meetsGate && std::ranges::any_of(samples, [&](double share) {
        const Vec3x feet = placePoint(world, {piece.position.xy + along * share, piece.position.z}, Body{});
        return world.clearance(feet, Body{}, 1) > Footprint::sliver;
    });
}

double BuildSite::lengthOf(const Placement& piece) const {
    return queries_.archetypes().of(piece.archetype, piece.team).structure.value().size.x * piece.scale;
}

std::vector<ArchetypeId> structuresOf(const Scenario& scenario) {
    std::vector<ArchetypeId> structures;
    for (std::size_t index = 0; index < scenario.archetypes.size(); ++index) {
        if (scenario.archetypes[index].structure) {
            structures.push_back(static_cast<ArchetypeId>(index));
        }
    }
    return structures;
}

} // namespace muster
