// Ladders, jumps and teleporters as a run has them, relative to the map's centre. They lie over the baked map
// as footprints do, so they can come and go.
#pragma once

#include "core/base/padding.h"
#include "core/scenario/link.h"
#include "core/world/team_set.h"

#include <span>

namespace muster {

// NOLINTBEGIN(performance-enum-size): they hold any number, not only those named.
/// A link's place in the scenario's list, or the number that a command gave it. It is below `limits::links`.
enum class LinkId : std::uint16_t {};
/// One link, in one of its two directions.
enum class LinkWay : std::uint16_t { None = 0xFFFF };
// NOLINTEND(performance-enum-size)

/// From its `from` to its `to`.
constexpr LinkWay forwardOver(LinkId link) {
    return static_cast<LinkWay>(indexOf(link) * 2);
}
constexpr LinkWay oppositeOf(LinkWay way) {
    return static_cast<LinkWay>(indexOf(way) ^ 1U);
}
constexpr LinkId linkOf(LinkWay way) {
    return static_cast<LinkId>(indexOf(way) / 2);
}

/// The line that feet follow from one end of a link to the other.
struct LinkCourse {
    Vec3x from;
    Vec3x to;
    /// The top of a ladder, which clears any parapet that it leans on, or the middle of a jump's arc.
    Vec3x crest;
    LinkKind kind = LinkKind::Ladder;
    Padding<3> padding{};

    bool operator==(const LinkCourse& other) const {
        return from == other.from && to == other.to && crest == other.crest && kind == other.kind;
    }

    LinkCourse reversed() const { return {to, from, crest, kind}; }
    bool descends() const { return to.z < from.z; }
    Vec3x lowEnd() const { return descends() ? to : from; }
    Vec3x highEnd() const { return descends() ? from : to; }

    /// `share` of the way along, from 0 to 1. A teleporter stays at its start until 1.
    Vec3x at(Fixed share) const;
    /// A line through these follows it. The first is `from`, and the last is `to`.
    std::vector<Vec3x> points() const;
    /// Zero for a teleporter.
    Fixed length() const;
    /// Whether a ladder bears one who is that far along it, and not the wall that it leans on.
    bool isOnRungs(Fixed share) const;

    static constexpr void describeState(auto& field) {
        field(&LinkCourse::from, "from");
        field(&LinkCourse::to, "to");
        field(&LinkCourse::crest, "crest");
        field(&LinkCourse::kind, "kind");
        field(&LinkCourse::padding);
    }
};

/// An archetype that walks or drives, as far as links care.
struct LinkUser {
    /// Its own name, and its tags.
    Names names;
    bool isVehicle = false;
};

struct MapLink {
    /// Seconds.
    static constexpr Fixed longestDuration = 3600;

    LinkCourse course;
    /// Seconds for a crossing, and the least from one that sets out to the next.
    Fixed duration;
    Fixed headway;
    std::int32_t capacity = 1;
    LinkId id{};
    bool oneWay = false;
    std::optional<TeamId> team = std::nullopt;
    /// That team and its allies.
    TeamSet friends{};
    /// Names of archetypes, and tags.
    std::vector<std::vector<char>> users{};

    bool operator==(const MapLink&) const = default;

    /// A vehicle has to be named, and never climbs a ladder.
    bool suits(const LinkUser& user) const;
    bool admits(std::optional<TeamId> other) const { return !team || (other && friends.has(*other)); }

    static constexpr void describeState(auto& field) {
        field(&MapLink::course, "course");
        field(&MapLink::duration, "duration");
        field(&MapLink::headway, "headway");
        field(&MapLink::capacity, "capacity");
        field(&MapLink::id, "id");
        field(&MapLink::oneWay, "oneWay");
        field(&MapLink::team, "team");
        field(&MapLink::friends, "friends");
        field(&MapLink::users, "users");
    }
};

/// Null if there is none. `links` is in order of id.
const MapLink* findLink(std::span<const MapLink> links, LinkId id);

} // namespace muster
