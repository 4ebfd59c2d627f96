// Links that nobody could take: an end with no ground, or users that name nobody.
#include "core/agents/link_layout.h"
#include "core/agents/nav_profile.h"
#include "core/authoring/review.h"
#include "core/base/spelling.h"

#include <fmt/format.h>

namespace muster {
namespace {

class LinkReview {
public:
    LinkReview(const Battle& battle, Review& review)
        : battle_(battle),
          scenario_(battle.scenario),
          review_(review),
          navigator_(*battle.world, {}, {.cache = battle.graphs}) {
        for (const Archetype& archetype : scenario_.archetypes) {
            names_.emplace_back(archetype.name);
            names_.insert(names_.end(), archetype.tags.begin(), archetype.tags.end());
        }
    }

    void check(const MapLink& link) {
        const LinkSpec& spec = scenario_.map.links[indexOf(link.id)];
        bool namesAreKnown = true;
        for (const std::string& name : spec.users) {
            if (std::ranges::count(names_, name) == 0) {
                namesAreKnown = false;
                warn(link, "users",
                     fmt::format("no archetype or tag is named {}{}", cited(name),
                                 suggestionFor(name, names_)));
            }
        }
        if (const Archetype* user = slimmestUserOf(link)) {
            checkEnd(link, "from", spec.from, link.course.from, *user);
            checkEnd(link, "to", spec.to, link.course.to, *user);
        } else if (namesAreKnown && !spec.users.empty()) {
            warn(link, "users",
                 "none of these can take it: flyers and what does not move take no links, and vehicles no "
                 "ladders");
        }
    }

private:
    void warn(const MapLink& link, std::string_view field, const std::string& cause,
              std::optional<Vec3d> spot = std::nullopt) {
        const ObjectId object{ObjectKind::Link, indexOf(link.id)};
        review_.findings.emplace_back(warningAbout(scenario_, object, field, cause)).spot = spot;
    }

    const Archetype* slimmestUserOf(const MapLink& link) const {
        const Archetype* slimmest = nullptr;
        for (const Archetype& archetype : scenario_.archetypes) {
            const std::optional<LinkUser> user = linkUserOf(archetype);
            if (user && link.suits(*user) &&
                (slimmest == nullptr || archetype.radius() < slimmest->radius())) {
                slimmest = &archetype;
            }
        }
        return slimmest;
    }

    void checkEnd(const MapLink& link, std::string_view field, const Point& stated, Vec3x placed,
                  const Archetype& user) {
        // Metres. An end that is further than this from its stated height has missed its floor.
        constexpr double heightTolerance = 1.5;
        const auto [profile, isNew] = profiles_.try_emplace(&user);
        if (isNew) {
            profile->second = navigator_.addProfile(navProfileOf(scenario_, *battle_.world, user, 1));
        }
        const Vec3d at = battle_.world->origin() + as<double>(placed);
        if (!findLinkEnd(navigator_.graph(profile->second), link.team, placed)) {
            warn(
                link, field,
                fmt::format("there is no ground at ({:g}, {:g}) that {} can walk on, so nobody takes this {}",
                            stated.xy.x, stated.xy.y, cited(user.name), enumName(link.course.kind)),
                at);
        } else if (stated.z && std::abs(*stated.z - at.z) > heightTolerance) {
            warn(link, field,
                 fmt::format("there is no ground at a height of {:g} m there, so it ends on that at {:.1f} m",
                             *stated.z, at.z),
                 at);
        }
    }

    const Battle& battle_;
    const Scenario& scenario_;
    Review& review_;
    Navigator navigator_;
    std::map<const Archetype*, NavProfileId> profiles_;
    /// Of every archetype and tag.
    std::vector<std::string_view> names_;
};

} // namespace

void reviewLinks(const Battle& battle, Review& review, const std::stop_token& stop) {
    LinkReview links(battle, review);
    for (const MapLink& link : startingLinks(*battle.world, battle.scenario)) {
        if (!stop.stop_requested()) {
            links.check(link);
        }
    }
}

} // namespace muster
