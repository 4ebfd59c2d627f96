#include "editor_ui/document/qt_strings.h"

#include "core/platform/paths.h"

namespace muster::editor {

std::filesystem::path toPath(const QString& text) {
    return muster::toPath(text.toStdString());
}

QString fromPath(const std::filesystem::path& path) {
    return toQString(toUtf8(path));
}

QString fileNameOf(const std::filesystem::path& file) {
    return fromPath(file.filename());
}

} // namespace muster::editor
