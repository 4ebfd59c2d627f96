// Conversions between Qt's strings and the core's UTF-8 text and paths.
#pragma once

#include "core/base/enums.h"

#include <QStringList>

#include <filesystem>
#include <ranges>
#include <string_view>

namespace muster::editor {

inline QString toQString(std::string_view text) {
    return QString::fromUtf8(text);
}

QStringList toQStringList(std::ranges::range auto&& texts) {
    QStringList list;
    for (const std::string_view text : texts) {
        list.append(toQString(text));
    }
    return list;
}

/// Of archetypes, or anything else that has a `name`.
QStringList listedNames(std::ranges::range auto&& named) {
    return toQStringList(
        std::views::transform(named, [](const auto& item) { return std::string_view(item.name); }));
}

/// In order of value, as a combo box lists them.
template <NamedEnum Enum>
QStringList enumNameList() {
    return toQStringList(enumNames<Enum>);
}

std::filesystem::path toPath(const QString& text);
QString fromPath(const std::filesystem::path& path);

/// The last part of a path.
QString fileNameOf(const std::filesystem::path& file);

} // namespace muster::editor
