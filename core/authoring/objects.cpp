#include "core/authoring/objects.h"

#include "core/authoring/editor_infos.h"
#include "core/authoring/script_text.h"
#include "core/base/assert.h"
#include "core/base/place.h"
#include "core/platform/paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace muster {
namespace {

/// Null for the scenario itself.
const Field* fieldOfKind(ObjectKind kind) {
    static const auto fields = [] {
        EnumArray<ObjectKind, const Field*> found;
        for (const ObjectKind each : enumValues<ObjectKind>) {
            found[each] = chainTo(schemaOf<Scenario>(), infoOf(each).path).field;
        }
        return found;
    }();
    return fields[kind];
}

std::string_view choiceOf(const Scenario& scenario, ObjectId object, std::string_view fieldName) {
    const Field& field = *schemaOfKind(object.kind).find(fieldName);
    return field.choices.at(std::get<std::int64_t>(field.get(structOf(scenario, object))));
}

} // namespace

const Schema& schemaOfKind(ObjectKind kind) {
    return kind == ObjectKind::Settings ? schemaOf<Scenario>() : *fieldOfKind(kind)->group;
}

bool holdsObjects(const Field& field) {
    return std::ranges::any_of(enumValues<ObjectKind>,
                               [&](ObjectKind kind) { return fieldOfKind(kind) == &field; });
}

ObjectSet::ObjectSet(std::vector<ObjectId> objects) : objects_(std::move(objects)) {
    if (!std::ranges::is_sorted(objects_)) {
        std::ranges::sort(objects_);
    }
    objects_.erase(std::ranges::unique(objects_).begin(), objects_.end());
}

bool ObjectSet::contains(ObjectId object) const {
    return std::ranges::binary_search(objects_, object);
}

std::span<const ObjectId> ObjectSet::ofKind(ObjectKind kind) const {
    return std::ranges::equal_range(objects_, kind, {}, &ObjectId::kind);
}

std::optional<ObjectId> ObjectSet::only() const {
    return size() == 1 ? std::optional(objects_.front()) : std::nullopt;
}

std::optional<ObjectKind> ObjectSet::commonKind() const {
    return !empty() && objects_.front().kind == objects_.back().kind ? std::optional(objects_.front().kind)
                                                                     : std::nullopt;
}

ObjectSet ObjectSet::with(const ObjectSet& others) const {
    MUSTER_ASSERT(std::ranges::is_sorted(objects_) && std::ranges::is_sorted(others.objects_));
    ObjectSet both;
    std::ranges::set_union(objects_, others.objects_, std::back_inserter(both.objects_));
    return both;
}

ObjectSet ObjectSet::without(const ObjectSet& others) const {
    ObjectSet rest;
    std::ranges::set_difference(objects_, others.objects_, std::back_inserter(rest.objects_));
    return rest;
}

std::size_t countOf(const Scenario& scenario, ObjectKind kind) {
    return isListed(kind) ? visitList(scenario, kind, [](const auto& list) { return list.size(); }) : 1;
}

ObjectSet existing(const Scenario& scenario, const ObjectSet& objects) {
    std::vector<ObjectId> kept;
    std::ranges::copy_if(objects, std::back_inserter(kept),
                         [&](ObjectId object) { return exists(scenario, object); });
    return ObjectSet(std::move(kept));
}

ObjectSet allObjects(const Scenario& scenario, ObjectKind kind) {
    return allObjects(scenario, [kind](ObjectKind each) { return each == kind; });
}

ObjectSet allObjects(const Scenario& scenario, const std::function<bool(ObjectKind)>& wanted) {
    std::vector<ObjectId> objects;
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        const std::size_t count = wanted(kind) ? countOf(scenario, kind) : 0;
        for (std::uint32_t index = 0; index < count; ++index) {
            objects.push_back({kind, index});
        }
    }
    return ObjectSet(std::move(objects));
}

const void* structOf(const Scenario& scenario, ObjectId object) {
    if (!isListed(object.kind)) {
        return object.kind == ObjectKind::Map ? static_cast<const void*>(&scenario.map) : &scenario;
    }
    return visitList(scenario, object.kind,
                     [&](const auto& list) -> const void* { return &list.at(object.index); });
}

