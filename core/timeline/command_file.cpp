#include "core/timeline/command_file.h"

#include "core/base/files.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "core/sim/command_check.h"

#include <fmt/format.h>

namespace muster {
namespace {

/// A file's commands are in memory together, and this many take 1.3 GB. docs/limits.md states the figure.
constexpr std::size_t mostCommandsInFile = 4'000'000;
static_assert(mostCommandsInFile <= limits::commands, "One tick may get all of a file's commands.");

/// Removes the first line from `text`, and returns it. A line ends in LF, CRLF or CR.
std::string_view takeLine(std::string_view& text) {
    const auto isBreak = [](char letter) { return letter == '\n' || letter == '\r'; };
    const std::string_view line(text.begin(), std::ranges::find_if(text, isBreak));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
    // Files that were joined may each have had a mark.
    return line.substr(line.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

/// In a file of indented JSON, or one that is a list, every line would be a fault for the same reason.
void refuseOtherLayouts(std::string_view line, std::size_t number) {
    if (const std::string_view text = trimmed(line); text == "{" || text.starts_with('[')) {
        throw InputError({}, fmt::format("line {}", number),
                         "expected one whole command on each line, with no list around them");
    }
}

/// Counting lines is far quicker than parsing up to the limit.
void refuseTooManyCommands(std::string_view text) {
    std::size_t count = 0;
    while (!text.empty()) {
        count += trimmed(takeLine(text)).empty() ? 0 : 1;
    }
    if (count > mostCommandsInFile) {
        throw InputError({}, "",
                         fmt::format(R"(has {} commands, and the limit is {}; one can name many "agents")",
                                     count, mostCommandsInFile));
    }
}

} // namespace

std::vector<FileCommand> parseCommandFile(std::string_view text, const Scenario& scenario) {
    constexpr std::size_t mostProblems = 20;
    std::vector<FileCommand> commands;
    Problems problems;
    text = withoutByteOrderMark(text);
    refuseTooManyCommands(text);
    for (std::size_t number = 1; !text.empty() && problems.size() < mostProblems; ++number) {
        const std::string_view line = takeLine(text);
        if (trimmed(line).empty()) {
            continue;
        }
        if (commands.empty() && problems.empty()) {
            refuseOtherLayouts(line, number);
        }
        try {
            commands.push_back({commandFromJson(parseJsonLine(line), scenario), number});
            checkCommand(commands.back().command, scenario);
        } catch (const InputError& error) {
            const Problem& problem = error.problems().front();
            problems.push_back(
                {{},
                 fmt::format("line {}{}{}", number, problem.place.empty() ? "" : ", ", problem.place),
                 problem.cause});
        }
    }
    if (!problems.empty()) {
        if (!text.empty()) {
            problems.push_back({{}, "", fmt::format("reading stopped after {} problems", mostProblems)});
        }
        throw InputError(std::move(problems));
    }
    std::ranges::stable_sort(commands, {}, &FileCommand::tick);
    return commands;
}

std::vector<FileCommand> loadCommandFile(const std::filesystem::path& file, const Scenario& scenario) {
    return blamingFile(file,
                       [&] { return parseCommandFile(readFile(file, limits::commandFileBytes), scenario); });
}

} // namespace muster
