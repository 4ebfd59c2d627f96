#include "editor_ui/viewport/structure_box.h"

#include "core/world/world.h"
#include "editor_ui/viewport/view.h"

namespace muster::editor {

StructureBox StructureBox::of(const View& view, const AgentPose& structure) {
    StructureBox box{view.toScene(structure.position), toQt(structure.heading) * structure.halfSize.x,
                     toQt(leftOf(structure.heading)) * structure.halfSize.y, structure.height};
    const World& world = *view.frame()->world;
    if (const SharedFootprint* standing =
            world.footprints().find(footprintIdOf(structure.id), world.toLocal(structure.position.xy()))) {
        box.base.setZ(as<float>((*standing)->bottom));
        box.height = as<float>((*standing)->top - (*standing)->bottom);
    }
    box.height = std::clamp(view.cutHeight() - underCut - box.base.z(), 0.0F, box.height);
    return box;
}

std::array<QVector3D, 4> StructureBox::corners() const {
    return {base - ahead - left, base + ahead - left, base + ahead + left, base - ahead + left};
}

std::optional<float> StructureBox::castRay(const Ray& ray, float margin) const {
    const QVector3D offset = ray.origin - base - upward * (height / 2);
    float enters = 0;
    float leaves = farAway;
    for (const auto& [axis, half] :
         {std::pair{ahead.normalized(), ahead.length()}, std::pair{left.normalized(), left.length()},
          std::pair{upward, height / 2}}) {
        const float start = QVector3D::dotProduct(offset, axis);
        const float rate = QVector3D::dotProduct(ray.direction, axis);
        if (rate != 0) {
            const float reach = std::copysign(half + margin, rate);
            enters = std::max(enters, (-reach - start) / rate);
            leaves = std::min(leaves, (reach - start) / rate);
        } else if (std::abs(start) > half + margin) {
            return std::nullopt;
        }
    }
    return enters <= leaves ? std::optional(enters) : std::nullopt;
}

void StructureBox::outline(Sketch& sketch, const Pen& pen) const {
    std::array<QVector3D, 4> ring = corners();
    sketch.outline(ring, pen);
    for (QVector3D& corner : ring) {
        sketch.line(corner, corner + upward * height, pen);
        corner += upward * height;
    }
    sketch.outline(ring, pen);
}

} // namespace muster::editor
