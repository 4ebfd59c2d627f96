#include "core/timeline/recorded_commands.h"

#include "core/base/input_error.h"
#include "core/timeline/command_json.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// The editor reads at the playhead, just behind it, and ahead of it.
constexpr std::size_t blocksKept = 3;

} // namespace

RecordedCommands::RecordedCommands(std::shared_ptr<const BlockFile> file, Blocks blocks, FileNumbers numbers)
    : file_(std::move(file)), blocks_(std::move(blocks)), numbers_(std::move(numbers)) {}

std::vector<Command> RecordedCommands::at(Tick tick) const {
    const auto next = blocks_.upper_bound(tick);
    if (next == blocks_.begin()) {
        return {};
    }
    const auto& [first, block] = *std::prev(next);
    const std::scoped_lock lock(mutex_);
    if (const auto kept = std::ranges::find(decoded_, first, &Decoded::first); kept != decoded_.end()) {
        decoded_.splice(decoded_.begin(), decoded_, kept);
    } else {
        decoded_.resize(std::min(decoded_.size(), blocksKept - 1));
        decoded_.push_front(decode(first, block));
    }
    const CommandsByTick& commands = decoded_.front().commands;
    const auto found = commands.find(tick);
    return found != commands.end() ? found->second : std::vector<Command>();
}

std::shared_ptr<const RecordedCommands> RecordedCommands::renumbered(const FileNumbers& numbers) const {
    return std::make_shared<const RecordedCommands>(file_, blocks_, numbers);
}

RecordedCommands::Decoded RecordedCommands::decode(Tick first, const BlockFile::Block& block) const {
    return blamingFile(file_->name(), [&] {
        const std::optional<std::string> text = file_->expand(block, block.expandedSize);
        if (!text) {
            throw InputError({}, fmt::format("tick {}", first), "the file has changed since it was opened");
        }
        Decoded decoded{first, {}};
        parseJson(*text, "commands", [&](const Json& item) {
            auto [tick, command] = commandFromJson(item, numbers_);
            decoded.commands[tick].push_back(std::move(command));
        });
        return decoded;
    });
}

} // namespace muster
