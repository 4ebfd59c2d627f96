#include "editor_ui/tools/gesture_tool.h"
#include <QLineF>

namespace muster::editor {

PickedPoint GestureTool::pickOf(InputState input) const {
    input.modifiers.setFlag(Qt::ControlModifier, gesture_ == Gesture::Brush || !input.snaps());
    PickedPoint pick = context_.pickUnder(input);
    if (gesture_ == Gesture::Brush) {
        pick.point.xy = {std::round(pick.hit.x * 10) / 10 + 0.0, std::round(pick.hit.y * 10) / 10 + 0.0};
    }
    return pick;
}

void GestureTool::add(const PickedPoint& pick) {
    if (picks_.empty() || picks_.back().point.xy != pick.point.xy) {
        picks_.push_back(pick);
    }
}

void GestureTool::end() {
    const std::vector<PickedPoint> picks = std::exchange(picks_, {});
    pointer_.reset();
    if (picks.size() >= (gesture_ == Gesture::Span ? 2U : 1U)) {
        finish(picks);
    }
    context_.redraw();
}

bool GestureTool::click(const InputState& input) {
    if (input.button != Qt::LeftButton) {
        return input.button == Qt::RightButton &&
               key(gesture_ == Gesture::Corners ? Qt::Key_Return : Qt::Key_Escape);
    }
    const bool closes =
        picks_.size() > 2 && QLineF(context_.pixelOf(picks_.front().point), input.pixel).length() < 8;
    add(closes ? picks_.front() : pickOf(input));
    if (gesture_ == Gesture::Corners ? closes : gesture_ != Gesture::Span || picks_.size() == 2) {
        end();
    }
    context_.redraw();
    return true;
}

bool GestureTool::doubleClick(const InputState& input) {
    return input.button == Qt::LeftButton && gesture_ == Gesture::Corners && key(Qt::Key_Return);
}

bool GestureTool::hover(const InputState& input) {
    const PickedPoint pick = pickOf(input);
    if (!pointer_ || pointer_->point != pick.point) {
        pointer_ = pick;
        context_.redraw();
    }
    return false;
}

Tool::Drag GestureTool::beginDrag(const InputState& start) {
    if (!start.isPlainLeft()) {
        return {};
    }
    // After a click, a drag only carries the next point to its place.
    if (picks_.empty()) {
        add(pickOf(start));
        endsWithDrag_ = true;
    }
    return [this](const InputState& input) {
        hover(input);
        if (gesture_ == Gesture::Brush && pointer_ && !picks_.empty() &&
            picks_.size() + 1 < mostStrokePoints &&
            length(pointer_->point.xy - picks_.back().point.xy) > context_.options.radius / 3) {
            add(*pointer_);
        }
    };
}

void GestureTool::endDrag() {
    if (pointer_ && !picks_.empty()) {
        add(*pointer_);
    }
    if (std::exchange(endsWithDrag_, false) || gesture_ != Gesture::Corners) {
        end();
    }
}

bool GestureTool::key(Qt::Key key) {
    const bool underWay = !picks_.empty();
    if (key == Qt::Key_Escape) {
        picks_.clear();
        pointer_.reset();
        endsWithDrag_ = false;
    } else if (underWay && key == Qt::Key_Backspace) {
        picks_.pop_back();
    } else if (underWay && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        end();
    } else {
        return false;
    }
    context_.redraw();
    return underWay;
}

void GestureTool::draw(Sketch& sketch, Legend& readout) {
    std::vector<PickedPoint> picks = picks_;
    if (pointer_ && (picks.empty() || picks.back().point.xy != pointer_->point.xy)) {
        picks.push_back(*pointer_);
    }
    if (picks.size() > 1 && gesture_ != Gesture::Brush) {
        readout.note =
            View::tr("%1 m").arg(length(picks.back().point.xy - picks.end()[-2].point.xy), 0, 'f', 1);
    } else if (picks.size() == 1) {
        readout.note = QString("%1, %2").arg(picks.front().hit.x).arg(picks.front().hit.y);
    }
    preview(picks, sketch, readout);
    if (gesture_ == Gesture::Brush) {
        for (const PickedPoint& pick : picks) {
            sketch.disc(context_.view.toScene(pick.hit), static_cast<float>(context_.options.radius),
                        palette::faded(palette::accent, 0.1F));
        }
    } else {
        Outline trail{Outline::Role::Polyline, {}};
        std::ranges::transform(picks, std::back_inserter(trail.points), &PickedPoint::point);
        context_.draw(sketch, trail, {palette::white, 1});
        for (const Point& point : trail.points) {
            context_.drawHandle(sketch, point, palette::accent);
        }
    }
}

} // namespace muster::editor
