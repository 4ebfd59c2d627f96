#include "core/scenario/field_writer.h"

#include "core/platform/paths.h"
#include "core/scenario/inheritance.h"

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

/// A struct with a list in it does not fit on a line.
bool holdsItems(const Schema& schema, const void* owner) {
    return std::ranges::any_of(schema.fields, [owner](const Field& field) {
        return field.group != nullptr && field.size(owner) > 0 &&
               (field.kind != FieldKind::Group || holdsItems(*field.group, field.item(owner, 0)));
    });
}

/// A value stays on one line, however many numbers it has.
struct ValueWriter {
    JsonWriter* out;

    void operator()(std::monostate /*absent*/) const { out->null(); }
    void operator()(const FilePath& file) const { out->value(toUtf8(file.path)); }
    void operator()(const Polygon& corners) const {
        out->beginArray();
        for (const Vec2d corner : corners) {
            out->value(std::array{corner.x, corner.y});
        }
        out->end();
    }
    void operator()(const Factors& factors) const {
        out->beginObject(/*expanded=*/false);
        for (const auto& [name, factor] : factors) {
            out->member(name, factor);
        }
        out->end();
    }
    void operator()(const auto& plain) const { out->value(plain); }
};

} // namespace

void writeJson(JsonWriter& out, const Field& field, const Value& value) {
    if (const auto* index = std::get_if<std::int64_t>(&value); index != nullptr && !field.choices.empty()) {
        out.value(field.choices.at(*index));
    } else {
        std::visit(ValueWriter{&out}, value);
    }
}

std::string toJsonText(const Field& field, const Value& value) {
    JsonWriter out({.spaced = true});
    writeJson(out, field, value);
    return out.take();
}

FieldWriter::FieldWriter(JsonWriter& out, std::filesystem::path folder, const Scenario& scenario)
    : out_(&out), folder_(std::move(folder)), scenario_(&scenario) {}

void FieldWriter::finishRoot(Defaults defaults) {
    writeMembers(schemaOf<Scenario>(), scenario_, defaults, Place());
}

bool FieldWriter::writeMembers(const Schema& schema, const void* owner, Defaults defaults,
                               const Place& place) {
    bool wroteAny = false;
    for (const Field& field : schema.fields) {
        // Whether a group has anything to say is known only once it is written, so write it and take it back.
        const JsonWriter::Mark mark = out_->mark();
        out_->key(field.name);
        if (writeField(field, owner, defaults, Place(place, field.name)) || field.isRequired) {
            wroteAny = true;
        } else {
            out_->rewind(mark);
        }
    }
    out_->end();
    return wroteAny;
}

bool FieldWriter::writeField(const Field& field, const void* owner, Defaults defaults, const Place& place) {
    if (field.group == nullptr) {
        const Value value = field.get(owner);
        const bool wanted = field.isRequired || value != field.defaultValue ||
                            (defaults == Defaults::Keep && value.index() != 0);
        wanted ? writeValue(field, value, place) : out_->null();
        return wanted;
    }
    if (field.kind != FieldKind::Group) {
        return writeList(field, owner, defaults, place);
    }
    if (field.size(owner) == 0) {
        out_->null();
        return false;
    }
    const void* group = field.item(owner, 0);
    out_->beginObject(holdsItems(*field.group, group));
    return writeMembers(*field.group, group, defaults, place) || field.isOptional;
}

bool FieldWriter::writeList(const Field& field, const void* owner, Defaults defaults, const Place& place) {
    const std::size_t size = field.size(owner);
    if (const auto error = field.errorInLength(size)) {
        throw InputError({}, place.text(), *error);
    }
    const bool named = field.kind == FieldKind::NamedList;
    named ? out_->beginObject(/*expanded=*/true) : out_->beginArray(/*expanded=*/true);
    for (const std::size_t i : fileOrderOf(field, size)) {
        const void* item = field.item(owner, i);
        if (field.hasBareItems) {
            const Field& only = field.group->fields.front();
            writeValue(only, only.get(item), Place(place, i));
            continue;
        }
        if (named) {
            out_->key(field.group->name(item));
        }
        out_->beginObject(named || holdsItems(*field.group, item));
        const Defaults inner = named ? defaults : Defaults::Omit;
        const Place here = named ? Place(place, field.group->name(item)) : Place(place, i);
        if (field.group == &schemaOf<Archetype>()) {
            writeArchetype(scenario_->archetypes[i], inner, here);
        } else {
            writeMembers(*field.group, item, inner, here);
        }
    }
    out_->end();
    return size > 0;
}

void FieldWriter::writeArchetype(const Archetype& archetype, Defaults defaults, const Place& place) {
    if (!archetype.parent) {
        writeMembers(schemaOf<Archetype>(), &archetype, defaults, place);
        return;
    }
    const Archetype& parent = scenario_->archetypes.at(indexOf(*archetype.parent));
    FieldPaths overrides = overridesOf(archetype, parent);
    overrides.emplace(parentField);
    writeOverrides(schemaOf<Archetype>(), &archetype, &parent, "", overrides, defaults, place);
}

bool FieldWriter::writeOverrides(const Schema& schema, const void* owner, const void* parent,
                                 const std::string& path, const FieldPaths& overrides, Defaults defaults,
                                 const Place& place) {
    bool wroteAny = false;
    for (const Field& field : schema.fields) {
        const JsonWriter::Mark mark = out_->mark();
        out_->key(field.name);
        const std::string here = path + std::string(field.name);
        const Place at(place, field.name);

        bool wanted = overrides.contains(here);
        if (field.group == nullptr) {
            writeValue(field, field.get(owner), at);
        } else if (field.kind == FieldKind::Group && field.size(owner) == 0) {
            out_->null();
        } else if (field.kind == FieldKind::Group && field.size(parent) > 0) {
            out_->beginObject(holdsItems(*field.group, field.item(owner, 0)));
            wanted |= writeOverrides(*field.group, field.item(owner, 0), field.item(parent, 0), here + ".",
                                     overrides, defaults, at);
        } else {
            writeField(field, owner, defaults, at);
        }
        wroteAny |= wanted;
        if (!wanted && (!field.isRequired || field.kind == FieldKind::File)) {
            out_->rewind(mark);
        }
    }
    out_->end();
    return wroteAny;
}

void FieldWriter::writeValue(const Field& field, const Value& value, const Place& place) {
    if (const auto error = field.errorIn(value)) {
        throw InputError({}, place.text(), *error);
    }
    const auto* file = std::get_if<FilePath>(&value);
    if (field.kind == FieldKind::ArchetypeName && value.index() != 0) {
        out_->value(scenario_->archetypes.at(std::get<std::int64_t>(value)).name);
    } else if (file != nullptr && file->relative) {
        out_->value(toUtf8(file->path.lexically_proximate(folder_)));
    } else {
        writeJson(*out_, field, value);
    }
}

std::vector<std::size_t> FieldWriter::fileOrderOf(const Field& list, std::size_t size) const {
    std::vector<std::size_t> indices(size);
    if (list.group == &schemaOf<Archetype>()) {
        std::ranges::transform(scenario_->numbers.archetypes.inFileOrder(size), indices.begin(),
                               indexOf<ArchetypeId>);
    } else if (&list == schemaOf<MapSpec>().find("gates")) {
        std::ranges::transform(scenario_->numbers.gates.inFileOrder(size), indices.begin(), indexOf<GateId>);
    } else {
        std::iota(indices.begin(), indices.end(), 0);
    }
    return indices;
}

} // namespace muster
