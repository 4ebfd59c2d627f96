// `muster replay`: runs a recording again, and holds every tick to the hash that was recorded.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"

#include <fmt/format.h>

namespace muster::cli {

ExitStatus replayCommand(const ReplayRequest& request, Style style) {
    Recording recording = loadRecording(request.setup.file);
    printProblems(recording.warnings);
    const ReplayLog& replay = recording.replay;
    const Tick last = request.tick.value_or(replay.lastTick());
    refuseUnrecorded(request.setup.file, replay, last);
    const std::unique_ptr<Simulation> simulation = blamingFile(request.setup.file, [&] {
        return Simulation::create(std::make_shared<Battle>(std::move(recording.battle)),
                                  request.setup.options);
    });

    std::optional<Tick> parted = replay.agreesWith(*simulation) ? std::nullopt : std::optional(0);
    for (ProgressBar progress("Replaying"); simulation->tick() < last;) {
        simulation->step(commandsAt(replay.commands, simulation->tick() + 1));
        if (!parted && !replay.agreesWith(*simulation)) {
            parted = simulation->tick();
        }
        progress.update(static_cast<double>(simulation->tick()) / last);
    }

    const std::string hash = toHex(simulation->hash());
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("tick", last).member("hash", hash).member("recordedHash", toHex(replay.hashes[last]));
            out.member("lastTick", replay.lastTick()).member("complete", recording.warnings.empty());
            out.member("firstMismatch", parted);
        });
    } else {
        fmt::print(
            "Replayed to tick {} of {}.\nHash: {}\n{}\n", last, replay.lastTick(), hash,
            parted ? fmt::format("From tick {} on, this version does not reproduce the recording.", *parted)
                   : "Every tick has the hash that was recorded.");
    }
    return parted ? ExitStatus::Failed : ExitStatus::Done;
}

} // namespace muster::cli
