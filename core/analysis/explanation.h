// One agent's move in words and labelled values, made only from what the probe saw.
#pragma once

#include "core/analysis/blame.h"
#include "core/analysis/wording.h"
#include "core/sim/simulation.h"

#include <array>

namespace muster {

struct ExplainedValue {
    /// A stable camelCase name for scripts, and a label for people.
    std::string key;
    std::string label;
    std::variant<bool, std::int64_t, double, Vec2d, Vec3d, std::string> value;
    Unit unit = Unit::None;
    /// What the section hands on, as against what it reads.
    bool isOutput = false;
    /// The other agent that it is about.
    std::optional<AgentId> agent = std::nullopt;

    /// For plots: a vector's parts, and 0 or 1 for a flag. None for a name.
    std::vector<double> numbers() const;

    /// The value, rounded for reading, with its unit: "2.95 m/s".
    std::string text() const;
};

struct ExplainedSection {
    int number = 0;
    std::string name;
    std::string summary;
    std::vector<ExplainedValue> values;
    /// How much it changed the velocity, in m/s.
    double effect = 0;
    /// Paths of the archetype's fields that bear most on it.
    std::vector<std::string_view> settings;
};

struct Explanation {
    AgentId agent{};
    Tick tick = 0;
    std::string summary;
    /// The section that the summary names.
    std::optional<Section> blamed;
    /// After that tick.
    Vec3d position;
    std::array<ExplainedSection, sectionCount> sections;
    /// The geometry behind the words. Empty at tick 0, before any move.
    std::optional<AgentRecord> record;
};

/// The move that ended at `tick`.
Explanation explainMove(AgentRecord record, Tick tick);

/// Tick 0.
Explanation explainSpawn(const AgentPose& pose);

/// Steps `simulation` once, and explains that move. Empty for an agent that does not exist.
std::optional<Explanation> stepAndExplain(Simulation& simulation, AgentId agent,
                                          std::span<const Command> commands = {});

} // namespace muster
