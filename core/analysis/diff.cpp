#include "core/analysis/diff.h"

#include "core/analysis/agent_fields.h"
#include "core/state/state_walk.h"
#include "core/timeline/command_json.h"
#include "core/world/world.h"

#include <fmt/format.h>

#include <set>

namespace muster {
namespace {

std::string textOf(const AgentField& field, double value) {
    if (std::isnan(value)) {
        return "none";
    }
    if (!field.choices.empty()) {
        return std::string(field.choices[static_cast<std::size_t>(value)]);
    }
    return fmt::format("{:.9g}{}{}", value, field.unit == Unit::None ? "" : " ", symbolOf(field.unit));
}

std::optional<Difference> inPoses(Tick tick, const Scenario& scenario, std::span<const AgentPose> first,
                                  std::span<const AgentPose> second) {
    const auto [lone, other] = std::ranges::mismatch(first, second, {}, &AgentPose::id, &AgentPose::id);
    if (lone != first.end() && (other == second.end() || lone->id < other->id)) {
        return Difference{tick, lone->id, "alive", "yes", "no"};
    }
    if (other != second.end()) {
        return Difference{tick, other->id, "alive", "no", "yes"};
    }
    // Field by field, so that the agent with the cause is named before those that only feel its effect.
    for (const AgentField& field : agentFields(scenario)) {
        for (std::size_t index = 0; index < first.size(); ++index) {
            const double a = field.read(first[index]);
            const double b = field.read(second[index]);
            if (a != b && !(std::isnan(a) && std::isnan(b))) {
                return Difference{tick, first[index].id, std::string(field.name), textOf(field, a),
                                  textOf(field, b)};
            }
        }
    }
    return std::nullopt;
}

std::optional<StateDifference> inFragments(const Simulation& first, const Simulation& second, AgentId agent) {
    const std::vector<StateView> ours = first.fragmentsOf(agent);
    const std::vector<StateView> theirs = second.fragmentsOf(agent);
    // Fragments are in order of name, so the earlier name is the one that the other lacks.
    const auto [a, b] = std::ranges::mismatch(ours, theirs, {}, &StateView::name, &StateView::name);
    if (a != ours.end() && (b == theirs.end() || a->name < b->name)) {
        return StateDifference{std::string(a->name), "yes", "no"};
    }
    if (b != theirs.end()) {
        return StateDifference{std::string(b->name), "no", "yes"};
    }
    for (std::size_t index = 0; index < ours.size(); ++index) {
        if (auto difference = firstDifference(ours[index], theirs[index])) {
            return difference;
        }
    }
    return std::nullopt;
}

/// What shows in poses, and with `hidden` the rest of the state.
std::optional<Difference> inStates(const Simulation& first, const Simulation& second, bool hidden) {
    std::vector<AgentPose> ours;
    std::vector<AgentPose> theirs;
    first.readPoses(ours);
    second.readPoses(theirs);
    if (auto difference = inPoses(first.tick(), first.battle().scenario, ours, theirs);
        difference || !hidden) {
        return difference;
    }
    std::vector<AgentPose> dying;
    first.readDying(dying);
    ours.insert(ours.end(), dying.begin(), dying.end());
    for (const AgentPose& pose : ours) {
        if (const std::optional<StateDifference> found = inFragments(first, second, pose.id)) {
            return Difference{first.tick(), pose.id, found->path, found->first, found->second};
        }
    }
    if (first.openGates() != second.openGates()) {
        return Difference{first.tick(), {}, "gates"};
    }
    const StateDifference found =
        firstDifference(first.sharedState(), second.sharedState()).value_or(StateDifference{"state", "", ""});
    return Difference{first.tick(), {}, found.path, found.first, found.second};
}

std::vector<Command> commandsOf(DiffSide side, Tick tick) {
    return side.replay != nullptr ? side.replay->commands.at(tick) : std::vector<Command>();
}

std::optional<Hash> recordedHash(DiffSide side, Tick tick) {
    return side.replay != nullptr ? side.replay->hashAt(tick) : std::nullopt;
}

std::string loneCommand(DiffSide first, DiffSide second, Tick start, Tick last) {
    const FileNumbers& numbers = first.simulation.battle().scenario.numbers;
    for (Tick tick = start + 1; tick <= last; ++tick) {
        std::array<std::multiset<std::string>, 2> given;
        for (std::size_t side = 0; side < given.size(); ++side) {
            for (Command& command : commandsOf(side == 0 ? first : second, tick)) {
                // A recording of version 1 holds goals that are not rounded yet.
                if (auto* move = std::get_if<MoveCommand>(&command)) {
                    move->goal = snappedToGrid(move->goal);
                }
                given[side].insert(commandToJson(tick, command, numbers));
            }
        }
        std::vector<std::string> lone;
        std::ranges::set_symmetric_difference(given[0], given[1], std::back_inserter(lone));
        if (!lone.empty()) {
            return lone.front();
        }
    }
    return {};
}

} // namespace

std::string toString(const Difference& difference) {
    return fmt::format(
        "tick {}, {}{}{}", difference.tick,
        difference.agent ? fmt::format("agent {}, ", indexOf(*difference.agent)) : "", difference.field,
        difference.first.empty() ? "" : fmt::format(": {} against {}", difference.first, difference.second));
}

Tick ticksToCompare(DiffSide first, DiffSide second, std::optional<Tick> asked) {
    constexpr int usualSeconds = 30;
    const Tick start = std::max(first.simulation.tick(), second.simulation.tick());
    asked = asked ? std::optional(start + *asked) : std::nullopt;
    for (const ReplayLog* replay : {first.replay, second.replay}) {
        if (replay != nullptr && replay->file) {
            asked = std::min(asked.value_or(replay->lastTick()), replay->lastTick());
        }
    }
    return asked.value_or(start + usualSeconds * first.simulation.battle().scenario.sim.tickRate);
}

std::optional<Difference> firstDifference(DiffSide first, DiffSide second, Tick last,
                                          const std::function<bool(Tick)>& progress) {
    // A state is relative to its map's centre, so on two maps equal hashes may be of different places.
    const bool sameOrigin =
        first.simulation.battle().world->origin() == second.simulation.battle().world->origin();
    const Tick start = std::max(first.simulation.tick(), second.simulation.tick());
    for (const DiffSide side : {first, second}) {
        while (side.simulation.tick() < start) {
            if (progress && !progress(side.simulation.tick())) {
                return std::nullopt;
            }
            side.simulation.step(commandsOf(side, side.simulation.tick() + 1));
        }
    }
    for (Tick tick = start; !progress || progress(tick); ++tick) {
        const Hash ours = first.simulation.hash();
        const Hash theirs = second.simulation.hash();
        if (ours != theirs || !sameOrigin) {
            if (auto difference = inStates(first.simulation, second.simulation, ours != theirs)) {
                difference->command = loneCommand(first, second, start, tick);
                return difference;
            }
        }
        const Hash oursThen = recordedHash(first, tick).value_or(ours);
        const Hash theirsThen = recordedHash(second, tick).value_or(theirs);
        if (oursThen != theirsThen) {
            return Difference{tick, {}, "hash", toHex(oursThen), toHex(theirsThen)};
        }
        if (tick >= last) {
            break;
        }
        for (const DiffSide side : {first, second}) {
            side.simulation.step(commandsOf(side, tick + 1));
        }
    }
    return std::nullopt;
}

} // namespace muster
