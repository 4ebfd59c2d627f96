// The panel that plays and scrubs the run.
#pragma once

#include "editor_ui/document/playback.h"

#include <QWidget>

namespace muster::editor {

class TimelinePanel : public QWidget {
public:
    /// `transport` becomes its row of buttons.
    TimelinePanel(const Run& run, Playback& playback, const QList<QAction*>& transport);
};

} // namespace muster::editor
