#include "editor_ui/tools/camera_tool.h"

namespace muster::editor {

bool CameraTool::scroll(const InputState& input, double notches) {
    constexpr double factorPerNotch = 0.82;
    Camera camera = view_->camera();
    camera.zoom(static_cast<float>(std::pow(factorPerNotch, notches)), view_->pointUnder(input.pixel));
    view_->setCamera(camera);
    return true;
}

Tool::Drag CameraTool::beginDrag(const InputState& start) {
    const bool orbits = (start.button == Qt::RightButton || start.modifiers.testFlag(Qt::AltModifier)) &&
                        !start.modifiers.testFlag(Qt::ShiftModifier);
    if (orbits && !view_->camera().topDown()) {
        return [this, last = start.pixel](const InputState& input) mutable {
            Camera camera = view_->camera();
            camera.orbit(input.pixel - std::exchange(last, input.pixel));
            view_->setCamera(camera);
        };
    }
    return [this, grabbed = view_->pointUnder(start.pixel)](const InputState& input) {
        Camera camera = view_->camera();
        camera.drag(grabbed, input.pixel);
        view_->setCamera(camera);
    };
}

} // namespace muster::editor
