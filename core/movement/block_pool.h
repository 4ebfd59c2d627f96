// The blocks that the tasks of a move work in. To make them anew would take a twentieth of a small task's
// time.
#pragma once

#include "core/movement/block.h"

#include <mutex>
#include <vector>

namespace muster {

template <Number Real>
class BlockPool {
public:
    using Blocks = std::vector<Block<Real>>;

    /// Any thread may call these. The blocks are empty, and there may be none.
    Blocks take() {
        const std::scoped_lock lock(mutex_);
        if (spare_.empty()) {
            return {};
        }
        Blocks blocks = std::move(spare_.back());
        spare_.pop_back();
        return blocks;
    }

    void giveBack(Blocks blocks) {
        for (Block<Real>& block : blocks) {
            // What it points to may be gone by the next tick.
            block.settings = {};
        }
        const std::scoped_lock lock(mutex_);
        spare_.push_back(std::move(blocks));
    }

private:
    std::mutex mutex_;
    std::vector<Blocks> spare_;
};

} // namespace muster
