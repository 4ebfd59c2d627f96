#include "core/timeline/command_bytes.h"

#include "core/base/input_error.h"
#include "core/scenario/scenario.h"
#include "core/sim/command_check.h"
#include "core/timeline/command_binary.h"
#include "core/timeline/command_json.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// Appends the command of the first line, and returns the line's size.
std::size_t decodeLine(std::string_view text, const Scenario& scenario, std::vector<Command>& commands) {
    const std::size_t end = text.find('\n');
    if (end == std::string_view::npos) {
        throw InputError({}, "", "is cut short");
    }
    if (commands.size() >= limits::commands) {
        throw InputError({}, "",
                         fmt::format("would pass the limit of {} commands in a tick", limits::commands));
    }
    commands.push_back(commandFromJson(parseJsonLine(text.substr(0, end)), scenario).command);
    return end + 1;
}

} // namespace

void readCommands(std::string_view bytes, const Scenario& scenario, std::vector<Command>& commands) {
    const std::size_t first = commands.size();
    // Set once all are decoded. Until then, a fault is in the command after the last.
    std::optional<std::size_t> checking;
    try {
        while (!bytes.empty()) {
            bytes.remove_prefix(startsWithBatch(bytes) ? decodeBatch(bytes, scenario.numbers, commands)
                                                       : decodeLine(bytes, scenario, commands));
        }
        for (std::size_t index = first; index < commands.size(); ++index) {
            checking = index;
            checkCommand(commands[index], scenario);
        }
    } catch (const InputError& error) {
        const std::size_t faulty = checking.value_or(commands.size());
        commands.resize(first);
        throw InputError({}, fmt::format("command {}", faulty - first), error.what());
    } catch (...) {
        commands.resize(first);
        throw;
    }
}

} // namespace muster
