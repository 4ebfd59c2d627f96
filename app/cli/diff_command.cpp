// `muster diff`: the first tick, agent and field in which two runs differ.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"
#include "core/analysis/diff.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

void writeDifference(JsonWriter& out, const Difference& difference) {
    const auto unlessEmpty = [](const std::string& text) {
        return text.empty() ? std::nullopt : std::optional(text);
    };
    out.beginObject();
    out.member("tick", difference.tick).member("agent", difference.agent).member("field", difference.field);
    out.member("first", unlessEmpty(difference.first)).member("second", unlessEmpty(difference.second));
    out.key("command").raw(unlessEmpty(difference.command).value_or("null"));
    out.end();
}

} // namespace

ExitStatus diffCommand(const DiffRequest& request, Style style) {
    const StartedRun first = startRun({.file = request.first, .math = {}, .seed = {}, .options = {}});
    const StartedRun second = startRun({.file = request.second, .math = {}, .seed = {}, .options = {}});
    const DiffSide ours{*first.simulation, first.replay.get()};
    const DiffSide theirs{*second.simulation, second.replay.get()};
    const Tick start = std::max(first.simulation->tick(), second.simulation->tick());
    for (const ReplayLog* replay : {ours.replay, theirs.replay}) {
        if (replay != nullptr && replay->lastTick() < start) {
            throw InputError(replay->file->name(), "",
                             fmt::format("the recording ends at tick {}, before the {} at tick {}",
                                         replay->lastTick(),
                                         first.replay && second.replay ? "other starts" : "save", start));
        }
    }
    const Tick last = ticksToCompare(ours, theirs, request.ticks);
    const std::optional<Difference> difference = [&] {
        ProgressBar progress("Comparing");
        return firstDifference(ours, theirs, last, [&](Tick reached) {
            progress.update(static_cast<double>(reached) / std::max(last, 1));
            return true;
        });
    }();

    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.key("firstDifference");
            difference ? writeDifference(out, *difference) : out.null();
            out.member("ticks", last - start);
        });
    } else if (!difference) {
        fmt::print("The runs are the same from tick {} to tick {}.\n", start, last);
    } else {
        fmt::print("The runs first differ at {}\n", toString(*difference));
        if (!difference->command.empty()) {
            fmt::print("Only one of them was given {}\n", difference->command);
        }
    }
    return difference ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace muster::cli
