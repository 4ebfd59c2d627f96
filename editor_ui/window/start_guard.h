// Qt aborts when it cannot reach a display or a driver, and offers no way to ask beforehand.
#pragma once

#include <QtGlobal>

namespace muster::editor {

/// While it lives, a fatal error in Qt prints `cause` and ends the program with status 2.
class StartGuard {
public:
    explicit StartGuard(const char* cause);
    ~StartGuard();
    StartGuard(const StartGuard&) = delete;
    StartGuard& operator=(const StartGuard&) = delete;

private:
    QtMessageHandler previous_;
};

} // namespace muster::editor
