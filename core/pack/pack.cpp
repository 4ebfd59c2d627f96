#include "core/pack/pack.h"

#include "core/base/files.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/stored_world.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view scenarioSection = "scenario";
constexpr std::string_view worldSection = "world";

} // namespace

std::vector<ArchiveSection> battleSections(const Battle& battle, const std::filesystem::path& file) {
    const std::vector<std::byte> world = blamingFile(file, [&] { return storedWorldBytes(battle); });
    std::vector<ArchiveSection> sections;
    // Defaults are written out, so that a shipped pack keeps its settings whatever later versions prefer.
    sections.push_back({scenarioSection, formatScenario(battle.scenario, file, Defaults::Keep)});
    sections.push_back({worldSection, {reinterpret_cast<const char*>(world.data()), world.size()}});
    return sections;
}

bool holdsBattle(const ArchiveReader& archive) {
    return archive.has(scenarioSection);
}

Battle readBattle(const ArchiveReader& archive, const std::filesystem::path& file) {
    Scenario scenario = parseScenario(archive.read(scenarioSection, limits::scenarioBytes), file);
    return {std::move(scenario), parseStoredWorld(archive.read(worldSection, storedWorldByteLimit), file)};
}

std::string packBytes(const Battle& battle, const std::filesystem::path& file) {
    std::string bytes = writeArchive(packFormat, battleSections(battle, file));
    if (bytes.size() > packByteLimit) {
        throw InputError(file, "",
                         fmt::format("would be larger than a pack's limit of {} MiB", packByteLimit >> 20U));
    }
    return bytes;
}

bool isPack(const std::filesystem::path& file) {
    return isArchiveFile(packFormat, file);
}

Battle loadPack(const std::filesystem::path& file) {
    return parsePack(readFile(file, packByteLimit), file);
}

Battle parsePack(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] { return readBattle(ArchiveReader(packFormat, bytes), file); });
}

} // namespace muster
