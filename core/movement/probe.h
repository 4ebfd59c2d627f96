// Sections tell a probe what they find. The null probe never runs their notes, so they compile to nothing.
#pragma once

#include "core/movement/move_record.h"

namespace muster {

struct NullProbe {
    static constexpr bool records = false;

    void note(const auto& /*write*/) const {}
};

struct RecordingProbe {
    static constexpr bool records = true;

    /// Its points are relative to the map's centre until the move is over.
    MoveRecord record;

    void note(const auto& write) { write(record); }
};

/// A value as a record holds it.
template <typename Value>
auto shown(Value value) -> decltype(as<double>(value)) {
    return as<double>(value);
}

} // namespace muster
