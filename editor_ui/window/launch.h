// The command line, and starting the editor as it asks.
#pragma once

#include "core/live/live_socket.h"
#include "editor_ui/viewport/overlay.h"

#include <QStringList>

namespace muster::editor {

struct Launch {
    /// Empty for the siege.
    std::filesystem::path file;
    /// Empty for the run's first tick.
    std::optional<Tick> tick;
    std::optional<AgentId> agent;
    std::vector<OverlayId> overlays;
    /// A running game to open in place of a file.
    std::optional<LiveAddress> game;
    /// Empty to stay open.
    QString screenshot;
};

/// Needs a QCoreApplication, but no display. Prints and exits for --help and --version. Throws InputError.
Launch parseLaunch(const QStringList& arguments);

/// Runs the editor until it is closed, or until the screenshot is saved. Needs a QApplication. Throws
/// InputError if the editor cannot start, or if a screenshot cannot be taken.
void runEditor(const Launch& launch);

} // namespace muster::editor
