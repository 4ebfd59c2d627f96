// The command line, and starting the editor as it asks.
#pragma once

#include "core/live/live_socket.h"
#include "editor_ui/document/document.h"
#include "editor_ui/viewport/overlay.h"

#include <QStringList>

namespace muster::editor {

struct Launch {
    /// Empty for the last file, or else the siege.
    std::filesystem::path file;
    /// Empty for the run's first tick.
    std::optional<Tick> tick;
    std::optional<AgentId> agent;
    std::vector<OverlayId> overlays;
    /// A running game to open in place of a file.
    std::optional<LiveAddress> game;
    /// Empty to stay open.
    std::filesystem::path screenshot;
};

/// Needs a QCoreApplication, but no display. Prints and exits for --help and --version. Throws InputError.
Launch parseLaunch(const QStringList& arguments);

/// The file that is named or, with none, the last that was opened or saved. A screenshot must be the same for
/// every user, so that is of the siege, as is the first start.
Origin startingFileOf(const Launch& launch);

/// Runs the editor until it is closed, or until the screenshot is saved. Needs a QApplication. Throws
/// InputError if the editor cannot start, or if a screenshot cannot be taken.
void runEditor(const Launch& launch);

} // namespace muster::editor
