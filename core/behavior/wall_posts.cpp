// The side of the castle that the goal is on fills first, from the goal outward: its front rank, and then its
// second. Only then do the ranks go on round the corners.
#include "core/behavior/wall_posts.h"

#include "core/behavior/post_order.h"

#include <set>

namespace muster {
namespace {

/// Metres between the bodies of two neighbours.
constexpr double postGap = 0.25;
/// Metres that a post keeps from the parapet, so that coming to rest on it takes no push.
constexpr Fixed parapetGap = 0.05;
/// A wall that has turned by more than 60 degrees is another side.
constexpr double sameSideCosine = 0.5;

Vec3x topOfWall(const World& world, Vec2d point) {
    return world.place(world.toLocal(point), skyHeight, Body{});
}

/// The places that are taken, in squares as wide as the room that one needs.
class TakenPosts {
public:
    explicit TakenPosts(Fixed room) : room_(room) {}

    void add(Vec3x place) { squares_.emplace(squareOf(place), place); }

    bool hasRoomAt(Vec3x place) const {
        const auto [x, y] = squareOf(place);
        for (int column = x - 1; column <= x + 1; ++column) {
            const auto last = squares_.upper_bound({column, y + 1});
            for (auto each = squares_.lower_bound({column, y - 1}); each != last; ++each) {
                if (length(each->second - place) < room_) {
                    return false;
                }
            }
        }
        return true;
    }

private:
    std::pair<int, int> squareOf(Vec3x place) const {
        return {place.x.raw() / room_.raw(), place.y.raw() / room_.raw()};
    }

    Fixed room_;
    std::multimap<std::pair<int, int>, Vec3x> squares_;
};

struct PostOffer {
    /// Posts fill in this order: the front and the second rank of the goal's side, then those beyond.
    int turn = 0;
    /// Along the path from the goal. It is negative against the path.
    double offset = 0;
    Vec3x place;
    Vec2x outward;
};

class PostFinder {
public:
    PostFinder(const World& world, const RampartLine& line, const RampartSpot& goal, const Body& body)
        : world_(world),
          line_(line),
          goal_(goal),
          body_(body),
          spacing_(2 * as<double>(body.radius) + postGap) {}

    /// The best first. There may be fewer than `count`.
    std::vector<PostOffer> find(std::size_t count, TakenPosts& taken) const {
        std::vector<PostOffer> offers;
        walkAlong(1, offers);
        walkAlong(-1, offers);
        std::ranges::sort(offers, {}, [](const PostOffer& offer) {
            return std::tuple(offer.turn, std::abs(offer.offset), offer.offset);
        });
        std::vector<PostOffer> chosen;
        for (const PostOffer& offer : offers) {
            if (chosen.size() < count && taken.hasRoomAt(offer.place)) {
                taken.add(offer.place);
                chosen.push_back(offer);
            }
        }
        return chosen;
    }

private:
    bool fits(Vec3x feet) const {
        const Fixed room = body_.radius + parapetGap;
        return world_.clearance(feet, body_, room) >= room;
    }

    Vec3x stepped(Vec3x feet, Vec2x step) const { return world_.place(feet.xy() + step, feet.z, body_); }

    /// On a tower the parapet is further out than the walkway's own, so it is felt for.
    Vec3x atParapet(Vec3x feet, Vec2x outward) const {
        constexpr Fixed stride = 0.1;
        constexpr int mostStrides = 600;
        for (int strides = 0; strides < mostStrides && fits(stepped(feet, outward * stride)); ++strides) {
            feet = stepped(feet, outward * stride);
        }
        return feet;
    }

    void walkAlong(int way, std::vector<PostOffer>& offers) const {
        // Metres. Nobody is sent further from the goal, which also bounds the work.
        constexpr double furthestPost = 300;
        const double toEnd = way > 0 ? line_.length() - goal_.distance : goal_.distance;
        const double reach = min(line_.isClosed() ? line_.length() / 2 : toEnd, furthestPost);
        Fixed height = topOfWall(world_, goal_.position).z;
        int turn = 0;
        for (int index = way > 0 ? 0 : 1; index * spacing_ <= reach; ++index) {
            const double offset = way * index * spacing_;
            const RampartSpot spot = line_.at(goal_.distance + offset);
            const Vec3x middle = world_.place(world_.toLocal(spot.position), height, body_);
            if (!fits(middle)) {
                continue;
            }
            height = middle.z;
            turn = dot(spot.outward, goal_.outward) < sameSideCosine ? 2 : turn;
            const Vec2x outward = as<Fixed>(spot.outward);
            const Vec3x front = atParapet(middle, outward);
            offers.push_back({turn, offset, front, outward});
            if (const Vec3x behind = stepped(front, outward * as<Fixed>(-spacing_));
                abs(behind.z - front.z) < body_.step && fits(behind)) {
                offers.push_back({turn + 1, offset, behind, outward});
            }
        }
    }

