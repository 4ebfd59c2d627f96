#include "editor_ui/document/note_spans.h"

#include "core/sim/command_fields.h"

#include <utility>

namespace muster::editor {
namespace {

/// A note that comes again within this time goes on the same span.
constexpr double longestNoteGapSeconds = 0.5;
/// The limit is for each kind, so that a flood of steering hides no blast.
constexpr std::ptrdiff_t maxOpenNotesOfAKind = 4;
/// Past this many, the oldest are forgotten.
constexpr std::size_t maxEndedNotes = 10'000;

} // namespace

void NoteSpans::add(Tick tick, int tickRate, std::span<const Command> commands) {
    const auto hasEnded = [&](const NoteSpan& span) {
        return tick - span.last > longestNoteGapSeconds * tickRate;
    };
    std::ranges::copy_if(open_, std::back_inserter(ended_), hasEnded);
    std::erase_if(open_, hasEnded);
    while (ended_.size() > maxEndedNotes) {
        ended_.pop_front();
    }
    for (const Command& command : commands) {
        if (const std::string_view text = noteOf(command); !text.empty()) {
            extend(tick, nameOf(command), text);
        }
    }
}

void NoteSpans::extend(Tick tick, std::string_view command, std::string_view text) {
    const auto find = [&] {
        return std::ranges::find_if(
            open_, [&](const NoteSpan& span) { return span.command == command && span.text == text; });
    };
    const auto isNamed = [&](const NoteSpan& span) { return span.command == command && !span.text.empty(); };
    auto span = find();
    if (span == open_.end() && std::ranges::count_if(open_, isNamed) >= maxOpenNotesOfAKind) {
        text = {};
        span = find();
    }
    if (span == open_.end()) {
        open_.push_back({tick, tick, command, std::string(text)});
    } else {
        span->last = tick;
    }
}

void NoteSpans::forgetFrom(Tick tick) {
    std::ranges::move(std::exchange(open_, {}), std::back_inserter(ended_));
    std::erase_if(ended_, [&](const NoteSpan& span) { return span.first >= tick; });
    for (NoteSpan& span : ended_) {
        span.last = std::min(span.last, tick - 1);
    }
}

std::vector<NoteSpan> NoteSpans::all() const {
    std::vector<NoteSpan> spans(ended_.begin(), ended_.end());
    spans.insert(spans.end(), open_.begin(), open_.end());
    std::ranges::stable_sort(spans, {}, &NoteSpan::first);
    return spans;
}

} // namespace muster::editor
