#include "editor_ui/debugger/debug_tool.h"

#include <QLineF>

namespace muster::editor {

bool DebugTool::click(const InputState& input) {
    const std::optional<Debugger::PickRequest> pickRequest = debugger_->pickRequest();
    if (pickRequest) {
        debugger_->setPickRequest({});
        if (input.button == Qt::LeftButton) {
            pickRequest->onPick(debugger_->view.fromScene(debugger_->view.pointUnder(input.pixel)));
        }
    }
    return pickRequest.has_value();
}

bool DebugTool::hover(const InputState& input) {
    const View& view = debugger_->view;
    if (std::optional<Debugger::PickRequest> request = debugger_->pickRequest();
        request && request->preview) {
        request->pointer = view.fromScene(view.pointUnder(input.pixel));
        debugger_->setPickRequest(std::move(request));
    }
    const MoveRecord* move = view.frame() ? view.frame()->move() : nullptr;
    HighlightTarget nearest;
    double least = 0;
    const auto consider = [&](const HighlightTarget& target, Vec2d place, double rise, double radius) {
        constexpr double slackPixels = 8;
        const QVector3D point = view.toScene(withHeight(place, move->position.z + rise));
        if (const std::optional<QPointF> pixel = view.camera().project(point)) {
            const double miss = QLineF(*pixel, input.pixel).length() -
                                radius / view.camera().metresPerPixel(point) - slackPixels;
            nearest = miss < least ? target : nearest;
            least = std::min(least, miss);
        }
    };
    if (move != nullptr) {
        for (const EncounterRecord& other : move->avoidance.encounters) {
            consider(other.agent, other.position, move->height / 2, other.radius);
        }
        for (const WallRecord& wall : move->avoidance.walls) {
            consider(wall, wall.point, 0, 0);
        }
    }
    debugger_->highlight.moveTo(nearest);
    return false;
}

bool DebugTool::key(Qt::Key key) {
    const bool givesUp = key == Qt::Key_Escape && debugger_->pickRequest();
    if (givesUp) {
        debugger_->setPickRequest({});
    }
    return givesUp;
}

} // namespace muster::editor
