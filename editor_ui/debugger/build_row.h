// The fork's commands that change the map: building a structure, and working a gate.
#pragma once

#include "core/authoring/build_site.h"
#include "editor_ui/debugger/debugger.h"

#include <QWidget>

class QComboBox;
class QSpinBox;
class QToolButton;

namespace muster::editor {

class TeamBox;

class BuildRow : public QWidget {
    Q_OBJECT

public:
    explicit BuildRow(Debugger& debugger);

    /// Offers what the frame's scenario has. It hides if that is no structure and no gate.
    void follow(const Frame& frame);

Q_SIGNALS:
    void refused(const QString& reason);

private:
    enum class GateChange : std::uint8_t { OpenForTeam, OpenForAll, Shut };

    void askWhereToBuild();
    void askWhichGate(GateChange change);
    /// Empty if the scenario has changed since the click was asked for.
    std::optional<PlannedStructure> planAt(Vec3d point) const;
    void setGateAt(Vec3d point, GateChange change);

    Debugger* debugger_;
    TeamBox* team_;
    QComboBox* structure_;
    QSpinBox* yaw_;
    QToolButton* build_;
    QToolButton* gate_;
};

} // namespace muster::editor
