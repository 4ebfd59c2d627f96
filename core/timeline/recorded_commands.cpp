#include "core/timeline/recorded_commands.h"

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"
#include "core/sim/command_check.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_bytes.h"
#include "core/timeline/tick_block.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// The editor reads at the playhead, just behind it, and ahead of it.
constexpr std::size_t blocksKept = 3;

/// Leaves out the agents and the map, which may be huge.
std::shared_ptr<const Scenario> namedPartsOf(const Scenario& scenario) {
    auto parts = std::make_shared<Scenario>();
    parts->archetypes = scenario.archetypes;
    parts->map.gates = scenario.map.gates;
    parts->map.layers = scenario.map.layers;
    parts->variables = scenario.variables;
    parts->spawners = scenario.spawners;
    parts->numbers = scenario.numbers;
    return parts;
}

} // namespace

RecordedCommands::RecordedCommands(std::shared_ptr<const RecordingFile> file, const Scenario& scenario)
    : file_(std::move(file)), recorded_(namedPartsOf(scenario)) {}

std::vector<Command> RecordedCommands::at(Tick tick) const {
    std::vector<Command> commands;
    try {
        commands = asRecorded(tick);
    } catch (const InputError& error) {
        // The file's own errors name it already.
        throw error.problems().front().file.empty()
            ? InputError(file_->name(), fmt::format("tick {}", tick), error.what())
            : error;
    }
    if (edited_ && !commands.empty()) {
        // An edit changes the ids of archetypes and gates, but not the numbers that the binary form holds.
        const std::string bytes = encodeCommands(commands, recorded_->numbers);
        commands.clear();
        decodeBatch(bytes, edited_->numbers, commands);
        std::erase_if(commands, [&](const Command& command) { return !isValidCommand(command, *edited_); });
    }
    return commands;
}

std::shared_ptr<const RecordedCommands> RecordedCommands::forEdited(const Scenario& edited) const {
    auto commands = std::make_shared<RecordedCommands>(file_, *recorded_);
    commands->edited_ = namedPartsOf(edited);
    return commands;
}

std::vector<Command> RecordedCommands::asRecorded(Tick tick) const {
    const std::optional<RecordingFile::TickBlockPlace> place = file_->tickBlockAt(tick);
    if (!place) {
        return {};
    }
    const Tick first = place->first;
    const std::scoped_lock lock(mutex_);
    if (const auto kept = std::ranges::find(loaded_, place->block.start, &LoadedBlock::start);
        kept != loaded_.end()) {
        loaded_.splice(loaded_.begin(), loaded_, kept);
    } else {
        loaded_.resize(std::min(loaded_.size(), blocksKept - 1));
        loaded_.push_front(load(*place));
    }
    const LoadedBlock& loaded = loaded_.front();
    std::vector<Command> commands;
    if (tick - first < std::ssize(loaded.ticks)) {
        readCommands(loaded.ticks[tick - first], *recorded_, commands);
    } else if (const auto found = loaded.decoded.find(tick); found != loaded.decoded.end()) {
        commands = found->second;
    }
    return commands;
}

RecordedCommands::LoadedBlock RecordedCommands::load(const RecordingFile::TickBlockPlace& place) const {
    const std::string content = file_->expand(place.block, place.block.expandedSize, place.first);
    if (file_->version() == 1) {
        return {place.block.start, {}, parseVersion1Commands(content, *recorded_)};
    }
    const std::optional<TickBlock> ticks = parseTickBlock(content);
    if (!ticks) {
        throw InputError({}, "", "the file has changed since it was opened");
    }
    return {place.block.start, {ticks->commands.begin(), ticks->commands.end()}, {}};
}

} // namespace muster
