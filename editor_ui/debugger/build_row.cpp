#include "editor_ui/debugger/build_row.h"

#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/panels/controls.h"
#include "editor_ui/panels/team_box.h"
#include "editor_ui/tools/build_tool.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>

namespace muster::editor {
namespace {

/// The archetypes that are structures for that team at the frame's tick.
std::vector<ArchetypeId> structuresFor(const Frame& frame, TeamId team) {
    std::vector<ArchetypeId> structures;
    for (std::size_t index = 0; index < frame.battle->scenario.archetypes.size(); ++index) {
        if (const auto id = static_cast<ArchetypeId>(index); frame.archetypes.of(id, team).structure) {
            structures.push_back(id);
        }
    }
    return structures;
}

std::optional<GateId> gateNear(const Frame& frame, Vec3d point) {
    // Metres. A click through an open gateway lands on the ground beyond it.
    Fixed nearest = 3;
    const Vec2x local = frame.world->toLocal(point.xy());
    std::optional<GateId> found;
    frame.world->allGates().forEachIn(Box2x{local, local}.grown(nearest), [&](const SharedFootprint& gate) {
        if (const Fixed distance = gate->distanceTo(local); distance < nearest) {
            nearest = distance;
            found = gateOf(gate->id);
        }
    });
    return found;
}

} // namespace

BuildRow::BuildRow(Debugger& debugger)
    : debugger_(&debugger),
      team_(new TeamBox),
      structure_(new QComboBox),
      yaw_(new QSpinBox),
      build_(panelButton("build", tr("Build"), tr("Build the structure at the place that you click next"),
                         [this] { askWhereToBuild(); })),
      gate_(panelButton("gate", tr("Gate"), tr("Open or shut the gate that you click next"), [] {})) {
    team_->setObjectName("forkTeam");
    team_->setToolTip(tr("The team that builds, or that a gate opens for"));
    team_->setTeam(TeamId{});
    connect(team_, &TeamBox::refused, this, &BuildRow::refused);
    connect(team_, &TeamBox::chosen, this, [this] { follow(*debugger_->run.frame()); });
    yaw_->setObjectName("forkYaw");
    yaw_->setRange(-360, 360);
    yaw_->setToolTip(tr("The way that the structure faces: 0° is east, and 90° north"));
    yaw_->setButtonSymbols(QSpinBox::NoButtons);
    // The keys go back to being shortcuts.
    connect(yaw_, &QSpinBox::editingFinished, yaw_, &QWidget::clearFocus);
    yaw_->setSuffix("°");
    structure_->setObjectName("forkStructure");
    structure_->setToolTip(tr("The structure to build"));
    structure_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);

    auto* menu = new QMenu(this);
    menu->addAction(tr("Open for the team and its allies"),
                    [this] { askWhichGate(GateChange::OpenForTeam); });
    menu->addAction(tr("Open for all"), [this] { askWhichGate(GateChange::OpenForAll); });
    menu->addAction(tr("Shut"), [this] { askWhichGate(GateChange::Shut); });
    gate_->setMenu(menu);
    gate_->setPopupMode(QToolButton::InstantPopup);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(team_);
    row->addWidget(structure_, 1);
    row->addWidget(yaw_);
    row->addWidget(build_);
    row->addWidget(gate_);
    row->addStretch();
    hide();
}

void BuildRow::follow(const Frame& frame) {
    const Scenario& scenario = frame.battle->scenario;
    team_->offer(frame.teams(), teamsIn(frame));
    QStringList names;
    for (const ArchetypeId id : structuresFor(frame, team_->team().value())) {
        names.append(toQString(scenario.archetypes[indexOf(id)].name));
    }
    QStringList listed;
    for (int row = 0; row < structure_->count(); ++row) {
        listed.append(structure_->itemText(row));
    }
    if (names != listed) {
        structure_->clear();
        structure_->addItems(names);
    }
    for (QWidget* control : std::array<QWidget*, 3>{structure_, yaw_, build_}) {
        control->setHidden(names.empty());
    }
    gate_->setHidden(scenario.map.gates.empty());
    setHidden(names.empty() && scenario.map.gates.empty());
    setEnabled(debugger_->run.isCurrent());
}

std::optional<PlannedStructure> BuildRow::planAt(Vec3d point) const {
    if (!debugger_->run.isCurrent()) {
        return std::nullopt;
    }
    const Frame& frame = *debugger_->run.frame();
    const std::vector<ArchetypeId> structures = structuresFor(frame, team_->team().value());
    const auto chosen = static_cast<std::size_t>(structure_->currentIndex());
    if (chosen >= structures.size()) {
        return std::nullopt;
    }
    // Half metres let the pieces of a wall be put flush.
    constexpr double snap = 0.5;
    const auto snapped = [](double metres) { return std::round(metres / snap) * snap + 0.0; };
    Placement placement;
    placement.archetype = structures[chosen];
    placement.team = team_->team().value();
    placement.position = {roundToMillimetre({snapped(point.x), snapped(point.y)}),
                          roundToMillimetre(point.z)};
    placement.yaw = yaw_->value();
    return BuildSite(frame.archetypes, *frame.world).plan(placement);
}

void BuildRow::askWhereToBuild() {
    const auto build = [this](Vec3d point) {
        if (const std::optional<PlannedStructure> plan = planAt(point); plan && plan->refusal) {
            Q_EMIT refused(tr("Not built: %1.").arg(toQString(*plan->refusal)));
        } else if (plan) {
            debugger_->forks.build(plan->placement);
        }
    };
    const auto preview = [this](Vec3d point, Sketch& sketch, Legend& legend) {
        if (const std::optional<PlannedStructure> plan = planAt(point)) {
            drawPlan(debugger_->view, debugger_->run.frame()->archetypes, std::array{*plan}, sketch, legend);
        }
    };
    debugger_->playback.setPlaying(false);
    debugger_->setPickRequest(Debugger::PickRequest{tr("Build where?"), build, preview});
}

void BuildRow::askWhichGate(GateChange change) {
    debugger_->playback.setPlaying(false);
    debugger_->setPickRequest(
        Debugger::PickRequest{tr("Which gate?"), [this, change](Vec3d point) { setGateAt(point, change); }});
}

void BuildRow::setGateAt(Vec3d point, GateChange change) {
    if (!debugger_->run.isCurrent()) {
        return;
    }
    const Frame& frame = *debugger_->run.frame();
    const std::optional<GateId> gate = gateNear(frame, point);
    if (!gate) {
        Q_EMIT refused(tr("There is no gate there."));
    } else if (std::ranges::any_of(frame.report.gates, [&](const GateReport& each) {
                   return each.gate == gate && each.health == 0;
               })) {
        Q_EMIT refused(tr("That gate has fallen, and stays open."));
    } else {
        const TeamId team = team_->team().value();
        debugger_->forks.setGate({*gate, change != GateChange::Shut,
                                  change == GateChange::OpenForTeam ? std::optional(team) : std::nullopt});
    }
}

} // namespace muster::editor
