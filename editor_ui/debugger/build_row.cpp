#include "editor_ui/debugger/build_row.h"

#include "core/authoring/shapes.h"
#include "core/world/world.h"
#include "editor_ui/debugger/debug_panel.h"
#include "editor_ui/panels/text.h"
#include "editor_ui/tools/build_tool.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace muster::editor {
namespace {

QSpinBox* wholeNumberBox(const QString& name, int low, int high, const QString& help) {
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(low, high);
    box->setToolTip(help);
    box->setButtonSymbols(QSpinBox::NoButtons);
    // The keys go back to being shortcuts.
    QObject::connect(box, &QSpinBox::editingFinished, box, &QWidget::clearFocus);
    return box;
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
      team_(wholeNumberBox("forkTeam", 0, 255, tr("The team that builds, or that a gate opens for"))),
      structure_(new QComboBox),
      yaw_(wholeNumberBox("forkYaw", -360, 360,
                          tr("The way that the structure faces: 0° is east, and 90° north"))),
      build_(panelButton("build", tr("Build"), tr("Build the structure at the place that you click next"),
                         [this] { askWhereToBuild(); })),
      gate_(panelButton("gate", tr("Gate"), tr("Open or shut the gate that you click next"), [] {})) {
    team_->setPrefix(tr("team "));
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

bool BuildRow::isCurrent() const {
    return debugger_->run.frame() && debugger_->document.isBaked() && !debugger_->run.isCatchingUp();
}

void BuildRow::follow(const Frame& frame) {
    const Scenario& scenario = frame.battle->scenario;
    QStringList names;
    for (const ArchetypeId id : structuresOf(scenario)) {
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
    setEnabled(isCurrent());
}

std::optional<PlannedStructure> BuildRow::planAt(Vec3d point) const {
    if (!isCurrent()) {
        return std::nullopt;
    }
    const Frame& frame = *debugger_->run.frame();
    const std::vector<ArchetypeId> structures = structuresOf(frame.battle->scenario);
    const auto chosen = static_cast<std::size_t>(structure_->currentIndex());
    if (chosen >= structures.size()) {
        return std::nullopt;
    }
    // Half metres let the pieces of a wall be put flush.
    constexpr double snap = 0.5;
    const auto snapped = [](double metres) { return std::round(metres / snap) * snap + 0.0; };
    Placement placement;
    placement.archetype = structures[chosen];
    placement.team = static_cast<TeamId>(team_->value());
    placement.position = {roundToMillimetre({snapped(point.x), snapped(point.y)}),
                          roundToMillimetre(point.z)};
    placement.yaw = yaw_->value();
    return BuildSite(*frame.battle, *frame.world).plan(placement);
}

void BuildRow::askWhereToBuild() {
    const auto build = [this](Vec3d point) {
        if (const std::optional<PlannedStructure> plan = planAt(point); plan && plan->refusal) {
            Q_EMIT refused(tr("Not built: %1.").arg(toQString(*plan->refusal)));
        } else if (plan) {
            debugger_->forking.build(plan->placement);
        }
    };
    const auto preview = [this](Vec3d point, Sketch& sketch, Legend& legend) {
        if (const std::optional<PlannedStructure> plan = planAt(point)) {
            drawPlan(debugger_->view, *debugger_->run.frame()->battle, std::array{*plan}, sketch, legend);
        }
    };
    debugger_->playback.setPlaying(false);
    debugger_->setPickRequest(Debugger::PickRequest{tr("Build where?"), build, preview});
}

void BuildRow::askWhichGate(GateChange change) {
    debugger_->playback.setPlaying(false);
    debugger_->setPickRequest(
        Debugger::PickRequest{tr("Which gate?"), [this, change](Vec3d point) { workGateAt(point, change); }});
}

void BuildRow::workGateAt(Vec3d point, GateChange change) {
    if (!isCurrent()) {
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
        const auto team = static_cast<TeamId>(team_->value());
        debugger_->forking.workGate({*gate, change != GateChange::Shut,
                                     change == GateChange::OpenForTeam ? std::optional(team) : std::nullopt});
    }
}

} // namespace muster::editor
