#include "core/scenario/field_writer.h"

#include "core/base/json.h"
#include "core/scenario/inheritance.h"

#include <fmt/format.h>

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

struct JsonText {
    std::string operator()(std::monostate /*absent*/) const { return "null"; }
    std::string operator()(const std::string& text) const { return jsonString(text); }
    std::string operator()(const FilePath& file) const { return jsonString(file.path.generic_string()); }
    std::string operator()(const Numbers& numbers) const {
        return fmt::format("[{}]", fmt::join(numbers, ", "));
    }
    std::string operator()(const Polygon& corners) const {
        std::string text;
        for (const Vec2d corner : corners) {
            text += fmt::format("{}[{}, {}]", text.empty() ? "" : ", ", corner.x, corner.y);
        }
        return "[" + text + "]";
    }
    /// A double gets the fewest digits that read back as the same bits.
    std::string operator()(auto scalar) const { return fmt::to_string(scalar); }
};

} // namespace

std::string toJsonText(const Field& field, const Value& value) {
    if (const auto* index = std::get_if<std::int64_t>(&value); index != nullptr && !field.choices.empty()) {
        return fmt::format("\"{}\"", field.choices.at(*index));
    }
    return std::visit(JsonText{}, value);
}

FieldWriter::FieldWriter(std::string& out, std::filesystem::path folder, const Scenario& scenario)
    : out_(&out), folder_(std::move(folder)), scenario_(&scenario) {
    for (const Archetype& archetype : scenario.archetypes) {
        quotedArchetypes_.push_back(jsonString(archetype.name));
    }
}

void FieldWriter::finishRoot(Defaults defaults) {
    writeMembers(schemaOf<Scenario>(), scenario_, {0, true, defaults}, Place());
}

bool FieldWriter::writeMembers(const Schema& schema, const void* owner, Layout layout, const Place& place) {
    bool wroteAny = false;
    for (const Field& field : schema.fields) {
        // Whether a group has anything to say is known only once it is written, so write it and take it back.
        const std::size_t mark = out_->size();
        beginMember(layout);
        out_->append("\"").append(field.name).append("\": ");
        const Layout inner{layout.depth + 1, false, layout.defaults};
        if (writeField(field, owner, inner, Place(place, field.name)) || field.isRequired) {
            wroteAny = true;
        } else {
            out_->resize(mark);
        }
    }
    close('}', layout);
    return wroteAny;
}

bool FieldWriter::writeField(const Field& field, const void* owner, Layout layout, const Place& place) {
    if (field.group == nullptr) {
        const Value value = field.get(owner);
        const bool wanted = field.isRequired || value != field.defaultValue ||
                            (layout.defaults == Defaults::Keep && value.index() != 0);
        if (wanted) {
            writeValue(field, value, place);
        }
        return wanted;
    }
    if (field.kind != FieldKind::Group) {
        return writeList(field, owner, layout, place);
    }
    if (field.size(owner) == 0) {
        return false;
    }
    const void* group = field.item(owner, 0);
    layout.expanded = holdsItems(*field.group, group);
    *out_ += '{';
    return writeMembers(*field.group, group, layout, place) || field.isOptional;
}

bool FieldWriter::writeList(const Field& field, const void* owner, Layout layout, const Place& place) {
    const std::size_t size = field.size(owner);
    if (const auto objection = field.objectionToLength(size)) {
        throw InputError({}, place.text(), *objection);
    }
    const bool named = field.kind == FieldKind::NamedList;
    layout.expanded = true;
    *out_ += named ? '{' : '[';
    for (const std::size_t i : fileOrderOf(field, size)) {
        const void* item = field.item(owner, i);
        beginMember(layout);
        *out_ += named ? jsonString(field.group->name(item)) + ": {" : "{";
        const Layout inner{layout.depth + 1, named || holdsItems(*field.group, item),
                           named ? layout.defaults : Defaults::Omit};
        const Place here = named ? Place(place, field.group->name(item)) : Place(place, i);
        if (field.group == &schemaOf<Archetype>()) {
            writeArchetype(scenario_->archetypes[i], inner, here);
        } else {
            writeMembers(*field.group, item, inner, here);
        }
    }
    close(named ? '}' : ']', layout);
    return size > 0;
}

void FieldWriter::writeArchetype(const Archetype& archetype, Layout layout, const Place& place) {
    if (!archetype.parent) {
        writeMembers(schemaOf<Archetype>(), &archetype, layout, place);
        return;
    }
    const Archetype& parent = scenario_->archetypes.at(indexOf(*archetype.parent));
    FieldPaths overrides = overridesOf(archetype, parent);
    overrides.emplace("inherits");
    writeOverrides(schemaOf<Archetype>(), &archetype, &parent, "", overrides, layout, place);
}

bool FieldWriter::writeOverrides(const Schema& schema, const void* owner, const void* parent,
                                 const std::string& path, const FieldPaths& overrides, Layout layout,
                                 const Place& place) {
    bool wroteAny = false;
    for (const Field& field : schema.fields) {
        const std::size_t mark = out_->size();
        beginMember(layout);
        out_->append("\"").append(field.name).append("\": ");
        const std::string here = path + std::string(field.name);
        const Place at(place, field.name);
        Layout inner{layout.depth + 1, false, layout.defaults};
        bool wanted = overrides.contains(here);
        if (field.group == nullptr) {
            writeValue(field, field.get(owner), at);
        } else if (field.kind == FieldKind::Group && field.size(owner) == 0) {
            *out_ += "null";
        } else if (field.kind == FieldKind::Group && field.size(parent) > 0) {
            inner.expanded = holdsItems(*field.group, field.item(owner, 0));
            *out_ += '{';
            wanted |= writeOverrides(*field.group, field.item(owner, 0), field.item(parent, 0), here + ".",
                                     overrides, inner, at);
        } else {
            writeField(field, owner, inner, at);
        }
        wroteAny |= wanted;
        out_->resize(wanted || field.isRequired ? out_->size() : mark);
    }
    close('}', layout);
    return wroteAny;
}

void FieldWriter::writeValue(const Field& field, const Value& value, const Place& place) {
    if (const auto objection = field.objectionTo(value)) {
        throw InputError({}, place.text(), *objection);
    }
    const auto* file = std::get_if<FilePath>(&value);
    if (field.kind == FieldKind::ArchetypeName && value.index() != 0) {
        *out_ += quotedArchetypes_.at(std::get<std::int64_t>(value));
    } else if (file != nullptr && file->relative) {
        *out_ += jsonString(file->path.lexically_proximate(folder_).generic_string());
    } else {
        *out_ += toJsonText(field, value);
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

void FieldWriter::beginMember(Layout layout) {
    const bool first = out_->back() == '{' || out_->back() == '[';
    if (layout.expanded) {
        out_->append(first ? "\n" : ",\n").append(std::size_t{2} * (layout.depth + 1), ' ');
    } else if (!first) {
        *out_ += ", ";
    }
}

void FieldWriter::close(char bracket, Layout layout) {
    if (layout.expanded && out_->back() != '{' && out_->back() != '[') {
        out_->append("\n").append(std::size_t{2} * layout.depth, ' ');
    }
    *out_ += bracket;
}

} // namespace muster
