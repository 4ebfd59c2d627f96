// The way from an object's struct to one of its fields, through groups and the items of lists.
#pragma once

#include "core/scenario/schema.h"

namespace muster {

struct FieldChain {
    struct Step {
        const Field* field = nullptr;
        std::size_t item = 0;
    };

    std::vector<Step> steps;
    /// Of any kind: a value, a group or a list.
    const Field* field = nullptr;

    /// On to a field of this group, or of one item of this list.
    FieldChain into(const Field& inner, std::size_t item = 0) const;
    /// "move.speed", "generators[1].radius"
    std::string path() const;

    /// The struct that declares the field. Null if a group or an item on the way is absent.
    const void* ownerIn(const void* root) const;
    /// Makes any absent group on the way. Null if an item is absent.
    void* makeOwnerIn(void* root) const;

    /// `monostate` if it is absent. For a group or a list, how many structs it holds.
    Value valueIn(const void* root) const;
};

/// Throws std::out_of_range if there is no such field. `path` goes through groups only.
FieldChain chainTo(const Schema& root, std::string_view path);

} // namespace muster
