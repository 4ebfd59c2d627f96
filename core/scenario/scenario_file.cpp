#include "core/scenario/scenario_file.h"

#include "core/scenario/check.h"
#include "core/scenario/field_reader.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/files.h"

#include <fmt/format.h>

namespace muster {
namespace {

constexpr std::string_view agentsKey = "agents";

/// With links followed, since that is where the system starts from when it meets "..".
std::filesystem::path folderOf(const std::filesystem::path& file) {
    const std::filesystem::path folder = std::filesystem::current_path() / file.parent_path();
    std::error_code error;
    const std::filesystem::path real = std::filesystem::weakly_canonical(folder, error);
    return error ? folder : real;
}

/// Removes the one member with this key from `root`, and gives its value or null.
Json takeMember(Json& root, std::string_view key) {
    const Json* found = root.find(key);
    if (found == nullptr) {
        return {};
    }
    Json taken = *found;
    if (std::erase_if(std::get<Json::Object>(root.value), [key](auto& member) { return member.key == key; }) >
        1) {
        throw InputError({}, std::string(key), "is given twice");
    }
    return taken;
}

/// Comes before any field is read, so that a newer file is refused as such and not for its new fields.
void takeHeader(Json& root) {
    const Json format = takeMember(root, "format");
    if (const auto* name = format.as<std::string>(); name == nullptr || folded(*name) != scenarioFormat) {
        throw InputError({}, "format",
                         fmt::format(R"(a scenario is a JSON object with "format": "{}")", scenarioFormat));
    }
    const Json version = takeMember(root, "version");
    const auto* number = version.as<double>();
    if (number == nullptr || *number < 1 || *number != std::floor(*number)) {
        throw InputError({}, "version",
                         fmt::format("expected a whole number with no quotes, such as {}", scenarioVersion));
    }
    if (*number > scenarioVersion) {
        throw InputError({}, "version",
                         fmt::format("version {} needs a newer Muster; this one reads up to version {}",
                                     *number, scenarioVersion));
    }
}

void refuseErrors(const Problems& problems) {
    if (hasErrors(problems)) {
        throw InputError(problems);
    }
}

/// Two passes, since keys come in any order and agents name archetypes. The first only counts the agents.
Scenario readScenario(std::string_view text, const std::filesystem::path& folder) {
    const Field& agents = *schemaOf<Scenario>().find(agentsKey);
    std::size_t count = 0;
    Json root = parseJson(text, agentsKey, [&](const Json&) {
        if (const auto objection = agents.objectionToLength(++count)) {
            throw InputError({}, std::string(agentsKey), *objection);
        }
    });
    takeHeader(root);

    Scenario scenario;
    FieldReader reader(folder);
    const Place top;
    reader.readStruct(schemaOf<Scenario>(), &scenario, root, top);

    std::vector<std::string_view> names;
    names.reserve(scenario.archetypes.size());
    for (const Archetype& archetype : scenario.archetypes) {
        names.emplace_back(archetype.name);
    }
    reader.setArchetypeNames(std::move(names));
    scenario.agents.reserve(count);
    const Place list(top, agentsKey);
    parseJson(text, agentsKey, [&](const Json& agent) {
        const Place place(list, scenario.agents.size());
        reader.readStruct(*agents.group, &scenario.agents.emplace_back(), agent, place);
    });

    refuseErrors(reader.problems());
    refuseErrors(checkScenario(scenario));
    return scenario;
}

} // namespace

Scenario loadScenario(const std::filesystem::path& file) {
    return parseScenario(readFile(file, limits::scenarioBytes), file);
}

Scenario parseScenario(std::string_view json, const std::filesystem::path& file) {
    return blamingFile(file, [&] { return readScenario(json, folderOf(file)); });
}

void saveScenario(const Scenario& scenario, const std::filesystem::path& file) {
    writeFile(file, formatScenario(scenario, file));
}

std::string formatScenario(const Scenario& scenario, const std::filesystem::path& file, Defaults defaults) {
    return blamingFile(file, [&] {
        refuseErrors(checkScenario(scenario));
        std::string text =
            fmt::format("{{\n  \"format\": \"{}\",\n  \"version\": {}", scenarioFormat, scenarioVersion);
        FieldWriter(text, folderOf(file), scenario.archetypes).finishRoot(scenario, defaults);
        text += '\n';
        if (text.size() > limits::scenarioBytes) {
            throw InputError(
                {}, "",
                fmt::format("would be larger than the limit of {} MiB", limits::scenarioBytes >> 20U));
        }
        return text;
    });
}

} // namespace muster
