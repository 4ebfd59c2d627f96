// When a run's commands carried notes. It stays small however many commands a game gives.
#pragma once

#include "core/sim/command.h"

#include <deque>

namespace muster::editor {

/// Commands of one kind with the same note, each soon after the one before.
struct NoteSpan {
    Tick first = 0;
    Tick last = 0;
    /// The command's name, such as "blast".
    std::string_view command;
    /// Empty for all those that were left over when that kind of command had too many notes at once.
    std::string text;

    bool operator==(const NoteSpan&) const = default;
};

class NoteSpans {
public:
    /// Call in order of tick.
    void add(Tick tick, int tickRate, std::span<const Command> commands);
    void forgetFrom(Tick tick);

    /// In order of their first ticks.
    std::vector<NoteSpan> all() const;

private:
    void extend(Tick tick, std::string_view command, std::string_view text);

    /// Those that the next command may still lengthen.
    std::vector<NoteSpan> open_;
    std::deque<NoteSpan> ended_;
};

} // namespace muster::editor
