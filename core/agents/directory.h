// Finds an agent's entity by its id. Ids are never used twice, so a table indexed by them would grow for
// ever. This one is sorted by id, and closes its gaps when they outnumber the living.
#pragma once

#include "core/ecs/entity.h"
#include "core/math/ids.h"

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace muster {

class AgentDirectory {
public:
    struct Entry {
        AgentId id{};
        ecs::Entity entity;
    };

    /// The id that `add` gives next, which is how many there have ever been.
    AgentId nextId() const { return next_; }

    /// They take the next ids.
    void add(std::span<const ecs::Entity> entities) {
        entries_.resize(entries_.size() + entities.size());
        std::ranges::transform(entities, entries_.end() - std::ssize(entities), [this](ecs::Entity entity) {
            return Entry{std::exchange(next_, AgentId{indexOf(next_) + 1}), entity};
        });
    }

    void forget(AgentId id) {
        entries_[placeOf(id).value()].entity = {};
        if (++gaps_ * 2 > entries_.size()) {
            std::erase_if(entries_, [](const Entry& entry) { return entry.entity == ecs::Entity{}; });
            gaps_ = 0;
        }
    }

    /// A handle that names nothing, for one that is forgotten or never was.
    ecs::Entity at(AgentId id) const {
        const std::optional<std::size_t> place = placeOf(id);
        return place ? entries_[*place].entity : ecs::Entity{};
    }

    /// Places ascend with ids and lie below `places()`. They change when an agent is forgotten.
    std::optional<std::size_t> placeOf(AgentId id) const {
        const std::size_t guess = likelyPlaceOf(id);
        if (guess < entries_.size() && entries_[guess].id == id) {
            return guess;
        }
        const auto found = std::ranges::lower_bound(entries_, id, {}, &Entry::id);
        return found != entries_.end() && found->id == id ? std::optional(found - entries_.begin())
                                                          : std::nullopt;
    }

    /// In order of id. One that is forgotten may be there still, with no entity.
    std::span<const Entry> entries() const { return entries_; }
    std::size_t places() const { return entries_.size(); }
    std::size_t bytes() const { return entries_.capacity() * sizeof(Entry); }

    /// For a loaded state, which has only `nextId`. False if an id is repeated or is not below that.
    bool rebuild(std::vector<Entry> entries) {
        std::ranges::sort(entries, {}, &Entry::id);
        entries_ = std::move(entries);
        gaps_ = 0;
        return std::ranges::adjacent_find(entries_, {}, &Entry::id) == entries_.end() &&
               (entries_.empty() || entries_.back().id < next_);
    }

    /// The entries follow from the registry.
    static constexpr void describeState(auto& field) { field(&AgentDirectory::next_, "nextId"); }

private:
    /// Counting back from the newest finds it at once, unless a gap has closed behind it.
    std::size_t likelyPlaceOf(AgentId id) const {
        return entries_.size() - (std::size_t{indexOf(next_)} - indexOf(id));
    }

    std::vector<Entry> entries_;
    std::size_t gaps_ = 0;
    AgentId next_{};
};

} // namespace muster
