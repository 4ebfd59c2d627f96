#include "editor_ui/window/start_guard.h"

#include <QString>

#include <cstdlib>
#include <iostream>

namespace muster::editor {
namespace {

// Global, since a Qt handler takes no state.
const char* guardedCause = nullptr;

void refuseToStart(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (type == QtFatalMsg) {
        std::cerr << "muster-editor: " << guardedCause << '\n';
        std::_Exit(2);
    }
    std::cerr << qFormatLogMessage(type, context, message).toStdString() << '\n';
}

} // namespace

StartGuard::StartGuard(const char* cause) : previous_(qInstallMessageHandler(refuseToStart)) {
    guardedCause = cause;
}

StartGuard::~StartGuard() {
    qInstallMessageHandler(previous_);
}

} // namespace muster::editor
