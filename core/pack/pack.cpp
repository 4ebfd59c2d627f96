#include "core/pack/pack.h"

#include "core/base/files.h"
#include "core/pack/archive.h"
#include "core/scenario/scenario_file.h"
#include "core/timeline/stored_world.h"

#include <fmt/format.h>

#include <fstream>

namespace muster {
namespace {

constexpr std::string_view scenarioSection = "scenario";
constexpr std::string_view worldSection = "world";

} // namespace

std::string packBytes(const Battle& battle, const std::filesystem::path& file) {
    // Defaults are written out, so that a shipped pack keeps its settings whatever later versions prefer.
    const std::string scenario = formatScenario(battle.scenario, file, Defaults::Keep);
    const std::vector<std::byte> world = blamingFile(file, [&] { return storedWorldBytes(battle); });
    const std::array sections{
        ArchiveSection{scenarioSection, scenario},
        ArchiveSection{worldSection, {reinterpret_cast<const char*>(world.data()), world.size()}},
    };
    std::string bytes = writeArchive(sections);
    if (bytes.size() > packByteLimit) {
        throw InputError(file, "",
                         fmt::format("would be larger than a pack's limit of {} MiB", packByteLimit >> 20U));
    }
    return bytes;
}

bool isPack(const std::filesystem::path& file) {
    std::array<char, 16> start{};
    // Opening a pipe would wait for a writer.
    if (std::error_code error; std::filesystem::is_regular_file(file, error)) {
        std::ifstream(file, std::ios::binary).read(start.data(), start.size());
    }
    return isArchive({start.data(), start.size()});
}

Battle loadPack(const std::filesystem::path& file) {
    return parsePack(readFile(file, packByteLimit), file);
}

Battle parsePack(std::string_view bytes, const std::filesystem::path& file) {
    return blamingFile(file, [&] {
        const ArchiveReader archive(bytes);
        Scenario scenario = parseScenario(archive.read(scenarioSection, limits::scenarioBytes), file);
        return Battle{std::move(scenario),
                      parseStoredWorld(archive.read(worldSection, storedWorldByteLimit), file)};
    });
}

} // namespace muster
