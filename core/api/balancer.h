// Evens out the two move sub-ticks. The second also merges the tick, so it needs fewer of the agents.
#pragma once

#include <algorithm>
#include <chrono>

namespace muster::api {

class Balancer {
public:
    using Cost = std::chrono::duration<double>;

    /// Of the agents, for the first.
    double share() const { return share_; }

    /// Goes part of the way to the share that would have evened these, so one hitch moves it little.
    void learn(Cost first, Cost second) {
        constexpr double gain = 0.15;
        if (const Cost both = first + second; both > Cost::zero()) {
            share_ = std::clamp(share_ + gain * ((second - first) / both), 0.0, 1.0);
        }
    }

private:
    double share_ = 0.5;
};

} // namespace muster::api
