#include "editor_ui/document/qt_strings.h"

namespace muster::editor {

std::filesystem::path toPath(const QString& text) {
    const QByteArray utf8 = text.toUtf8();
    return std::u8string(utf8.begin(), utf8.end());
}

QString fromPath(const std::filesystem::path& path) {
    const std::u8string utf8 = path.generic_u8string();
    return QString::fromUtf8(utf8.data(), std::ssize(utf8));
}

QString fileNameOf(const std::filesystem::path& file) {
    return fromPath(file.filename());
}

} // namespace muster::editor
