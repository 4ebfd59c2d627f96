// Functions that hear of signals as they fall due. Like observers, they live outside the state, which stays a
// plain value.
#pragma once

#include "core/ecs/signals.h"

#include <functional>

namespace muster::ecs {

template <typename Context>
class Subscribers {
public:
    /// Calls `receive(context, entity)`. A signal's subscribers hear of an entity in the order in which they
    /// subscribed, for as long as it exists.
    template <Signal S>
    void subscribe(std::function<void(Context&, Entity)> receive) {
        auto channel = std::ranges::find(channels_, S::ecsName, &Channel::name);
        if (channel == channels_.end()) {
            channel = channels_.insert(channel, Channel{S::ecsName, &Signals::take<S>, {}});
        }
        channel->receivers.push_back(std::move(receive));
    }

    /// Takes out all that is due by `now`, signal by signal in the order of their first subscribers.
    void deliver(Signals& signals, const Registry& registry, Tick now, Context& context) const {
        for (const Channel& channel : channels_) {
            for (const Entity entity : (signals.*channel.take)(registry, now)) {
                for (const auto& receive : channel.receivers) {
                    if (registry.contains(entity)) {
                        receive(context, entity);
                    }
                }
            }
        }
    }

private:
    struct Channel {
        std::string_view name;
        std::vector<Entity> (Signals::*take)(const Registry&, Tick);
        std::vector<std::function<void(Context&, Entity)>> receivers;
    };

    std::vector<Channel> channels_;
};

} // namespace muster::ecs
