#include "editor_ui/window/recent_files.h"

#include "editor_ui/document/folders.h"
#include "editor_ui/document/qt_strings.h"

#include <QFileInfo>
#include <QSettings>

namespace muster::editor {
namespace {

constexpr auto recentSetting = "recent";

} // namespace

QStringList recentFiles() {
    QStringList files = QSettings().value(recentSetting).toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void addRecentFile(const Origin& origin) {
    constexpr int maxRecent = 10;
    if (origin.source.empty() && origin.file.parent_path() != samplesFolder()) {
        QStringList files = QStringList(fromPath(origin.file)) + recentFiles();
        files.removeDuplicates();
        QSettings().setValue(recentSetting, files.mid(0, maxRecent));
    }
}

} // namespace muster::editor
