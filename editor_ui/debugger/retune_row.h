// Picks a field of the selection's archetype, and a value for it, for all teams or for one.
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
    struct Purpose {
        /// Starts the names of its boxes.
        QString name;
        // Of its button.
        QString icon;
        QString title;
        QString help;
    };

    /// `apply` throws InputError to refuse.
    RetuneRow(const Purpose& purpose, std::function<void(const Retuning&)> apply);

    /// Shows the value that the field has at the frame's tick. With no archetype, it is disabled.
    void follow(const Frame& frame, std::optional<ArchetypeId> archetype);

Q_SIGNALS:
    void refused(const QString& reason);

private:
    std::optional<Property> property() const;
    void showValue();
    void apply();

    std::function<void(const Retuning&)> apply_;
    QComboBox* field_;
    QComboBox* value_;
    TeamBox* team_;
    LiveArchetypes archetypes_;
    std::optional<ArchetypeId> archetype_;
};

/// Of the first selected agent that lives, or else the selected archetype. Empty after an edit, while the
/// frame on show is still of the scenario before it.
std::optional<ArchetypeId> archetypeToRetune(const Debugger& debugger, const Frame& frame);

} // namespace muster::editor
