#include "editor_ui/panels/tracks.h"

#include "editor_ui/document/qt_strings.h"
#include "editor_ui/viewport/palette.h"

#include <numeric>

namespace muster::editor {
namespace {

constexpr int subduedPercent = 145;

/// At full strength, wide bands would outshine the viewport.
QColor subdued(const QColor& colour) {
    return colour.darker(subduedPercent);
}

QColor colourOfState(MoveState state) {
    switch (state) {
    case MoveState::Arrived:
        return palette::muted;
    case MoveState::Moving:
        return palette::green;
    case MoveState::Returning:
        return palette::pink;
    }
    return {};
}

/// Behaviours take the palette's colours in turn, and lighter in each round, so a new one needs nothing here.
QColor colourOfBehaviour(Behavior behavior) {
    constexpr int paletteSize = 8;
    const QColor colour = palette::nth(indexOf(behavior));
    const int round = indexOf(behavior) / paletteSize;
    return round == 0 ? subdued(colour) : colour.lighter(100 + (round - 1) * (subduedPercent - 100));
}

std::vector<KeyEntry> keyOfBands(std::span<const Band> bands) {
    std::vector<KeyEntry> key;
    for (const Band& band : bands) {
        if (std::ranges::count(key, band.kind, &KeyEntry::name) == 0) {
            key.push_back({band.kind, band.colour, band.isMarker ? KeyShape::Diamond : KeyShape::Box});
        }
    }
    return key;
}

/// A bar for each second, on a logarithmic scale.
std::vector<Band> eventBands(const RunStats& stats, int tickRate) {
    std::vector<Band> bands;
    double tallest = 0;
    for (const auto& second : stats.seconds) {
        QStringList counts;
        for (const EventKind kind : enumValues<EventKind>) {
            if (second->events[kind] > 0) {
                counts.append(QString("%L1 %2").arg(second->events[kind]).arg(toQString(enumName(kind))));
            }
        }
        if (!counts.empty()) {
            const bool deadly = second->events[EventKind::Died] > 0;
            bands.push_back(
                {{std::max(second->tick - tickRate, 0), second->tick},
                 subdued(deadly ? palette::red : palette::blue),
                 counts.join(", "),
                 deadly ? QObject::tr("deaths") : QObject::tr("no deaths"),
                 std::log1p(std::accumulate(second->events.items.begin(), second->events.items.end(), 0.0))});
            tallest = std::max(tallest, bands.back().height);
        }
    }
    for (Band& band : bands) {
        band.height = std::max(0.9 * band.height / tallest, 0.2);
    }
    return bands;
}

/// `look` gives a sample's name and colour. Neighbours that look the same make one band.
std::vector<Band> agentBands(const Prefetcher::Trace& trace, const auto& look) {
    std::vector<Band> bands;
    std::string_view latest;
    for (const auto& [start, piece] : trace) {
        for (const TraceSample& sample : piece->samples) {
            const auto [name, colour] = look(sample);
            if (std::exchange(latest, name) == name && bands.back().range.last + 1 == sample.tick) {
                bands.back().range.last = sample.tick;
            } else {
                bands.push_back({{sample.tick - 1, sample.tick}, colour, toQString(name), toQString(name)});
            }
        }
    }
    return bands;
}

/// Notes that keep coming are a low line, so that the others stand out.
std::vector<Band> noteBands(std::span<const NoteSpan> notes, int tickRate) {
    constexpr double lineHeight = 0.2;
    std::vector<Band> bands;
    for (const NoteSpan& note : notes) {
        const bool isBrief = note.last - note.first < tickRate;
        const QString text = note.text.empty() ? QObject::tr("more notes") : toQString(note.text);
        bands.push_back({{note.first - 1, note.last},
                         isBrief ? palette::yellow : subdued(palette::muted),
                         QString("%1 (%2)").arg(text, toQString(note.command)),
                         isBrief ? QObject::tr("once") : QObject::tr("repeated"),
                         isBrief ? 1 : lineHeight,
                         isBrief});
    }
    return bands;
}

} // namespace

QColor colourOfIncident(IncidentKind kind) {
    switch (kind) {
    case IncidentKind::Stuck:
        return palette::red;
    case IncidentKind::Unreachable:
        return palette::yellow;
    case IncidentKind::Jitter:
        return palette::pink;
    case IncidentKind::Orbit:
        return palette::blue;
    case IncidentKind::Overlap:
        return palette::orange;
    case IncidentKind::Fell:
        return palette::green;
    }
    return {};
}

std::vector<Track> tracksOf(const Prefetcher& prefetcher, int tickRate) {
    std::vector<Band> incidents;
    for (const Incident& incident : prefetcher.stats().incidents) {
        incidents.push_back({{incident.tick, incident.lastTick},
                             subdued(colourOfIncident(incident.kind)),
                             toQString(enumName(incident.kind)) + ": " + toQString(describe(incident)),
                             toQString(enumName(incident.kind))});
    }
    using Look = std::pair<std::string_view, QColor>;
    const auto behaviour = [](const TraceSample& sample) {
        return Look{nameOf(sample.behavior), colourOfBehaviour(sample.behavior)};
    };
    const auto state = [](const TraceSample& sample) {
        return sample.heldUp ? Look{"held up", subdued(palette::red)}
                             : Look{nameOf(sample.state), subdued(colourOfState(sample.state))};
    };
    std::vector<Track> tracks{
        {QObject::tr("Events"),
         QObject::tr("A bar for each second's events: red if someone died, and else blue."),
         eventBands(prefetcher.stats(), tickRate)},
        {QObject::tr("Incidents"),
         QObject::tr("A band for each incident, in its colour in the Incidents panel."),
         std::move(incidents)},
        {QObject::tr("Behaviour"), QObject::tr("What the selected agent is doing."),
         agentBands(prefetcher.trace(), behaviour), QObject::tr("Select an agent to follow it here")},
        {QObject::tr("Move state"),
         QObject::tr("The selected agent: green while it moves, red while it is held up, pink while it "
                     "returns, and grey once it has arrived."),
         agentBands(prefetcher.trace(), state)}};
    if (const std::vector<NoteSpan> notes = prefetcher.notes(); !notes.empty()) {
        tracks.push_back({QObject::tr("Notes"),
                          QObject::tr("Commands that carry a note. A yellow diamond is one that comes once, "
                                      "and a grey line one that keeps coming. Point at either to read it."),
                          noteBands(notes, tickRate)});
    }
    for (Track& track : tracks) {
        track.key = keyOfBands(track.bands);
    }
    return tracks;
}

} // namespace muster::editor
