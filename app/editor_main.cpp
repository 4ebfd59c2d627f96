// muster-editor: the desktop editor and debugger.

#include "core/base/input_error.h"
#include "editor_ui/window/launch.h"
#include "editor_ui/window/start_guard.h"

#include <QApplication>
#include <QOperatingSystemVersion>
#include <QSettings>

#include <iostream>

namespace {

/// With no display yet, so that --help and usage errors work anywhere.
muster::editor::Launch readCommandLine(int argc, char** argv) {
    const QCoreApplication console(argc, argv);
    return muster::editor::parseLaunch(QCoreApplication::arguments());
}

QApplication connectToDisplay(int& argc, char** argv) {
    const muster::editor::StartGuard guard(
        "there is no display that can be reached; on a machine without one, use xvfb-run");
    return {argc, argv};
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Muster");
    QCoreApplication::setApplicationName("muster-editor");
    QCoreApplication::setApplicationVersion(MUSTER_VERSION);
    if (QOperatingSystemVersion::currentType() == QOperatingSystemVersion::Windows) {
        // Some keys hold a whole path, and the registry takes none longer than 255 characters.
        QSettings::setDefaultFormat(QSettings::IniFormat);
    }
    try {
        const muster::editor::Launch launch = readCommandLine(argc, argv);
        const QApplication application = connectToDisplay(argc, argv);
        muster::editor::runEditor(launch);
    } catch (const muster::InputError& error) {
        std::cerr << "muster-editor: " << error.what() << '\n';
        return 2;
    }
    return 0;
}
