#include "core/scenario/scenario_file.h"

#include "core/base/files.h"
#include "core/base/json_size.h"
#include "core/scenario/check.h"
#include "core/scenario/field_reader.h"
#include "core/scenario/field_writer.h"
#include "core/scenario/inheritance.h"

#include <fmt/format.h>

#include <algorithm>

namespace muster {
namespace {

constexpr std::string_view agentsKey = "agents";
constexpr std::string_view archetypesKey = "archetypes";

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

/// Empty if there are none, or if they are not an object, which the reader then reports.
std::span<const JsonMember> writtenArchetypes(const Json& root) {
    const Json* list = root.find(archetypesKey);
    const auto* members = list != nullptr ? list->as<Json::Object>() : nullptr;
    return members != nullptr ? *members : std::span<const JsonMember>();
}

/// A parent may come after its child in the file, so each child is read again, over a copy of its parent.
void inherit(std::vector<Archetype>& archetypes, std::span<const JsonMember> written, FieldReader& reader) {
    refuseErrors(checkInheritance(archetypes));
    for (const ArchetypeId id : childrenInOrder(archetypes)) {
        const auto& [name, json] = written[indexOf(id)];
        Archetype& child = archetypes[indexOf(id)];
        const Archetype& parent = archetypes[indexOf(child.parent.value_or(id))];
        child = parent;
        child.name = name;
        reader.readStruct(schemaOf<Archetype>(), &child, json, Place());
        if (child.appearance.model && child.appearance.model->file.path.empty()) {
            throw InputError({}, fmt::format("{}.{}.appearance.model.file", archetypesKey, name),
                             "is missing");
        }
        pinWrittenFields(child, parent, json);
    }
}

void refuseLongList(const Field& list, std::string_view place, std::size_t count) {
    if (const auto error = list.errorInLength(count)) {
        throw InputError({}, std::string(place), *error);
    }
}

bool holdsItems(const Field& field) {
    return field.kind == FieldKind::List || field.kind == FieldKind::NamedList;
}

/// Says nothing of a list that is no field's, which the reader will name.
void refuseLongList(std::span<const JsonStep> way, std::size_t count) {
    const Schema* schema = &schemaOf<Scenario>();
    const Field* field = nullptr;
    std::string place;
    for (const auto& [key, index] : way) {
        place +=
            key.empty() ? fmt::format("[{}]", index) : fmt::format("{}{}", place.empty() ? "" : ".", key);
        // An item's index or name comes between a list and its fields.
        const bool isItem = field != nullptr && holdsItems(*field);
        field = isItem || schema == nullptr ? nullptr : schema->find(key);
        if (!isItem) {
            schema = field != nullptr ? field->group : nullptr;
        }
    }
    if (field != nullptr && (holdsItems(*field) || field->kind == FieldKind::Corners)) {
        refuseLongList(*field, place, count);
    }
}

/// Reading holds to the same limits, but would take seconds and gigabytes to reach them.
void refuseOversized(std::string_view text) {
    const JsonSize size = sizeOfJson(text, agentsKey).value_or(JsonSize{});
    if (size.values > limits::jsonValues) {
        throw InputError({}, "",
                         fmt::format(R"(has more than the limit of {} values outside "{}")",
                                     limits::jsonValues, agentsKey));
    }
    // A shorter list is quickly read, and is then reported with the file's other problems.
    if (size.mostItems > limits::listLength) {
        refuseLongList(size.wayToMost, size.mostItems);
    }
}

/// Two passes, since keys come in any order and agents name archetypes. The first only counts the agents.
Scenario readScenario(std::string_view text, const std::filesystem::path& folder) {
    const Field& agents = *schemaOf<Scenario>().find(agentsKey);
    refuseOversized(text);
    std::size_t count = 0;
    Json root = parseJson(text, agentsKey, [&](const Json&) { refuseLongList(agents, agentsKey, ++count); });
    takeHeader(root);

    Scenario scenario;
    FieldReader reader(folder);
    std::vector<std::string_view> names;
    std::ranges::transform(writtenArchetypes(root), std::back_inserter(names), &JsonMember::key);
    reader.setArchetypeNames(std::move(names));
    const Place top;
    reader.readStruct(schemaOf<Scenario>(), &scenario, root, top);

    scenario.agents.reserve(count);
    const Place list(top, agentsKey);
    parseJson(text, agentsKey, [&](const Json& agent) {
        const Place place(list, scenario.agents.size());
        reader.readStruct(*agents.group, &scenario.agents.emplace_back(), agent, place);
    });

    refuseErrors(reader.problems());
    inherit(scenario.archetypes, writtenArchetypes(root), reader);
    refuseErrors(checkScenario(scenario));
    sortByName(scenario);
    return scenario;
}

} // namespace

Scenario loadScenario(const std::filesystem::path& file) {
    return parseScenario(readFile(file, limits::scenarioBytes), file);
}

Scenario parseScenario(std::string_view json, const std::filesystem::path& file) {
    return blamingFile(file, [&] { return readScenario(json, scenarioFolderOf(file)); });
}

void saveScenario(const Scenario& scenario, const std::filesystem::path& file) {
    writeFile(file, formatScenario(scenario, file));
}

std::string formatScenario(const Scenario& scenario, const std::filesystem::path& file, Defaults defaults) {
    return blamingFile(file, [&] {
        refuseErrors(checkScenario(scenario));
        JsonWriter out({.spaced = true, .expandedDepth = 1});
        out.beginObject();
        out.member("format", scenarioFormat).member("version", scenarioVersion);
        FieldWriter(out, scenarioFolderOf(file), scenario).finishRoot(defaults);
        std::string text = out.take() + '\n';
        if (text.size() > limits::scenarioBytes) {
            throw InputError(
                {}, "",
                fmt::format("would be larger than the limit of {} MiB", limits::scenarioBytes >> 20U));
        }
        refuseOversized(text);
        return text;
    });
}

} // namespace muster
