// muster-editor: the desktop editor and debugger.

#include "core/scenario/input_error.h"
#include "editor_ui/window/launch.h"

#include <QApplication>

#include <iostream>

namespace {

/// With no display yet, so that --help and usage errors work anywhere.
muster::editor::Launch readCommandLine(int argc, char** argv) {
    const QCoreApplication console(argc, argv);
    return muster::editor::parseLaunch(QCoreApplication::arguments());
}

/// Qt aborts when it finds none.
void requireDisplay() {
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                            qEnvironmentVariableIsEmpty)) {
        throw muster::InputError({}, {}, "there is no display; on a machine without one, use xvfb-run");
    }
}

} // namespace

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("Muster");
    QCoreApplication::setApplicationName("muster-editor");
    QCoreApplication::setApplicationVersion(MUSTER_VERSION);
    try {
        const muster::editor::Launch launch = readCommandLine(argc, argv);
        requireDisplay();
        const QApplication application(argc, argv);
        muster::editor::runEditor(launch);
    } catch (const muster::InputError& error) {
        std::cerr << "muster-editor: " << error.what() << '\n';
        return 2;
    }
    return 0;
}
