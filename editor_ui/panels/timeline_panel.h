// The panel that plays and scrubs the run.
#pragma once

#include "editor_ui/panels/time_ruler.h"

#include <QWidget>

namespace muster::editor {

class TimelinePanel : public QWidget {
public:
    /// `transport` becomes its row of buttons.
    TimelinePanel(const RunController& run, Playback& playback, const Prefetcher& prefetcher,
                  const OddsStudy& odds, const QList<QAction*>& transport, QAction* oddsSwitch);

    TimeRuler& ruler() const { return *ruler_; }

private:
    TimeRuler* ruler_;
};

} // namespace muster::editor
