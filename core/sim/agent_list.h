// The agents that a command names. Most commands name one, which needs no allocation.
#pragma once

#include "core/math/ids.h"

#include <algorithm>
#include <memory>
#include <span>
#include <vector>

namespace muster {

class AgentList {
public:
    // Implicit, since one agent is a list.
    AgentList(AgentId agent = {}) : one_(agent) {}
    explicit AgentList(std::vector<AgentId> agents) {
        if (agents.size() == 1) {
            one_ = agents.front();
        } else {
            many_ = std::make_shared<const std::vector<AgentId>>(std::move(agents));
        }
    }

    const AgentId* begin() const { return many_ ? many_->data() : &one_; }
    const AgentId* end() const { return begin() + size(); }
    std::size_t size() const { return many_ ? many_->size() : 1; }

    bool operator==(const AgentList& other) const { return std::ranges::equal(*this, other); }

private:
    AgentId one_{};
    /// Shared, so that a command is cheap to copy.
    std::shared_ptr<const std::vector<AgentId>> many_;
};

} // namespace muster
