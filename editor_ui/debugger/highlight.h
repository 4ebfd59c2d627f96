// What the pointer is over, so that the viewport and every panel can light up the same thing.
#pragma once

#include "core/movement/move_record.h"

#include <QObject>

#include <variant>

namespace muster::editor {

/// Nothing, an agent, a wall that the selected agent has met, or a place.
using HighlightTarget = std::variant<std::monostate, AgentId, WallRecord, Vec3d>;

class Highlight : public QObject {
    Q_OBJECT

public:
    const HighlightTarget& target() const { return target_; }
    bool isOn(const HighlightTarget& target) const {
        return target != HighlightTarget() && target == target_;
    }

    void moveTo(const HighlightTarget& target) {
        if (std::exchange(target_, target) != target) {
            Q_EMIT moved();
        }
    }

Q_SIGNALS:
    void moved();

private:
    HighlightTarget target_;
};

} // namespace muster::editor
