#include "editor_ui/debugger/agent_mark.h"

#include "editor_ui/viewport/palette.h"
#include "editor_ui/viewport/structure_box.h"

namespace muster::editor {

void markAgent(const View& view, Sketch& sketch, const AgentPose& agent, const Pen& pen, float fillOpacity) {
    constexpr std::size_t cornerCount = 10;
    // A ring of a smaller radius would be a blot.
    constexpr float minRingPixels = 2.5F;
    const QVector3D feet = view.toScene(agent.position);
    const float pixel = view.camera().metresPerPixel(feet);
    if (agent.isStructure()) {
        StructureBox::of(view, agent).outline(sketch, pen);
    } else if (agent.radius < minRingPixels * pixel) {
        sketch.line(feet - QVector3D(pixel, 0, 0), feet + QVector3D(pixel, 0, 0),
                    {pen.colour, 2 * pen.width});
    } else {
        const std::array corners = coarseCircleAround<cornerCount>(feet, agent.radius);
        if (fillOpacity > 0) {
            sketch.fill(corners, palette::faded(pen.colour, fillOpacity));
        }
        sketch.outline(corners, pen);
    }
}

} // namespace muster::editor
