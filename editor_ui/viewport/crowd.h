// What is drawn for the agents in view, each as its render level says.
#pragma once

#include "editor_ui/viewport/animation.h"
#include "editor_ui/viewport/render_levels.h"

namespace muster::editor {

struct Crowd {
    /// One piece of an actor: where the axes and the origin of a `Shape` go.
    struct Part {
        std::array<QVector3D, 4> placement;
        Rgba paint;
        /// The team's colour. Its alpha is how far it also covers skin, wood and steel.
        Rgba tint;
    };
    /// One instance of a `PosedMesh`.
    struct FigureInstance {
        QVector3D feet;
        QVector3D forward;
        QVector3D up;
        QVector2D scale; ///< Across and up.
        PoseMix mix{};
        Rgba tint;
    };
    /// One instance of a `BakedModel`.
    struct ModelInstance {
        QVector3D feet;
        QVector3D forward;
        QVector3D up;
        float scale = 1;
        ClipMix mix;
        /// How much of the team's colour its tinted parts take.
        float tintStrength = 0;
        Rgba tint;
    };
    struct Quad {
        QVector3D centre;
        float pixels = 0;
        Rgba tint;
    };
    struct Shadow {
        QVector3D centre;
        float radius = 0;
        QVector3D normal;
        float darkness = 0;
        /// Of what casts it, which stretches it away from the sun.
        float height = 0;
    };

    void addPart(Shape shape, const QMatrix4x4& placement, Rgba paint, Rgba tint);

    std::array<std::vector<Part>, enumCount<Shape>> parts;
    /// By `Figure`, then by mesh.
    std::array<std::array<std::vector<FigureInstance>, riggedMeshes>, enumCount<Figure>> figures;
    /// By model, then by mesh.
    std::map<std::shared_ptr<const Model>, std::array<std::vector<ModelInstance>, riggedMeshes>> models;
    std::vector<Quad> quads;
    std::vector<Shadow> shadows;
};

Crowd arrangeCrowd(const View& view, std::span<const VisibleAgent> seen);

} // namespace muster::editor
