#include "core/timeline/recording.h"

#include "core/timeline/recorded_commands.h"

#include <fmt/format.h>

namespace muster {

bool ReplayLog::agreesWith(const Simulation& simulation) const {
    const std::optional<Hash> recorded = hashAt(simulation.tick());
    return !recorded || *recorded == simulation.hash();
}

Recording recordingIn(const std::shared_ptr<const RecordingFile>& file) {
    Recording recording{.battle = file->readBattle(), .replay = {}, .start = {}, .warnings = {}};
    const Scenario& scenario = recording.battle.scenario;
    recording.replay = {std::make_shared<const RecordedCommands>(file, scenario), file};
    if (file->firstTick() > 0) {
        recording.start = file->keyframeAt(file->firstTick(), recording.battle);
    }
    if (!file->isFinished()) {
        const Tick last = file->lastTick();
        recording.warnings.push_back(
            {file->name(), "",
             fmt::format("the recording is cut off or damaged; it is whole up to tick {} ({} s)", last,
                         last / scenario.sim.tickRate),
             Severity::Warning});
    }
    return recording;
}

Recording loadRecording(const std::filesystem::path& file, const RecordingLimits& limits) {
    return recordingIn(openRecordingFile(file, limits));
}

Problems findDamage(const RecordingFile& file) {
    if (const std::optional<Tick> tick = file.firstDamagedTick()) {
        return {{file.name(), fmt::format("tick {}", *tick),
                 "the recording is damaged: frames or a keyframe cannot be read, though its commands can",
                 Severity::Warning}};
    }
    return {};
}

} // namespace muster
