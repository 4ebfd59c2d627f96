// Reads the frames of a recording or of a computed run. It keeps the last block decoded, so that the ticks
// near one another are quick.
#pragma once

#include "core/timeline/frame_codec.h"

#include <functional>
#include <memory>

namespace muster {

struct FrameBlock {
    Tick first = 0;
    Tick last = 0;
    /// Not compressed.
    std::string columns;
};

/// Any thread may ask a source.
class FrameSource {
public:
    virtual ~FrameSource() = default;

    virtual bool hasFrame(Tick tick) const = 0;
    /// Empty if it has no frame of that tick. Throws InputError if the block is damaged.
    virtual std::optional<FrameBlock> frameBlockAt(Tick tick) const = 0;
};

class FrameReader {
public:
    explicit FrameReader(std::shared_ptr<const FrameSource> source) : source_(std::move(source)) {}

    /// Null if there is none. Valid until the next call. Throws InputError.
    const DrawnFrame* at(Tick tick);

private:
    std::shared_ptr<const FrameSource> source_;
    std::unique_ptr<FrameDecoder> decoder_;
    Tick first_ = 0;
    Tick last_ = 0;
};

} // namespace muster
