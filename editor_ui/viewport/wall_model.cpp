#include "editor_ui/viewport/wall_model.h"

#include "core/world/triangulate.h"
#include "editor_ui/viewport/palette.h"

namespace muster::editor {
namespace {

QVector3D raised(Vec2x corner, float height) {
    return toQt(corner) + upward * height;
}

void addPrism(LitMesh& mesh, const std::vector<Vec2x>& outline, float bottom, float top, const QColor& colour,
              Surface surface) {
    for (std::size_t corner = 0; corner < outline.size(); ++corner) {
        const Vec2x from = outline[corner];
        const Vec2x to = outline[(corner + 1) % outline.size()];
        mesh.addFace({raised(from, bottom), raised(to, bottom), raised(to, top), raised(from, top)},
                     withSurface(colour, surface));
    }
    // Level tops all catch the same light, so the taller are paler, or a street would be one slab.
    const QColor lid =
        colour.lighter(static_cast<int>(100 - 34 / (1 + (top - bottom) * (top - bottom) / 50)));
    for (const auto& [a, b, c] : triangulate(outline)) {
        mesh.addFace({raised(outline[a], top), raised(outline[b], top), raised(outline[c], top)},
                     withSurface(lid, surface), upward);
    }
}

/// The outline, shrunk about its middle. From above it is all that tells a lintel from a shut gate.
std::vector<Vec2x> badgeOn(std::vector<Vec2x> outline) {
    constexpr double share = 0.6;
    Vec2d middle;
    for (const Vec2x corner : outline) {
        middle += as<double>(corner) / static_cast<double>(outline.size());
    }
    for (Vec2x& corner : outline) {
        corner = as<Fixed>(middle + (as<double>(corner) - middle) * share);
    }
    return outline;
}

} // namespace

float floorOfGateway(const World& world, const Solid& gate) {
    constexpr int samplesPerSide = 8;
    Fixed lowest = gate.top;
    Vec2x from = gate.outline.back();
    for (const Vec2x to : gate.outline) {
        for (int sample = 0; sample < samplesPerSide; ++sample) {
            const Vec2x point =
                from + (to - from) * (Fixed::fromInt(sample) / Fixed::fromInt(samplesPerSide));
            lowest = min(lowest, world.place(point, gate.bottom, Body{}).z);
        }
        from = to;
    }
    return as<float>(lowest);
}

LitMesh wallsOf(const World& world, const GateSet& open, const std::map<GateId, TeamId>& openFor,
                std::span<const TeamSpec> teams, float cutHeight) {
    constexpr float sill = 0.06F;
    constexpr float lintelShare = 0.12F;
    LitMesh mesh;
    for (const Solid& solid : world.data().solids) {
        const auto add = [&](float bottom, float top, const QColor& colour, Surface surface) {
            if (top = std::min(top, cutHeight - underCut); top > bottom) {
                addPrism(mesh, solid.outline, bottom, top, colour, surface);
            }
        };
        const auto bottom =
            as<float>(world.data().scenery->groundPlane ? max(solid.bottom, 0) : solid.bottom);
        const auto top = as<float>(solid.top);
        if (open.has(solid.gate)) {
            add(bottom, floorOfGateway(world, solid) + sill, palette::gate, Surface::Wood);
        } else if (const auto admitted = openFor.find(solid.gate); admitted != openFor.end()) {
            const float floor = floorOfGateway(world, solid);
            add(bottom, floor + sill, palette::team(teams, admitted->second), Surface::Plain);
            add(std::lerp(top, floor, lintelShare), top, palette::gate, Surface::Wood);
            if (top + sill < cutHeight) {
                addPrism(mesh, badgeOn(solid.outline), top, top + sill,
                         palette::team(teams, admitted->second), Surface::Plain);
            }
        } else if (solid.gate != GateId::None) {
            add(bottom, top, palette::gate, Surface::Wood);
        } else {
            add(bottom, top, palette::stone, Surface::Stone);
        }
    }
    return mesh;
}

} // namespace muster::editor
