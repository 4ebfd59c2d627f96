// What a profiler and an ECS view may see of a simulation.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

struct Timing {
    std::string name;
    /// The phase of a processor. Empty for a section.
    std::string_view phase;
    double milliseconds = 0;
};

struct TickProfile {
    /// In running order, by the wall clock.
    std::vector<Timing> processors;
    /// Parts of the move's processors, summed over threads.
    std::vector<Timing> sections;
};

struct PartSummary {
    std::string_view name;
    /// "fragment", "tag", "chunk fragment" or "shared".
    std::string_view kind;
    std::size_t bytes = 0;
    /// The paths of its values, such as "pose.position.x". Empty for a tag and a shared part.
    std::vector<std::string> fields{};
};

struct TableSummary {
    std::string archetype;
    std::vector<PartSummary> parts;
    std::size_t entities = 0;
    std::size_t chunks = 0;
    std::size_t rowsPerChunk = 0;
    std::size_t bytes = 0;
};

} // namespace muster
