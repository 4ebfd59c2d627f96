// Frames of consecutive ticks as columns, each frame as its difference from the one before.
//
// An agent is forecast to keep its step and its yaw, and a byte for each says how far off that was. Whatever
// else changes is listed by row. So a block is nearly all zeros and small numbers, which zstd packs quickly.
#pragma once

#include "core/base/zstd_frame.h"
#include "core/sim/drawn_frame.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"

namespace muster {

struct Scenario;

/// A block is decoded from its start. A longer one would pack little better, and keep a scrub waiting.
inline constexpr Tick mostFramesInBlock = 15;
/// For a block once expanded: more than the most agents and projectiles need.
inline constexpr std::size_t frameBlockByteLimit = std::size_t{1} << 30U;
/// Frames hold runs and little else, so short matches cost more time than they save bytes.
inline constexpr Compression frameCompression{.level = -1, .shortestMatch = 7, .hashLog = 10};

class FrameEncoder {
public:
    /// It must be of the tick after the last one's. `frame` is left with an earlier frame's memory, to be
    /// used again.
    void add(DrawnFrame& frame);

    /// Not compressed.
    std::string columns() const { return writer_.bytes(); }
    void writeColumns(std::string& columns) const { writer_.writeTo(columns); }

    /// Starts another block, in the same memory.
    void restart() {
        previous_.scene.flights.clear();
        previous_.agents.clear();
        writer_.clear();
    }

private:
    DrawnFrame previous_;
    ColumnWriter writer_;
};

/// The columns are not trusted: everything throws InputError, with no file.
class FrameDecoder {
public:
    /// `first` is the tick of the first frame.
    FrameDecoder(std::string columns, Tick first);
    FrameDecoder(const FrameDecoder&) = delete;
    FrameDecoder& operator=(const FrameDecoder&) = delete;

    /// Valid until the next call. Going forward is quickest.
    const DrawnFrame& at(Tick tick);

private:
    std::string columns_;
    Tick first_;
    /// Empty until the first call, and after a refusal.
    std::optional<ColumnReader> reader_;
    DrawnFrame frame_;
};

/// Throws InputError, with no file, if a frame names an archetype or a gate that the scenario lacks.
void checkFrameFits(const DrawnFrame& frame, const Scenario& scenario);

} // namespace muster
