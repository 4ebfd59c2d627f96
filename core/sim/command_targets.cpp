#include "core/sim/command_targets.h"

#include "core/scenario/scenario.h"
#include "core/sim/command_fields.h"

namespace muster {
namespace {

/// A type of field with no `note` does not compile, so a new kind of id cannot slip past a server unlisted.
struct TargetFinder {
    const Scenario& scenario;
    CommandTargets found;

    void note(const AgentList& agents) { found.agents.assign(agents.begin(), agents.end()); }
    void note(AgentId agent) { found.other = agent; }
    void note(TeamId team) { (found.team ? found.otherTeam : found.team) = team; }
    void note(VariableId variable) { found.variable = variable; }
    void note(const ValueList<AgentId>& targets) { found.targets = targets.items(); }
    void note(std::optional<TeamId> team) { found.team = team; }
    void note(ArchetypeId archetype) { found.archetype = archetype; }
    void note(GateId gate) { found.gate = gate; }
    void note(SpawnerId spawner) { found.spawner = spawner; }
    void note(ViewerId viewer) { found.viewer = viewer; }
    void note(LinkId link) { found.link = link; }
    void note(const std::shared_ptr<const LinkSpec>& link) { note(link->team); }

    void note(const std::shared_ptr<const Placement>& placement) {
        note(placement->archetype);
        note(placement->team);
        found.tag = placement->tag;
        if (!placement->squad.empty()) {
            found.squad = placement->squad;
        }
    }

    void note(const std::shared_ptr<const Order>& order) {
        for (const int agent : order->agents) {
            found.agents.push_back(static_cast<AgentId>(agent));
        }
        found.other = order->target.value_or(noAgent);
        found.team = order->team;
        found.squad = order->squad;
        if (order->gate) {
            const std::vector<GateSpec>& gates = scenario.map.gates;
            note(
                static_cast<GateId>(std::ranges::find(gates, *order->gate, &GateSpec::name) - gates.begin()));
        }
    }

    // These name nothing.
    static void note(double /*number*/) {}
    static void note(CombatStance /*stance*/) {}
    static void note(const Note& /*note*/) {}
    static void note(const std::string& /*path*/) {}
    static void note(const JsonText& /*value*/) {}
    static void note(const ValueList<double>& /*numbers*/) {}
    static void note(const ValueList<Vec2d>& /*vectors*/) {}
    static void note(const ValueList<Point>& /*points*/) {}
    static void note(Hash /*hash*/) {}
    static void note(Vec2d /*vector*/) {}
    static void note(Vec3d /*vector*/) {}
    static void note(const Point& /*point*/) {}
    static void note(const std::optional<Viewer>& /*viewer*/) {}
};

} // namespace

CommandTargets targetsOf(const Command& command, const Scenario& scenario) {
    TargetFinder finder{scenario, {}};
    const auto note = [&](const auto& member, const Field& /*field*/) { finder.note(member); };
    std::visit([&](const auto& kind) { forEachField(kind, note); }, command);
    return std::move(finder.found);
}

} // namespace muster
