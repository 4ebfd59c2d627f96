// A way between two places that walking does not join.
#pragma once

#include "core/scenario/editor_info.h"

namespace muster {

enum class LinkKind : std::uint8_t { Ladder, Jump, Teleporter };

constexpr std::string_view enumName(LinkKind kind) {
    switch (kind) {
    case LinkKind::Ladder:
        return "ladder";
    case LinkKind::Jump:
        return "jump";
    case LinkKind::Teleporter:
        return "teleporter";
    }
    return {};
}

struct LinkSpec {
    LinkKind kind = LinkKind::Ladder;
    Point from{};
    Point to{};
    bool oneWay = false;
    Names users{};
    std::optional<TeamId> team = std::nullopt;
    std::optional<double> duration = std::nullopt;
    std::optional<int> capacity = std::nullopt;
    EditorInfo editor{};

    bool operator==(const LinkSpec&) const = default;

    static void describe(auto& field) {
        field(&LinkSpec::kind, "kind", "How it is crossed.").required();
        field(&LinkSpec::from, "from", Unit::Metres, coordinateRange, "Where one stands to set out.")
            .required();
        field(&LinkSpec::to, "to", Unit::Metres, coordinateRange, "Where one stands at the other end.")
            .required();
        field(&LinkSpec::oneWay, "oneWay", "Whether it leads only from `from` to `to`.");
        field(&LinkSpec::users, "users",
              "The archetypes that may use it, by name or by tag. With none, every creature may.")
            .count(0, limits::tags);
        field(&LinkSpec::team, "team", Unit::None, teamRange, "Only this team and its allies may use it.");
        field(&LinkSpec::duration, "duration", Unit::Seconds, {0, 600},
              "How long a crossing takes. Left out: what suits its kind and length.");
        field(&LinkSpec::capacity, "capacity", Unit::None, {1, 1000},
              "How many may be on it at once, while the rest queue. Left out: what suits its kind and "
              "length.");
        describeEditorInfo<LinkSpec>(field);
    }
};

} // namespace muster
