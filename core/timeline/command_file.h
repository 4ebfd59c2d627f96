// A file of commands that a person or a script wrote: one JSON object a line, each with its tick.
#pragma once

#include "core/base/input_error.h"
#include "core/timeline/command_json.h"

namespace muster {

struct FileCommand : TimedCommand {
    /// From 1.
    std::size_t line = 0;
};

/// Checked, and sorted by tick. Those of one tick keep the file's order. Throws InputError, with no file,
/// which lists the faulty lines.
std::vector<FileCommand> parseCommandFile(std::string_view text, const Scenario& scenario);

/// Throws InputError.
std::vector<FileCommand> loadCommandFile(const std::filesystem::path& file, const Scenario& scenario);

} // namespace muster
