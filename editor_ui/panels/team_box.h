// Chooses a team by its name and colour, or by a typed number.
#pragma once

#include "editor_ui/document/frame.h"

#include <QComboBox>

#include <set>

namespace muster::editor {

class TeamBox : public QComboBox {
    Q_OBJECT

public:
    /// With a label for it, no team is a choice too.
    explicit TeamBox(QString noTeam = {});

    /// Lists the teams that have a spec, and `others`. The chosen one is always listed.
    void offer(std::span<const TeamSpec> specs, std::set<TeamId> others);
    std::optional<TeamId> team() const { return team_; }
    /// With no team and no label for that, it is blank.
    void setTeam(std::optional<TeamId> team);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }

Q_SIGNALS:
    /// By the user.
    void chosen();
    /// What was typed names no team.
    void refused(const QString& reason);

protected:
    /// Scrolling a panel must not change the team that passes under the pointer.
    void wheelEvent(QWheelEvent* event) override;

private:
    void list();
    void choose(std::optional<TeamId> team);
    void takeTyped();

    QString noTeam_;
    std::vector<TeamSpec> specs_;
    std::set<TeamId> others_;
    std::optional<TeamId> team_;
    /// The team of each row.
    std::vector<std::optional<TeamId>> rows_;
};

/// Those of its agents and spawners, and the first that has neither.
std::set<TeamId> teamsToOffer(const Scenario& scenario);
std::set<TeamId> teamsIn(const Frame& frame);

} // namespace muster::editor
