// The parts of one entity. A view, and what it gives, is valid until the registry's next structural change.
#pragma once

#include "core/ecs/table.h"

namespace muster::ecs {

namespace detail {
[[noreturn]] void throwMissingPart(const PartType& type);
} // namespace detail

template <bool Writable>
class BasicEntityView {
public:
    template <Part P>
    using Access = AccessOf<std::conditional_t<Writable, P, const P>>;

    BasicEntityView(RawChunk chunk, std::uint32_t row) : chunk_(chunk), row_(row) {}

    template <Part P>
    [[nodiscard]] bool has() const {
        return chunk_.has<P>();
    }

    /// The first entity of its chunk, and how far down from that it is.
    [[nodiscard]] BasicEntityView front() const { return {chunk_, 0}; }
    [[nodiscard]] std::uint32_t row() const { return row_; }
    /// The entity that many rows further down its chunk.
    [[nodiscard]] BasicEntityView operator+(std::uint32_t rows) const { return {chunk_, row_ + rows}; }
    /// Its own row, and those below it in its chunk.
    [[nodiscard]] std::size_t rowsLeft() const { return chunk_.entities().size() - row_; }
    [[nodiscard]] const Entity* chunkAddress() const { return chunk_.entities().data(); }

    /// Null if the entity lacks the part.
    template <Part P>
    [[nodiscard]] Access<P>* find() const {
        Access<P>* first = chunk_.find<P>();
        return first && PartTraits<P>::kind == PartKind::Fragment ? first + row_ : first;
    }

    /// Throws std::logic_error if the entity lacks the part.
    template <Part P>
    [[nodiscard]] Access<P>& get() const {
        Access<P>* value = find<P>();
        if (!value) {
            detail::throwMissingPart(partType<P>());
        }
        return *value;
    }

private:
    RawChunk chunk_;
    std::uint32_t row_;
};

using EntityView = BasicEntityView<true>;
using ConstEntityView = BasicEntityView<false>;

} // namespace muster::ecs
