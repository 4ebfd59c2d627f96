// Conversions between Qt's strings and the core's UTF-8 text and paths.
#pragma once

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

std::filesystem::path toPath(const QString& text);
QString fromPath(const std::filesystem::path& path);

/// The last part of a path.
QString fileNameOf(const std::filesystem::path& file);

} // namespace muster::editor
