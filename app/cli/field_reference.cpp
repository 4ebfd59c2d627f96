// The field schema as Markdown: a table for each group of fields.
#include "app/cli/schema_documents.h"
#include "core/scenario/field_writer.h"

#include <fmt/format.h>

namespace muster::cli {
namespace {

constexpr std::string_view preamble = R"(# Fields

Every field of a [scenario](scenarios.md). This page and `resources/scenario.schema.json` are generated from the
declarations in `core/scenario`.
)";

std::string shapeOf(const Field& field) {
    switch (field.kind) {
    case FieldKind::Point:
        if (field.length.least != field.length.most) {
            return "`[x, y]` or `[x, y, z]`";
        }
        return field.length.most == 2 ? "`[x, y]`" : "`[x, y, z]`";
    case FieldKind::Interval:
        return "`[low, high]`";
    case FieldKind::Bounds:
        return "`[minX, minY, maxX, maxY]`";
    case FieldKind::Corners:
        return fmt::format("{} to {} of `[x, y]`", field.length.least, field.length.most);
    case FieldKind::Integers:
        return fmt::format("up to {} whole numbers", field.length.most);
    case FieldKind::Integer:
        return "whole number";
    case FieldKind::FactorMap:
        return fmt::format("up to {} names, each with a number", field.length.most);
    case FieldKind::NameList:
    case FieldKind::Bool:
    case FieldKind::Real:
    case FieldKind::Choice:
    case FieldKind::ArchetypeName:
    case FieldKind::Text:
    case FieldKind::File:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    return "";
}

std::string valuesOf(const Field& field) {
    switch (field.kind) {
    case FieldKind::Bool:
        return "`true`, `false`";
    case FieldKind::Choice:
        return fmt::format("`{}`", fmt::join(field.choices, "`, `"));
    case FieldKind::ArchetypeName:
    case FieldKind::Text:
        return "text";
    case FieldKind::File:
        return "path";
    case FieldKind::NameList:
        return fmt::format("up to {} names", field.length.most);
    case FieldKind::FactorMap:
    case FieldKind::Integer:
    case FieldKind::Real:
    case FieldKind::Corners:
    case FieldKind::Point:
    case FieldKind::Interval:
    case FieldKind::Bounds:
    case FieldKind::Integers:
    case FieldKind::Group:
    case FieldKind::List:
    case FieldKind::NamedList:
        break;
    }
    const std::string shape = shapeOf(field);
    if (field.range == coordinateRange) {
        return shape.empty() ? "number" : shape;
    }
    return fmt::format("{}{}{} to {}", shape, shape.empty() ? "" : ", ", field.range.low, field.range.high);
}

std::string defaultOf(const Field& field) {
    if (field.isRequired) {
        return "required";
    }
    return field.defaultValue == Value{} ? "none" : "`" + toJsonText(field, field.defaultValue) + "`";
}

void appendTables(std::string& text, const Schema& schema, const std::string& prefix) {
    std::string rows;
    for (const Field& field : schema.fields) {
        if (field.group == nullptr) {
            rows += fmt::format("| `{}` | {} | {} | {} | {} |\n", field.name, valuesOf(field),
                                symbolOf(field.unit), defaultOf(field), field.help);
        }
    }
    if (!rows.empty()) {
        text += "\n| Field | Values | Unit | Default | Meaning |\n|---|---|---|---|---|\n" + rows;
    }
    for (const Field& field : schema.fields) {
        if (field.group != nullptr) {
            const std::string path =
                fmt::format("{}{}{}{}", prefix, field.name, field.kind == FieldKind::List ? "[]" : "",
                            field.kind == FieldKind::NamedList ? ".NAME" : "");
            text += fmt::format("\n{} `{}`\n\n{}\n", prefix.empty() ? "##" : "###", path, field.help);
            if (!field.hasBareItems) {
                appendTables(text, *field.group, path + ".");
            }
        }
    }
}

} // namespace

std::string fieldReferenceText() {
    std::string text(preamble);
    appendTables(text, schemaOf<Scenario>(), "");
    return text;
}

} // namespace muster::cli
