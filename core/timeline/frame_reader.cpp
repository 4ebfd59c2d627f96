#include "core/timeline/frame_reader.h"

namespace muster {

const DrawnFrame* FrameReader::at(Tick tick) {
    if (!decoder_ || tick < first_ || tick > last_) {
        std::optional<FrameBlock> block = source_->frameBlockAt(tick);
        if (!block) {
            return nullptr;
        }
        first_ = block->first;
        last_ = block->last;
        decoder_ = std::make_unique<FrameDecoder>(std::move(block->columns), first_);
    }
    return &decoder_->at(tick);
}

} // namespace muster
