// The tracks under the timeline, as coloured stretches of time.
#pragma once

#include "editor_ui/document/playback.h"
#include "editor_ui/document/prefetcher.h"

#include <QColor>

namespace muster::editor {

struct Band {
    /// It covers the steps after `first`, up to and with `last`.
    TickRange range;
    QColor colour;
    /// Written on it where there is room, and in its tooltip.
    QString label;
    /// From 0 to 1.
    double height = 1;
};

struct Track {
    QString title;
    std::vector<Band> bands{};
};

inline constexpr int trackCount = 4;

/// Events and incidents, then the selected agent's behaviour and its move state.
std::array<Track, trackCount> tracksOf(const Prefetcher& prefetcher, int tickRate);

QColor colourOfIncident(IncidentKind kind);

} // namespace muster::editor
