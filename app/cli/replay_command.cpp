// `muster replay`: runs a recording again, and holds every tick to the hash that was recorded.
#include "app/cli/opening.h"
#include "app/cli/progress_bar.h"

#include <fmt/format.h>

namespace muster::cli {

ExitStatus replayCommand(const ReplayRequest& request, Style style) {
    Recording recording = loadRecording(request.setup.file);
    const ReplayLog& replay = recording.replay;
    std::ranges::move(findDamage(*replay.file), std::back_inserter(recording.warnings));
    printProblems(recording.warnings);
    const Tick first = replay.file->firstTick();
    const Tick last = request.tick.value_or(replay.lastTick());
    refuseUnrecorded(*replay.file, last);
    const std::unique_ptr<Simulation> simulation = blamingFile(request.setup.file, [&] {
        return Simulation::create(std::make_shared<Battle>(std::move(recording.battle)),
                                  request.setup.options, recording.start.get());
    });

    std::optional<Tick> parted = replay.agreesWith(*simulation) ? std::nullopt : std::optional(first);
    for (ProgressBar progress("Replaying"); simulation->tick() < last;) {
        simulation->step(replay.commands.at(simulation->tick() + 1));
        if (!parted && !replay.agreesWith(*simulation)) {
            parted = simulation->tick();
        }
        progress.update(static_cast<double>(simulation->tick() - first) / (last - first));
    }

    const std::string hash = toHex(simulation->hash());
    if (style == Style::Json) {
        printJson([&](JsonWriter& out) {
            out.member("tick", last)
                .member("hash", hash)
                .member("recordedHash", toHex(replay.hashAt(last).value()));
            out.member("firstTick", first)
                .member("lastTick", replay.lastTick())
                .member("complete", recording.warnings.empty());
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
