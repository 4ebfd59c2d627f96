// What the window shows of one tick. The worker makes it, and nobody changes it afterwards.
#pragma once

#include "core/analysis/explanation.h"
#include "core/analysis/wait_chain.h"
#include "core/state/state_walk.h"
#include "core/world/body.h"
#include "editor_ui/document/shared_run.h"

#include <algorithm>
#include <map>

namespace muster::editor {

/// The part of the map in view, and how far apart to sample it.
struct GroundWindow {
    Bounds area;
    double spacing = 1;

    bool operator==(const GroundWindow&) const = default;
};

/// The flow field that one agent follows.
struct FlowPicture {
    AgentId agent{};
    double spacing = 1;
    std::vector<FlowArrow> arrows;
};

struct GroundCell {
    Vec3d centre;
    /// The rise for each metre east and north.
    Vec2d gradient;
    double slopeDegrees = 0;
    /// Metres to the nearest wall; 0 where the archetype cannot stand.
    double clearance = 0;
    /// For each metre; 0 where the archetype's routes may not go.
    double cost = 1;
};

/// The baked cells, with the clearance and cost that they have for one archetype.
struct CellPicture {
    std::string archetype;
    double radius = 0;
    /// The highest cost anywhere on the map.
    double maxCost = 1;
    double spacing = 1;
    std::vector<GroundCell> cells;
};

enum class FieldExtent : std::uint8_t { Route, Nearby };

constexpr std::string_view enumName(FieldExtent extent) {
    switch (extent) {
    case FieldExtent::Route:
        return "Route";
    case FieldExtent::Nearby:
        return "Nearby";
    }
    return {};
}

/// The selected agent's flow field and the ground under it, whatever the camera looks at.
struct FieldPicture {
    Bounds area;
    /// Null if it follows none.
    std::shared_ptr<const FlowPicture> flow;
    std::shared_ptr<const CellPicture> cells;
};

/// Costly data that frames hold only while a panel shows it.
struct FrameExtras {
    bool jam = false;
    bool profile = false;
    bool tables = false;
    std::optional<FieldExtent> field;

    bool operator==(const FrameExtras&) const = default;
};

/// What was measured by running the step to a frame's tick again.
struct StepDetails {
    /// Of the selected agent, one tick earlier.
    std::optional<Explanation> before;
    std::optional<WaitChain> jam;
    TickProfile profile;
};

/// One fragment of an agent, as the state describes it.
struct FragmentValues {
    std::string_view name;
    std::size_t bytes = 0;
    std::vector<StateValue> values;
};

/// What to look at in a run.
struct FrameRequest {
    Tick tick = 0;
    std::optional<AgentId> agent;
    /// Set while the flow overlay is on.
    std::optional<GroundWindow> flow;
    /// Set while an overlay of cells is on.
    std::optional<GroundWindow> cells;
    /// Whose cells to show.
    ArchetypeId archetype{};
    FrameExtras extras{};
    std::shared_ptr<const Alternative> alternative{};
    /// For the histories of both runs together.
    HistoryBudget budget{};

    bool operator==(const FrameRequest&) const = default;
};

struct Frame {
    std::shared_ptr<const Battle> battle;
    /// As field commands have changed them by this tick.
    LiveArchetypes archetypes;
    Tick tick = 0;
    Hash hash{};
    RunPair runs;
    /// False while the run that gives the ghosts has yet to reach this tick.
    bool isWhole = true;
    /// It is made from a stored frame, and so has only what is drawn: no explanation, goals, pressure or
    /// teams' counts.
    bool isPicture = false;
    /// False if this version does not reproduce the open recording at this tick. It is then a picture of what
    /// was recorded, if the recording has frames.
    bool isAsRecorded = true;
    /// Only in a picture. Otherwise the explanation says who is selected.
    std::optional<AgentId> selected;
    /// In id order.
    std::vector<AgentPose> agents;
    std::vector<AgentPose> dying;
    /// The agents of the run that is not on show.
    std::vector<AgentPose> ghosts;
    std::vector<AgentEvent> events;
    /// Ids run from 0 up to this.
    std::size_t agentsMade = 0;
    BattleReport report;
    std::optional<Outcome> outcome;
    CombatEffects effects;
    /// Of the whole run so far.
    std::shared_ptr<const std::vector<TeamCounts>> teamCounts;
    /// Of the selected agent, if it is alive.
    std::optional<Explanation> explanation;
    StepDetails details;
    std::optional<FieldPicture> field;
    std::vector<TableSummary> tables;
    /// The selected agent's, while the tables are asked for.
    std::vector<FragmentValues> fragments;
    /// The corners of the selected agent's route that lie ahead.
    std::vector<Vec3d> path;
    /// The map under the structures and gates that stand at this tick.
    std::shared_ptr<const World> world;
    /// Those that are open to all.
    GateSet openGates;
    /// Those that are open to one alliance alone, each with a team of that alliance.
    std::map<GateId, TeamId> gatesOpenFor;
    std::map<LinkId, LinkCourse> links;
    /// Frames share these for as long as they stay the same.
    std::shared_ptr<const FlowPicture> flow;
    std::shared_ptr<const CellPicture> cells;

    const AgentPose* find(AgentId id) const {
        const auto found = std::ranges::lower_bound(agents, id, {}, &AgentPose::id);
        return found != agents.end() && found->id == id ? &*found : nullptr;
    }
    const AgentPose* selectedAgent() const {
        const std::optional<AgentId> agent = explanation ? explanation->agent : selected;
        return agent ? find(*agent) : nullptr;
    }
    /// The selected agent's last move. Null at the first tick, and for an agent that does not move itself.
    const MoveRecord* move() const {
        return explanation && explanation->record && explanation->record->moved ? &*explanation->record
                                                                                : nullptr;
    }
    const Archetype& archetypeOf(const AgentPose& agent) const { return archetypes.at(agent.variant); }
    double seconds() const { return static_cast<double>(tick) / battle->scenario.sim.tickRate; }
    std::span<const TeamSpec> teams() const { return battle->scenario.teams; }
};

} // namespace muster::editor
