// The tracks under the timeline, as coloured stretches of time.
#pragma once

#include "editor_ui/document/playback.h"
#include "editor_ui/document/prefetcher.h"
#include "editor_ui/panels/track_key.h"

#include <QColor>

namespace muster::editor {

struct Band {
    /// It covers the steps after `first`, up to and with `last`.
    TickRange range;
    QColor colour;
    /// Written on it where there is room, and in its tooltip.
    QString label;
    /// What its colour stands for, as the key names it.
    QString kind;
    /// From 0 to 1.
    double height = 1;
    /// It stands for a moment, so it is drawn as a yellow diamond with its label beside it.
    bool isMarker = false;
};

struct Track {
    QString title;
    /// What its colours and shapes mean.
    QString legend;
    std::vector<Band> bands{};
    /// What it says while it has no bands.
    QString hint{};
    /// Only what its bands use.
    std::vector<KeyEntry> key{};
};

/// Events and incidents, then the selected agent's behaviour and its move state. Then notes, if the run has
/// any.
std::vector<Track> tracksOf(const Prefetcher& prefetcher, int tickRate);

QColor colourOfIncident(IncidentKind kind);

} // namespace muster::editor
