// What the pointer is over, so that the viewport and every panel can light up the same thing.
#pragma once

#include "core/movement/move_record.h"

#include <QObject>

#include <variant>

namespace muster::editor {

/// Nothing, an agent, a wall that the selected agent has met, or a place.
using Spot = std::variant<std::monostate, AgentId, WallRecord, Vec3d>;

class Spotlight : public QObject {
    Q_OBJECT

public:
    const Spot& spot() const { return spot_; }
    bool isOn(const Spot& spot) const { return spot != Spot() && spot == spot_; }

    void turnTo(const Spot& spot) {
        if (std::exchange(spot_, spot) != spot) {
            Q_EMIT moved();
        }
    }

Q_SIGNALS:
    void moved();

private:
    Spot spot_;
};

} // namespace muster::editor
