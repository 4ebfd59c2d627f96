// Picks a field of the selection's archetype, and a value to try for it in a fork, for all teams or for one.
#pragma once

#include "core/scenario/property.h"
#include "editor_ui/debugger/debugger.h"

#include <QWidget>

class QComboBox;

namespace muster::editor {

class TeamBox;

class RetuneRow : public QWidget {
    Q_OBJECT

public:
    explicit RetuneRow(Debugger& debugger);

    /// Shows the value that the field has at the frame's tick. With no archetype, it is disabled.
    void follow(const Frame& frame, std::optional<ArchetypeId> archetype);

Q_SIGNALS:
    void refused(const QString& reason);

private:
    std::optional<Property> property() const;
    void showValue();
    void apply();

    Debugger* debugger_;
    QComboBox* field_;
    QComboBox* value_;
    TeamBox* team_;
    LiveArchetypes archetypes_;
    std::optional<ArchetypeId> archetype_;
};

} // namespace muster::editor
