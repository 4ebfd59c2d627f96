#include "core/sim/keyframe.h"

#include <zstd.h>

namespace muster {

std::shared_ptr<const SavedState> Keyframe::packed() const {
    auto copy = std::make_shared<Keyframe>(*this);
    if (!isPacked()) {
        // The first level whose window spans the rows of 10,000, and so finds the goal that three fragments
        // hold.
        constexpr int level = 3;
        std::vector<std::byte> rows = copy->state_.registry.takeRows();
        copy->state_.agents.takeEntries(rows);
        std::vector<std::byte> frame(ZSTD_compressBound(rows.size()));
        const std::size_t size = ZSTD_compress(frame.data(), frame.size(), rows.data(), rows.size(), level);
        if (ZSTD_isError(size) != 0) {
            throw std::runtime_error(ZSTD_getErrorName(size));
        }
        copy->rows_.assign(frame.data(), frame.data() + size);
    }
    return copy;
}

void Keyframe::copyTo(RunState& state, MathMode math) const {
    if (math != math_) {
        throw std::logic_error("a state was restored into a run of the other number type");
    }
    state = state_;
    if (isPacked()) {
        std::vector<std::byte> rows(ZSTD_getFrameContentSize(rows_.data(), rows_.size()));
        if (const std::size_t size = ZSTD_decompress(rows.data(), rows.size(), rows_.data(), rows_.size());
            ZSTD_isError(size) != 0) {
            throw std::runtime_error(ZSTD_getErrorName(size));
        }
        std::span<const std::byte> left(rows);
        state.registry.putRows(left);
        state.agents.putEntries(left);
    }
}

} // namespace muster
