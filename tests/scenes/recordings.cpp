#include "tests/scenes/recordings.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/blocks.h"
#include "core/timeline/state_columns.h"

#include <sstream>

namespace muster::scenes {

std::shared_ptr<const SavedState> storedAndRead(const Simulation& simulation) {
    return stateFromColumns(columnsOf(*simulation.save()), simulation.battle());
}

Recording parseRecording(std::string_view bytes, const std::filesystem::path& file) {
    return recordingIn(
        std::make_shared<RecordingFile>(std::make_unique<std::istringstream>(std::string(bytes)), file));
}

void replaceRecordedScenario(const std::filesystem::path& recording, const Scenario& scenario) {
    const BlockFile file(std::make_unique<std::ifstream>(openFile(recording)), recording);
    std::string bytes;
    std::uint64_t offset = 0;
    for (auto block = file.blockAt(0); block; block = file.blockAt(offset = block->end)) {
        bytes += block->label == "scenario"
                     ? blockBytes("scenario", formatScenario(scenario, recording, Defaults::Keep))
                     : file.read(offset, block->end - offset);
    }
    writeFile(recording, bytes);
}

} // namespace muster::scenes
