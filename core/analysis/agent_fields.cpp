#include "core/analysis/agent_fields.h"

#include "core/analysis/wording.h"
#include "core/base/spelling.h"

namespace muster {
namespace {

constexpr double lacking = std::numeric_limits<double>::quiet_NaN();

template <auto Member>
double memberOf(const AgentPose& pose) {
    return static_cast<double>(pose.*Member);
}

template <typename Enum>
std::vector<std::string_view> valueNames() {
    std::vector<std::string_view> names;
    names.reserve(enumCount<Enum>);
    for (const Enum value : enumValues<Enum>) {
        names.push_back(nameOf(value));
    }
    return names;
}

} // namespace

std::vector<AgentField> agentFields(const Scenario& scenario) {
    using P = const AgentPose&;
    using enum Unit;
    std::vector<AgentField> fields{
        {"id", None, memberOf<&AgentPose::id>},
        {"archetype", None, memberOf<&AgentPose::archetype>},
        {"team", None, memberOf<&AgentPose::team>},
        {"radius", Metres, memberOf<&AgentPose::radius>},
        {"height", Metres, memberOf<&AgentPose::height>},
        {"goal.x", Metres, [](P pose) { return pose.goal ? pose.goal->x : lacking; }},
        {"goal.y", Metres, [](P pose) { return pose.goal ? pose.goal->y : lacking; }},
        {"goal.z", Metres, [](P pose) { return pose.goal ? pose.goal->z : lacking; }},
        {"health", None, memberOf<&AgentPose::health>},
        {"hitPoints", HitPoints, memberOf<&AgentPose::hitPoints>},
        {"tag", None, memberOf<&AgentPose::tag>},
        {"scale", None, memberOf<&AgentPose::scale>},
        {"stunned", None, memberOf<&AgentPose::stunned>, {"no", "yes"}},
        {"target", None, [](P pose) { return pose.target ? indexOf(*pose.target) : lacking; }},
        {"behavior", None, memberOf<&AgentPose::behavior>, valueNames<Behavior>()},
        {"phase", None, memberOf<&AgentPose::phase>, valueNames<AttackPhase>()},
        {"position.x", Metres, [](P pose) { return pose.position.x; }},
        {"position.y", Metres, [](P pose) { return pose.position.y; }},
        {"position.z", Metres, [](P pose) { return pose.position.z; }},
        {"state", None, memberOf<&AgentPose::state>, valueNames<MoveState>()},
        {"speed", MetresPerSecond, [](P pose) { return double{length(pose.velocity.xy())}; }},
        {"velocity.x", MetresPerSecond, [](P pose) { return double{pose.velocity.x}; }},
        {"velocity.y", MetresPerSecond, [](P pose) { return double{pose.velocity.y}; }},
        {"velocity.z", MetresPerSecond, [](P pose) { return double{pose.velocity.z}; }},
        {"yaw", Degrees, [](P pose) { return pose.yawDegrees(); }},
        {"wantedSpeed", MetresPerSecond, memberOf<&AgentPose::wantedSpeed>},
        {"distanceLeft", Metres, memberOf<&AgentPose::distanceLeft>},
        {"rank", None, memberOf<&AgentPose::rank>, valueNames<Rank>()},
        {"support", None, memberOf<&AgentPose::support>, valueNames<Support>()},
        {"pressure", None, memberOf<&AgentPose::pressure>},
        {"logicLevel", None, memberOf<&AgentPose::logicLevel>},
    };
    for (const std::string_view name :
         {"id", "archetype", "team", "radius", "height", "stunned", "behavior", "phase"}) {
        std::ranges::find(fields, name, &AgentField::name)->isInFrames = true;
    }
    const auto isTaken = [&](std::string_view name) {
        return folded(name) == "event" || std::ranges::any_of(fields, [&](const AgentField& field) {
                   return folded(field.name) == folded(name);
               });
    };
    auto next = std::ranges::find(fields, "target", &AgentField::name);
    for (std::size_t index = 0; index < scenario.variables.size(); ++index) {
        const std::string& name = scenario.variables[index].name;
        next = fields.insert(next, {isTaken(name) ? "variables." + name : name, None,
                                    [index](P pose) {
                                        return pose.variables ? pose.variables->values.at(index) : lacking;
                                    }}) +
               1;
    }
    return fields;
}

const AgentPose* findPose(std::span<const AgentPose> poses, AgentId agent) {
    const auto found = std::ranges::lower_bound(poses, agent, {}, &AgentPose::id);
    return found != poses.end() && found->id == agent ? &*found : nullptr;
}

} // namespace muster
