// The parts that new entities get, with their first values.
#pragma once

#include "core/ecs/part.h"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

namespace muster::ecs {

class Prototype {
public:
    template <Part... Parts>
    explicit Prototype(Parts... parts) {
        (add(std::move(parts)), ...);
    }

    /// Replaces an earlier part of the same type.
    template <Part P>
    Prototype& add(P part) {
        std::erase_if(parts_, [](const AnyPart& earlier) { return earlier.type == &partType<P>(); });
        parts_.push_back(AnyPart::of(std::move(part)));
        return *this;
    }

    template <Part P>
    [[nodiscard]] bool has() const {
        return std::ranges::find(parts_, &partType<P>(), &AnyPart::type) != parts_.end();
    }

    [[nodiscard]] std::span<const AnyPart> parts() const { return parts_; }

private:
    std::vector<AnyPart> parts_;
};

} // namespace muster::ecs
