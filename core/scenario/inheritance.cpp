#include "core/scenario/inheritance.h"

#include "core/base/json.h"
#include "core/base/place.h"
#include "core/scenario/schema.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace muster {
namespace {

std::string pathTo(const std::string& group, const Field& field) {
    return group + (group.empty() ? "" : ".") + std::string(field.name);
}

bool sameField(const Field& field, const void* left, const void* right) {
    if (field.group == nullptr) {
        return field.get(left) == field.get(right);
    }
    bool same = field.size(left) == field.size(right);
    for (std::size_t item = 0; same && item < field.size(left); ++item) {
        same = std::ranges::all_of(field.group->fields, [&](const Field& inner) {
            return sameField(inner, field.item(left, item), field.item(right, item));
        });
    }
    return same;
}

void copyField(const Field& field, void* to, const void* from) {
    if (field.group == nullptr) {
        field.set(to, field.get(from));
        return;
    }
    field.resize(to, field.size(from));
    for (std::size_t item = 0; item < field.size(from); ++item) {
        for (const Field& inner : field.group->fields) {
            copyField(inner, field.mutableItem(to, item), field.item(from, item));
        }
    }
}

/// `base` is a scratch copy of the parent: a group that only the child has is compared with its defaults.
void listDifferences(const Schema& schema, const void* child, void* base, const std::string& group,
                     FieldPaths& paths) {
    for (const Field& field : schema.fields) {
        const bool isGroup = field.kind == FieldKind::Group;
        if (isGroup ? field.size(child) != field.size(base) : !sameField(field, child, base)) {
            paths.insert(pathTo(group, field));
        }
        if (isGroup && field.size(child) > 0) {
            field.resize(base, 1);
            listDifferences(*field.group, field.item(child, 0), field.mutableItem(base, 0),
                            pathTo(group, field), paths);
        }
    }
}

FieldPaths differences(const Archetype& child, Archetype parent) {
    FieldPaths paths;
    parent.parent = child.parent;
    listDifferences(schemaOf<Archetype>(), &child, &parent, "", paths);
    return paths;
}

bool anyWithin(const FieldPaths& paths, const std::string& group) {
    const auto next = paths.lower_bound(group + ".");
    return next != paths.end() && next->starts_with(group + ".");
}

void copyOverrides(const Schema& schema, void* to, const void* from, const std::string& group,
                   const FieldPaths& overrides) {
    for (const Field& field : schema.fields) {
        const std::string path = pathTo(group, field);
        if (field.kind != FieldKind::Group) {
            if (overrides.contains(path)) {
                copyField(field, to, from);
            }
        } else if (overrides.contains(path) || anyWithin(overrides, path)) {
            field.resize(to, field.size(from));
            if (field.size(from) > 0) {
                copyOverrides(*field.group, field.mutableItem(to, 0), field.item(from, 0), path, overrides);
            }
        }
    }
}

/// What a file can pin: a field that both have, or an optional group that both lack.
void listPinnable(const Schema& schema, const void* child, const void* parent, const std::string& group,
                  FieldPaths& paths) {
    for (const Field& field : schema.fields) {
        if (field.kind != FieldKind::Group ? sameField(field, child, parent)
                                           : field.size(child) + field.size(parent) == 0) {
            paths.insert(pathTo(group, field));
        } else if (field.kind == FieldKind::Group && field.size(child) == field.size(parent)) {
            listPinnable(*field.group, field.item(child, 0), field.item(parent, 0), pathTo(group, field),
                         paths);
        }
    }
}

void pinUnlessDifferent(Archetype& child, const Archetype& parent, FieldPaths overrides) {
    FieldPaths pinnable;
    listPinnable(schemaOf<Archetype>(), &child, &parent, "", pinnable);
    std::erase_if(overrides, [&](const std::string& path) { return !pinnable.contains(path); });
    child.pinned = std::move(overrides);
}

Archetype derive(const Archetype& parent, const Archetype& child, const FieldPaths& overrides) {
    Archetype derived = parent;
    derived.name = child.name;
    derived.parent = child.parent;
    copyOverrides(schemaOf<Archetype>(), &derived, &child, "", overrides);
    pinUnlessDifferent(derived, parent, overrides);
    return derived;
}

/// `before` is the parent as it was, which tells what each child overrides.
void passToHeirs(std::span<Archetype> archetypes, ArchetypeId parent, const Archetype& before) {
    for (std::size_t index = 0; index < archetypes.size(); ++index) {
        if (Archetype& child = archetypes[index]; child.parent == parent) {
            const Archetype former =
                std::exchange(child, derive(archetypes[indexOf(parent)], child, overridesOf(child, before)));
            passToHeirs(archetypes, static_cast<ArchetypeId>(index), former);
        }
    }
}

/// Fields of a group that the parent lacks have nothing to follow, so they are not listed.
void listWritten(const Schema& schema, const void* parent, const Json& written, const std::string& group,
                 FieldPaths& paths) {
    for (const Field& field : schema.fields) {
        const Json* value = written.find(field.name);
        if (value == nullptr || (value->isNull() && !field.isOptional)) {
            continue;
        }
        if (field.kind != FieldKind::Group || value->isNull()) {
            paths.insert(pathTo(group, field));
        } else if (field.size(parent) > 0) {
            listWritten(*field.group, field.item(parent, 0), *value, pathTo(group, field), paths);
        }
    }
}

/// From the archetype up to its root. It stops at a repeat, at a missing parent, or one past the limit.
std::vector<std::size_t> lineOf(std::span<const Archetype> archetypes, std::size_t first) {
    std::vector<std::size_t> line{first};
    while (line.size() <= limits::ancestors + 1 && line.back() < archetypes.size() &&
           archetypes[line.back()].parent && std::ranges::count(line, line.back()) == 1) {
        line.push_back(indexOf(*archetypes[line.back()].parent));
    }
    return line;
}

std::optional<std::string> faultInLine(std::span<const Archetype> archetypes, std::size_t first) {
    const std::vector<std::size_t> line = lineOf(archetypes, first);
    if (line.back() >= archetypes.size()) {
        return "is not one of the scenario's archetypes";
    }
    const bool circular = std::ranges::count(line, line.back()) > 1;
    if (!circular && line.size() <= limits::ancestors + 1) {
        return std::nullopt;
    }
    std::string names;
    for (const std::size_t index : line) {
        names += (names.empty() ? "" : " from ") + cited(archetypes[index].name);
    }
    return circular ? "archetypes inherit in a circle: " + names
                    : fmt::format("has more than the limit of {} ancestors: {}", limits::ancestors, names);
}

} // namespace

