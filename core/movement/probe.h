// Sections tell a probe what they find. The null probe never runs their notes, so they compile to nothing.
// The scalar edges of a move are compiled once for both probes, and take the `target` record or null.
#pragma once

#include "core/movement/move_record.h"

namespace muster {

struct NullProbe {
    static constexpr bool records = false;

    void note(const auto& /*write*/) const {}
    static MoveRecord* target() { return nullptr; }
};

struct RecordingProbe {
    static constexpr bool records = true;

    /// Its points are relative to the map's centre until the move is over.
    MoveRecord record;

    void note(const auto& write) { write(record); }
    MoveRecord* target() { return &record; }
};

/// A value as a record holds it.
template <typename Value>
auto recorded(Value value) -> decltype(as<double>(value)) {
    return as<double>(value);
}

} // namespace muster
