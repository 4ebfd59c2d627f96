// Functions that hear of a part being added or removed. Creating an entity adds all its parts, and destroying
// it removes them. They are called when `notify` is, and not in the middle of a change, so they may make
// changes of their own; and they live outside the registry, which stays a plain value.
#pragma once

#include "core/ecs/registry.h"

#include <cstring>
#include <functional>

namespace muster::ecs {

template <typename Context>
class Observers {
public:
    /// Calls `observe(context, entity)`. The entity may have lost the part again by then, or be gone.
    template <Part P>
    void onAdded(auto observe) {
        observers_.push_back({&partType<P>(), Transition::Added,
                              [observe](Context& context, Entity entity, const std::byte* /*value*/) {
                                  observe(context, entity);
                              }});
    }

    /// Calls `observe(context, entity, last)` with a fragment's last value, or with an empty tag.
    template <Part P>
        requires(PartTraits<P>::kind == PartKind::Fragment || PartTraits<P>::kind == PartKind::Tag)
    void onRemoved(auto observe) {
        observers_.push_back({&partType<P>(), Transition::Removed,
                              [observe](Context& context, Entity entity, const std::byte* value) {
                                  P last{};
                                  if constexpr (!std::is_empty_v<P>) {
                                      std::memcpy(&last, value, sizeof(P));
                                  }
                                  observe(context, entity, last);
                              }});
    }

    /// From now on the registry, and any copy of it, notes what these observers want to hear.
    void attach(Registry& registry) const {
        for (const Observer& observer : observers_) {
            registry.watch(*observer.type, observer.transition);
        }
    }

    /// Reports the changes in the order they were made, and then those that the observers made.
    void notify(Registry& registry, Context& context) const {
        for (Journal journal = registry.takeJournal(); !journal.entries.empty();
             journal = registry.takeJournal()) {
            for (const Journal::Entry& entry : journal.entries) {
                for (const Observer& observer : observers_) {
                    if (observer.type->id == entry.part && observer.transition == entry.transition) {
                        observer.call(context, entry.entity, journal.values.data() + entry.value);
                    }
                }
            }
        }
    }

private:
    struct Observer {
        const PartType* type;
        Transition transition;
        std::function<void(Context&, Entity, const std::byte*)> call;
    };

    std::vector<Observer> observers_;
};

} // namespace muster::ecs
