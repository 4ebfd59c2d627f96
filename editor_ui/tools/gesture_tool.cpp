#include "editor_ui/tools/gesture_tool.h"
#include <QLineF>

namespace muster::editor {

Aim GestureTool::aimOf(InputState input) const {
    input.modifiers.setFlag(Qt::ControlModifier, gesture_ == Gesture::Brush || !input.snaps());
    Aim aim = stage_.aimUnder(input);
    if (gesture_ == Gesture::Brush) {
        aim.point.xy = {std::round(aim.hit.x * 10) / 10 + 0.0, std::round(aim.hit.y * 10) / 10 + 0.0};
    }
    return aim;
}

void GestureTool::add(const Aim& aim) {
    if (aims_.empty() || aims_.back().point.xy != aim.point.xy) {
        aims_.push_back(aim);
    }
}

void GestureTool::end() {
    const std::vector<Aim> aims = std::exchange(aims_, {});
    pointer_.reset();
    if (aims.size() >= (gesture_ == Gesture::Span ? 2U : 1U)) {
        finish(aims);
    }
    stage_.redraw();
}

bool GestureTool::click(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return input.button == Qt::RightButton &&
               key(gesture_ == Gesture::Corners ? Qt::Key_Return : Qt::Key_Escape);
    }
    const bool closes =
        aims_.size() > 2 && QLineF(stage_.pixelOf(aims_.front().point), input.pixel).length() < 8;
    add(closes ? aims_.front() : aimOf(input));
    if (gesture_ == Gesture::Corners ? closes : gesture_ != Gesture::Span || aims_.size() == 2) {
        end();
    }
    stage_.redraw();
    return true;
}

bool GestureTool::doubleClick(const InputState& input) {
    return input.button == Qt::LeftButton && gesture_ == Gesture::Corners && key(Qt::Key_Return);
}

bool GestureTool::hover(const InputState& input) {
    const Aim aim = aimOf(input);
    if (!pointer_ || pointer_->point != aim.point) {
        pointer_ = aim;
        stage_.redraw();
    }
    return false;
}

Tool::Drag GestureTool::beginDrag(const InputState& start) {
    if (!start.isPlainLeft()) {
        return {};
    }
    // After a click, a drag only carries the next point to its place.
    if (aims_.empty()) {
        add(aimOf(start));
        endsWithDrag_ = true;
    }
    return [this](const InputState& input) {
        hover(input);
        if (gesture_ == Gesture::Brush && pointer_ && !aims_.empty() && aims_.size() + 1 < mostStrokePoints &&
            length(pointer_->point.xy - aims_.back().point.xy) > stage_.options.radius / 3) {
            add(*pointer_);
        }
    };
}

void GestureTool::endDrag() {
    if (pointer_ && !aims_.empty()) {
        add(*pointer_);
    }
    if (std::exchange(endsWithDrag_, false) || gesture_ != Gesture::Corners) {
        end();
    }
}

bool GestureTool::key(Qt::Key key) {
    const bool underWay = !aims_.empty();
    if (key == Qt::Key_Escape) {
        aims_.clear();
        pointer_.reset();
        endsWithDrag_ = false;
    } else if (underWay && key == Qt::Key_Backspace) {
        aims_.pop_back();
    } else if (underWay && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        end();
    } else {
        return false;
    }
    stage_.redraw();
    return underWay;
}

void GestureTool::draw(Sketch& sketch, Legend& readout) {
    std::vector<Aim> aims = aims_;
    if (pointer_ && (aims.empty() || aims.back().point.xy != pointer_->point.xy)) {
        aims.push_back(*pointer_);
    }
    if (aims.size() > 1 && gesture_ != Gesture::Brush) {
        readout.note =
            View::tr("%1 m").arg(length(aims.back().point.xy - aims.end()[-2].point.xy), 0, 'f', 1);
    } else if (aims.size() == 1) {
        readout.note = QString("%1, %2").arg(aims.front().hit.x).arg(aims.front().hit.y);
    }
    preview(aims, sketch, readout);
    if (gesture_ == Gesture::Brush) {
        for (const Aim& aim : aims) {
            sketch.disc(stage_.view.toScene(aim.hit), static_cast<float>(stage_.options.radius),
                        palette::faded(palette::accent, 0.1F));
        }
    } else {
        Outline trail{Outline::Role::Polyline, {}};
        std::ranges::transform(aims, std::back_inserter(trail.points), &Aim::point);
        stage_.draw(sketch, trail, {palette::white, 1});
        for (const Point& point : trail.points) {
            stage_.drawHandle(sketch, point, palette::accent);
        }
    }
}

} // namespace muster::editor
