// The timeline's Odds track: a line for each team, in a band for its interval.
#pragma once

#include "editor_ui/document/odds_study.h"
#include "editor_ui/panels/tracks.h"

class QPainter;

namespace muster::editor {

/// Fills `box` with the result, or with the progress toward one. `positionOf` gives a tick's x.
void paintOdds(QPainter& painter, const OddsStudy& study, const QRectF& box,
               const std::function<double(Tick)>& positionOf);

/// Its title, legend and key. It has no bands.
Track oddsTrackOf(const OddsStudy& study);

/// The figures of the point nearest that tick, as plain text.
QString describeOddsAt(const PlottedOdds& plotted, Tick tick);

} // namespace muster::editor