void* structOf(Scenario& scenario, ObjectId object) {
    if (!isListed(object.kind)) {
        return object.kind == ObjectKind::Map ? static_cast<void*>(&scenario.map) : &scenario;
    }
    return visitList(scenario, object.kind, [&](auto& list) -> void* { return &list.at(object.index); });
}

std::string titleOf(const Scenario& scenario, ObjectId object) {
    std::string noun(infoOf(object.kind).noun);
    noun.front() = static_cast<char>(std::toupper(noun.front()));
    if (!isListed(object.kind)) {
        return noun;
    }
    if (const std::string& name = editorInfoOf(scenario, object).name; !name.empty()) {
        return name;
    }
    if (const Schema& schema = schemaOfKind(object.kind); schema.name) {
        return schema.name(structOf(scenario, object));
    }
    switch (object.kind) {
    case ObjectKind::Mesh:
        return toUtf8(scenario.map.meshes[object.index].file.path.filename());
    case ObjectKind::Area:
        return fmt::format("{} {}", scenario.map.areas[object.index].kind, object.index);
    case ObjectKind::Paint:
        return fmt::format("{} {}", scenario.map.painting[object.index].kind, object.index);
    case ObjectKind::Link:
    case ObjectKind::Sculpt:
    case ObjectKind::Expectation:
        return fmt::format("{} {}", choiceOf(scenario, object, "kind"), object.index);
    case ObjectKind::Spawner:
        if (const Spawner& spawner = scenario.spawners[object.index]; !spawner.squad.empty()) {
            return spawner.squad;
        }
        break;
    case ObjectKind::Order:
        return describeOrder(scenario, scenario.orders[object.index]);
    case ObjectKind::Victory:
        return nameOfTeam(scenario.teams, scenario.victory[object.index].team) + " wins";
    case ObjectKind::Settings:
    case ObjectKind::Map:
    case ObjectKind::Archetype:
    case ObjectKind::Obstacle:
    case ObjectKind::Box:
    case ObjectKind::Ramp:
    case ObjectKind::Bridge:
    case ObjectKind::Gate:
    case ObjectKind::Rampart:
    case ObjectKind::Tower:
    case ObjectKind::Stairs:
    case ObjectKind::Gatehouse:
    case ObjectKind::Agent:
    case ObjectKind::Viewer:
        break;
    }
    return fmt::format("{} {}", noun, object.index);
}

std::string describeSet(const ObjectSet& objects) {
    const std::optional<ObjectKind> kind = objects.commonKind();
    if (kind && objects.size() == 1) {
        return std::string(infoOf(*kind).noun);
    }
    return fmt::format("{} {}", fmt::group_digits(objects.size()), kind ? infoOf(*kind).plural : "objects");
}

std::string placeOf(const Scenario& scenario, ObjectId object) {
    const std::string_view path = infoOf(object.kind).path;
    if (!isListed(object.kind)) {
        return std::string(path);
    }
    const Schema& schema = schemaOfKind(object.kind);
    const Place top;
    return schema.name
               ? fmt::format("{}.{}", path, Place(top, schema.name(structOf(scenario, object))).text())
               : fmt::format("{}[{}]", path, object.index);
}

ObjectId objectAt(const Scenario& scenario, std::string_view place) {
    for (const ObjectKind kind : enumValues<ObjectKind>) {
        if (!isListed(kind) || !place.starts_with(infoOf(kind).path)) {
            continue;
        }
        ObjectId object{kind, 0};
        if (const std::string_view rest = place.substr(infoOf(kind).path.size()); rest.starts_with('[')) {
            std::from_chars(rest.data() + 1, rest.data() + rest.size(), object.index);
        } else {
            while (exists(scenario, object) &&
                   !(std::string(place) + '.').starts_with(placeOf(scenario, object) + '.')) {
                ++object.index;
            }
        }
        if (exists(scenario, object)) {
            return object;
        }
    }
    return {place.starts_with("map") ? ObjectKind::Map : ObjectKind::Settings, 0};
}

} // namespace muster
