// The terms of a query. A bare part is required, and is read-only if it is const or shared.
#pragma once

#include "core/ecs/part.h"

namespace muster::ecs {

/// Handed out where it is present.
template <Part P>
struct Optional {};

/// These two choose tables and hand out nothing.
template <Part... Parts>
struct All {};

template <Part... Parts>
struct None {};

namespace detail {

/// `Declared` is the part that a term hands out, with its constness.
template <typename P>
struct Term {
    using Declared = P;
    static constexpr bool optional = false;
    static constexpr bool writes = !std::is_const_v<AccessOf<P>> && PartTraits<P>::kind != PartKind::Tag;
    static bool accepts(const PartSet& parts) { return parts[static_cast<std::size_t>(partType<P>().id)]; }
};

template <typename P>
struct Term<Optional<P>> : Term<P> {
    static constexpr bool optional = true;
    static bool accepts(const PartSet& /*parts*/) { return true; }
};

struct Filter {
    using Declared = void;
    static constexpr bool writes = false;
};

template <typename... Parts>
struct Term<All<Parts...>> : Filter {
    static bool accepts(const PartSet& parts) { return (Term<Parts>::accepts(parts) && ...); }
};

template <typename... Parts>
struct Term<None<Parts...>> : Filter {
    static bool accepts(const PartSet& parts) { return !(Term<Parts>::accepts(parts) || ...); }
};

/// The term that hands out P, or void.
template <typename P, typename... Terms>
struct TermFor {
    using Type = void;
};

template <typename P, typename First, typename... Rest>
struct TermFor<P, First, Rest...> {
    using Type = std::conditional_t<std::is_same_v<const P, const typename Term<First>::Declared>,
                                    Term<First>, typename TermFor<P, Rest...>::Type>;
};

} // namespace detail
} // namespace muster::ecs