    const World& world_;
    const RampartLine& line_;
    RampartSpot goal_;
    Body body_;
    double spacing_;
};

/// Adds the posts that others of these agents' side hold, or are on their way to.
void addPostsOfFriends(const BattleContext& battle, std::span<const AgentView* const> agents,
                       TakenPosts& taken) {
    const std::set<const AgentView*> own(agents.begin(), agents.end());
    const auto add = [&](ecs::Entity entity, ActiveOrderId id) {
        const AgentView* holder = id == ActiveOrderId::None ? nullptr : battle.agentIndex.find(entity);
        if (holder == nullptr || own.contains(holder) ||
            !battle.alliances.areFriends(holder->team, agents.front()->team)) {
            return;
        }
        if (const ActiveOrder& order = battle.state.orders.at(id); holdsPost(order)) {
            taken.add(PostOrder(order).place());
        }
    };
    for (const auto& [entity, id] : battle.state.queued) {
        add(entity, id);
    }
    for (const auto chunk : ecs::Query<const Brain, ecs::None<Dead>>(battle.registry)) {
        for (std::size_t row = 0; const Brain& brain : chunk.get<Brain>()) {
            add(chunk.entities()[row++], brain.order);
        }
    }
}

Vec2d scenarioPlaceOf(const World& world, Vec3x feet) {
    return world.origin().xy() + as<double>(feet.xy());
}

/// Whether it stands on the ground in front of the wall.
bool isOutside(const RampartLayout& layout, const RampartLine& line, const World& world, Vec3x feet) {
    const Vec2d place = scenarioPlaceOf(world, feet);
    const RampartSpot spot = line.nearest(place);
    return dot(place - spot.position, spot.outward) > spot.halfWidth && !rampartUnder(layout, world, feet);
}

/// Shooters get the front rank. Within a rank they keep their order along the wall, so that few must pass.
std::vector<WallPost> dealPosts(const BattleContext& battle, const RampartLine& line, const RampartSpot& goal,
                                std::span<const AgentView*> agents, std::span<PostOffer> posts) {
    const Vec2x middle = battle.world.toLocal(goal.position);
    std::ranges::sort(agents, {}, [&](const AgentView* agent) {
        const std::optional<Weapon>& weapon = battle.rules.of(agent->archetype).weapon;
        return std::tuple(!(weapon && weapon->shoots()), wideSquare(agent->position.xy() - middle),
                          agent->id);
    });
    const auto offsetOf = [&](const AgentView* agent) {
        const double offset =
            line.nearest(scenarioPlaceOf(battle.world, agent->position)).distance - goal.distance;
        return std::pair(line.isClosed() ? std::remainder(offset, line.length()) : offset, agent->id);
    };
    std::vector<WallPost> dealt;
    for (std::size_t first = 0, last = 0; first < posts.size(); first = last) {
        while (last < posts.size() && posts[last].turn == posts[first].turn) {
            ++last;
        }
        std::ranges::sort(agents.subspan(first, last - first), {}, offsetOf);
        std::ranges::sort(posts.subspan(first, last - first), {}, &PostOffer::offset);
        for (std::size_t index = first; index < last; ++index) {
            dealt.push_back({agents[index], posts[index].place, posts[index].outward});
        }
    }
    return dealt;
}

/// One who is on the last leg of its way to a post.
struct PostSeeker {
    AgentId id{};
    Brain* brain = nullptr;
    /// Its queued order to hold the post.
    ActiveOrderId* hold = nullptr;
    /// Along the rampart's path: its post, and itself once it is up there.
    double post = 0;
    std::optional<double> place;
};

/// Only those who share a rampart, a team, an archetype and the x and y of their goal trade.
using SeekerKind = std::tuple<std::size_t, TeamId, ArchetypeId, Fixed, Fixed>;

std::map<SeekerKind, std::vector<PostSeeker>> postSeekersOf(const BattleContext& battle,
                                                            const RampartLayout& layout) {
    std::map<SeekerKind, std::vector<PostSeeker>> seekers;
    ecs::Entity last = nobody;
    for (auto& [entity, hold] : battle.state.queued) {
        const bool isNext = std::exchange(last, entity) != entity;
        const AgentView* agent = battle.agentIndex.find(entity);
        const ActiveOrder& order = battle.state.orders.at(hold);
        if (!isNext || agent == nullptr || !holdsPost(order)) {
            continue;
        }
        Brain& brain = battle.registry.view(entity).get<Brain>();
        const std::optional<RampartSpot> post = layout.under(scenarioPlaceOf(battle.world, brain.point));
        const bool travels = brain.task == Task::Move || brain.task == Task::AttackMove;
        if (post && travels && brain.order != ActiveOrderId::None &&
            brain.point == PostOrder(order).place()) {
            const std::optional<RampartSpot> spot = rampartUnder(layout, battle.world, agent->position);
            const Vec3x goal = PostOrder(order).goal();
            seekers[{post->rampart, agent->team, agent->archetype, goal.x, goal.y}].push_back(
                {agent->id, &brain, &hold, post->distance,
                 spot && spot->rampart == post->rampart ? std::optional(spot->distance) : std::nullopt});
        }
    }
    return seekers;
}

/// Whether one who is on the wall at `place` would have to be passed by the other, or to pass it.
bool wouldCross(const RampartLine& line, double place, double post, const PostSeeker& other) {
    // Metres. Two who are as good as abreast would trade back and forth.
    constexpr double abreast = 0.5;
    const auto ahead = [&](double distance) {
        return line.isClosed() ? std::remainder(distance - place, line.length()) : distance - place;
    };
    const double beyond = ahead(other.post) - ahead(post);
    // One who has still to come up is behind, whichever way the first is going.
    const double behind = other.place ? -ahead(*other.place) : std::copysign(1.0, ahead(post));
    return std::abs(beyond) > abreast && std::abs(behind) > abreast && beyond * behind > 0;
}

void swapPosts(BattleState& state, PostSeeker& one, PostSeeker& other) {
    std::swap(one.post, other.post);
    std::swap(*one.hold, *other.hold);
    std::swap(one.brain->point, other.brain->point);
    one.brain->tracking = other.brain->tracking = {};
    state.orders.at(one.brain->order).waypoints.back() = one.brain->point;
    state.orders.at(other.brain->order).waypoints.back() = other.brain->point;
}

} // namespace

std::optional<RampartSpot> rampartUnder(const RampartLayout& layout, const World& world, Vec3x feet) {
    // Metres. A place that is further below the walkway is in a passage, or at the foot of the wall.
    constexpr Fixed deepest = 0.6;
    const std::optional<RampartSpot> spot = layout.under(scenarioPlaceOf(world, feet));
    return spot && feet.z > topOfWall(world, spot->position).z - deepest ? spot : std::nullopt;
}

std::vector<WallPost> wallPostsFor(const BattleContext& battle, const ActiveOrder& order,
                                   std::span<const AgentView* const> agents) {
    const MapSpec& map = battle.rules.scenario.map;
    if (map.ramparts.empty() || (order.kind != OrderKind::Move && order.kind != OrderKind::AttackMove)) {
        return {};
    }
    const RampartLayout layout(map);
    const std::optional<RampartSpot> goal = rampartUnder(layout, battle.world, order.waypoints.back());
    if (!goal) {
        return {};
    }
    const RampartLine& line = layout.lines()[goal->rampart];
    std::vector<const AgentView*> defenders;
    std::ranges::copy_if(agents, std::back_inserter(defenders), [&](const AgentView* agent) {
        return !battle.rules.of(agent->archetype).turnsWide &&
               (order.kind == OrderKind::Move || !isOutside(layout, line, battle.world, agent->position));
    });
    if (defenders.empty()) {
        return {};
    }
    const Body widest = battle.bodyOf(**std::ranges::max_element(defenders, {}, &AgentView::radius));
    TakenPosts taken(widest.radius * 2 + as<Fixed>(postGap / 2));
    addPostsOfFriends(battle, agents, taken);
    std::vector<PostOffer> posts =
        PostFinder(battle.world, line, *goal, widest).find(defenders.size(), taken);
    return dealPosts(battle, line, *goal, defenders, posts);
}

void tradeWallPosts(const BattleContext& battle) {
    const MapSpec& map = battle.rules.scenario.map;
    if (map.ramparts.empty() || battle.state.queued.empty()) {
        return;
    }
    const RampartLayout layout(map);
    for (auto& [kind, seekers] : postSeekersOf(battle, layout)) {
        const RampartLine& line = layout.lines()[std::get<0>(kind)];
        std::ranges::sort(seekers, {}, &PostSeeker::id);
        for (PostSeeker& one : seekers) {
            for (std::size_t other = 0; one.place && other < seekers.size(); ++other) {
                if (wouldCross(line, *one.place, one.post, seekers[other])) {
                    swapPosts(battle.state, one, seekers[other]);
                }
            }
        }
    }
}

} // namespace muster