Problems checkInheritance(std::span<const Archetype> archetypes) {
    for (std::size_t index = 0; index < archetypes.size(); ++index) {
        if (std::optional<std::string> fault = faultInLine(archetypes, index)) {
            const Place top;
            const Place list(top, "archetypes");
            return {{{}, Place(Place(list, archetypes[index].name), parentField).text(), std::move(*fault)}};
        }
    }
    return {};
}

std::vector<ArchetypeId> childrenInOrder(std::span<const Archetype> archetypes) {
    std::vector<ArchetypeId> children;
    for (std::size_t index = 0; index < archetypes.size(); ++index) {
        if (archetypes[index].parent) {
            children.push_back(static_cast<ArchetypeId>(index));
        }
    }
    std::ranges::stable_sort(children, {},
                             [&](ArchetypeId id) { return lineOf(archetypes, indexOf(id)).size(); });
    return children;
}

FieldPaths overridesOf(const Archetype& child, const Archetype& parent) {
    FieldPaths paths = differences(child, parent);
    paths.insert(child.pinned.begin(), child.pinned.end());
    return paths;
}

void pinWrittenFields(Archetype& child, const Archetype& parent, const Json& written) {
    FieldPaths paths;
    listWritten(schemaOf<Archetype>(), &parent, written, "", paths);
    paths.erase(std::string(parentField));
    pinUnlessDifferent(child, parent, std::move(paths));
}

void replaceArchetype(std::vector<Archetype>& archetypes, ArchetypeId id, Archetype edited) {
    Archetype& replaced = archetypes.at(indexOf(id));
    Archetype before = std::exchange(replaced, std::move(edited));
    if (replaced.parent != before.parent) {
        if (Problems problems = checkInheritance(archetypes); !problems.empty()) {
            replaced = std::move(before);
            throw InputError(std::move(problems));
        }
    }
    if (replaced.parent) {
        replaced =
            derive(archetypes[indexOf(*replaced.parent)], replaced,
                   overridesOf(replaced, before.parent ? archetypes[indexOf(*before.parent)] : Archetype{}));
    } else {
        replaced.pinned.clear();
    }
    passToHeirs(archetypes, id, before);
}

void revertToParent(std::vector<Archetype>& archetypes, ArchetypeId id, std::string_view path) {
    const Archetype& child = archetypes.at(indexOf(id));
    if (child.parent) {
        const Archetype& parent = archetypes[indexOf(*child.parent)];
        FieldPaths overrides = overridesOf(child, parent);
        const std::string within = std::string(path) + ".";
        std::erase_if(overrides,
                      [&](const std::string& own) { return own == path || own.starts_with(within); });
        replaceArchetype(archetypes, id, derive(parent, child, overrides));
    }
}

} // namespace muster
