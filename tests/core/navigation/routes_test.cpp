// Paths and fields, followed by a lone walker that only walls hold back.
#include "core/math/random.h"
#include "core/navigation/map_change.h"
#include "core/navigation/navigator.h"
#include "core/navigation/planner.h"
#include "core/navigation/steering-inl.h"
#include "tests/scenes/maps.h"
#include "tests/suite.h"

#include <QTest>

#include <numbers>
#include <random>
#include <set>

using namespace muster;
using namespace muster::scenes;

namespace {

constexpr RouteMode byField = RouteMode::FlowField;
constexpr RouteMode byPath = RouteMode::AStar;
constexpr std::array bothModes{byField, byPath};

struct Steering {
    Vec2x direction;
    Fixed distance;
};

/// One tick of following a route, as section 2 does it, with the same agent in every lane.
HWY_ATTR Steering steeringOf(const RouteFollower& follower, Vec3x goal) {
    using namespace HWY_NAMESPACE;
    std::array<const Route*, maxLanes> routes{};
    routes.fill(&follower.route);
    const LaneVec<Fixed> feet{follower.feet.x, follower.feet.y};
    const LooksDue due =
        findLooksDue<Fixed>(RecordLanes(routes), feet, indexOf(lookTurnOf(follower.id, follower.now, 30)),
                            Mask::none(), follower.now < follower.store.changingUntil);
    if (any(due.look)) {
        follower.look();
    } else if (any(due.strayed)) {
        follower.lookIfStrayed();
    }
    if (follower.route.kind == RouteKind::Stranded) {
        return {{}, distanceBetween(follower.feet, goal)};
    }
    const SteeringLanes<Fixed> lanes =
        steerAlong<Fixed>(RecordLanes(routes), feet, {{goal.x, goal.y}, goal.z});
    return {{lanes.direction.x.first(), lanes.direction.y.first()},
            max(lanes.distance.first(), follower.climbLeft())};
}

struct Hiker {
    RouteMode mode{};
    Vec3x feet;
    Route route;
    RouteStore store;
    Tick now = 0;
    Steering steering;
    std::vector<Vec3x> trail;

    double walked() const {
        double sum = 0;
        for (std::size_t i = 1; i < trail.size(); ++i) {
            sum += apart(trail[i - 1], trail[i]);
        }
        return sum;
    }
};

Hiker hikerAt(RouteMode mode, Vec3x feet) {
    Hiker hiker;
    hiker.mode = mode;
    hiker.feet = feet;
    return hiker;
}

struct Course {
    explicit Course(const MapSpec& map, const Body& walker = {}, const std::vector<Fixed>& costs = {})
        : world(bakeWorld(map)), body(walker), navigator(world, {{body, 30, costs}}) {}

    void step(Hiker& hiker, Vec3x goal, bool goalMoves = false) const {
        Route& route = hiker.route;
        ++hiker.now;
        navigator.updateFields(hiker.store);
        if (route.isOutdated(goal, false)) {
            route.noteGoal(goal, false, goalMoves, hiker.feet.xy(), hiker.now, 30);
        }
        std::vector<RouteRequest> requests;
        if (route.need != RouteNeed::None && route.askedAt <= hiker.now) {
            requests.push_back({&route, {}, {}, hiker.mode, goalMoves, hiker.feet, goal});
        }
        planRoutes(navigator, hiker.store, requests, hiker.now, 1);
        hiker.steering = steeringOf({navigator, hiker.store, route, {}, {}, hiker.feet, hiker.now}, goal);
        hiker.feet += withHeight(world.confine(hiker.feet, hiker.steering.direction * Fixed(0.1), body), 0);
        hiker.feet.z = world.ground(hiker.feet, body).value().height;
        hiker.trail.push_back(hiker.feet);
    }

    Hiker finish(Hiker hiker, Vec3x goal) const {
        do {
            step(hiker, goal);
        } while (hiker.now < 6000 && (hiker.route.need != RouteNeed::None || hiker.steering.distance > 0.15));
        return hiker;
    }

    Hiker walk(RouteMode mode, Vec3x from, Vec3x goal) const { return finish(hikerAt(mode, from), goal); }

    World world;
    Body body;
    mutable Navigator navigator;
};

/// Many who ask at once, from behind a long wall.
struct Queue {
    explicit Queue(std::size_t count) : routes(count) {}

    /// Agent `nth` is of `teamOf(nth)`, and wants `goalOf(nth)`.
    void plan(const auto& teamOf, const auto& goalOf) {
        ++now;
        std::vector<RouteRequest> requests;
        for (std::uint32_t nth = 0; nth < routes.size(); ++nth) {
            if (routes[nth].isOutdated(goalOf(nth), false)) {
                routes[nth].noteGoal(goalOf(nth), false, false, {-100, 0}, now, 30);
            }
            if (routes[nth].need != RouteNeed::None) {
                requests.push_back({&routes[nth],
                                    AgentId{nth},
                                    {.team = teamOf(nth)},
                                    byField,
                                    false,
                                    at(-100, 0),
                                    goalOf(nth),
                                    scramble(nth)});
            }
        }
        course.navigator.updateFields(store);
        planRoutes(course.navigator, store, requests, now, routes.size());
    }

    Course course{square(200, {rectangle(0, -190, 1, 190)})};
    std::vector<Route> routes;
    RouteStore store;
    Tick now = 0;
};

MapSpec clutter(std::mt19937& random, double half, int count) {
    std::uniform_real_distribution<double> share(-1, 1);
    MapSpec map = square(half);
    for (int i = 0; i < count; ++i) {
        Polygon wall =
            turnedBy(rectangle(0, 0, 7 + 6 * share(random), 1.05 + share(random)), 180 * share(random));
        const Vec2d place{half * share(random), half * share(random)};
        for (Vec2d& corner : wall) {
            corner += place;
        }
        map.obstacles.push_back({wall});
    }
    return map;
}

} // namespace

class RoutesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aGoalInSightIsWalkedToStraight() {
        const Course course(square(100));
        for (const RouteMode mode : bothModes) {
            Hiker hiker = hikerAt(mode, at(-80, -30));
            course.step(hiker, at(40, 20));
            QVERIFY(about(hiker.steering.distance, 130) && about(hiker.steering.direction.x, 12.0 / 13));
            QVERIFY(hiker.store.fields.empty() && hiker.store.paths.empty());
        }
    }

    void onePushedAsideInTheOpenGoesRoundWhatIsNowInItsWay() {
        // The block lies beside its line to the wall's corner, and across the line from 2.5 m further south.
        const Course course(square(60, {rectangle(40, -60, 41, 0), rectangle(-10, -12, -6, -0.5)}));
        for (const RouteMode mode : bothModes) {
            Hiker hiker = hikerAt(mode, at(-40, 0.7));
            for (int tick = 0; tick < 30; ++tick) {
                course.step(hiker, at(45, -10));
            }
            hiker.feet.y -= 2.5;
            hiker.trail.clear();
            const Tick pushedAt = hiker.now;
            hiker = course.finish(hiker, at(45, -10));
            QCOMPARE_LT(apart(hiker.feet, at(45, -10)), 0.3);
            // About 78 m to the corner and 12 m from there, at 0.1 m a tick.
            QCOMPARE_LT(hiker.now - pushedAt, 920);
        }
    }

    void aRouteRoundAThinWallIsTautAndKeepsItsMargin() {
        const Polygon wall = rectangle(0, -20, 0.1, 8);
        const Course course(square(20, {wall}));
        // Two tangents and an arc at 0.65 m from the wall's end.
        const double reach = std::hypot(5, 16);
        const double arc = std::numbers::pi - 2 * std::atan2(5, 16) + 2 * std::asin(0.65 / reach);
        const double best = 2 * std::sqrt(reach * reach - 0.65 * 0.65) + 0.65 * arc + 0.1;
        const PlannedPath path = course.navigator.path({}, at(-5, -8), at(5.1, -8));
        QVERIFY(path.reached && about(path.length(), best, 0.25));
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            const Polygon leg{as<double>(path.points[i - 1].xy()), as<double>(path.points[i].xy())};
            QVERIFY(std::min(distanceTo(leg, {0, 8}), distanceTo(leg, {0.1, 8})) > 0.5);
        }
        for (const RouteMode mode : bothModes) {
            const Hiker hiker = course.walk(mode, at(-5, -8), at(5.1, -8));
            QVERIFY(std::abs(hiker.walked() - best) < 0.6);
            // A field serves a whole cell with one bend, so it gives up more of the margin, but never all.
            for (const Vec3x feet : hiker.trail) {
                QCOMPARE_GT(distanceTo(wall, as<double>(feet.xy())), mode == byPath ? 0.45 : 0.42);
            }
        }
    }

    void aFieldPointsAtAnyAngle() {
        const Course course(square(60, {rectangle(0, -60, 1, 0)}));
        const Vec3x goal = at(20, 20);
        const auto samples =
            course.navigator.flow({}, at(-10, -10), goal, {at(-55, 3).xy(), at(15, 55).xy()}, 1);
        QVERIFY(samples.size() > 3000);
        for (const FlowSample& sample : samples) {
            QVERIFY(dot(sample.direction, unit(goal.xy() - sample.position.xy())).toDouble() >
                    std::cos(std::numbers::pi / 180));
            QVERIFY(about(sample.distance, apart(sample.position, goal), 0.6));
        }
    }

    void aRidgeHasAWayOff() {
        const Course course(square(32, {rectangle(0, -10, 1, 10)}));
        for (const RouteMode mode : bothModes) {
            QVERIFY(course.walk(mode, at(-0.4, 0), at(10, 0)).walked() < 26);
        }
    }

    void anAgentJostledAcrossARidgeCommitsToOneSide() {
        const Course course(square(32, {rectangle(0, -10, 1, 10)}));
        Hiker hiker = hikerAt(byField, at(-1, 0));
        for (int i = 0; i < 30; ++i) {
            hiker.feet = at(-1, i % 2 == 0 ? -1 : 1);
            const Fixed before = hiker.steering.direction.y;
            course.step(hiker, at(10, 0));
            QVERIFY(i < 20 || hiker.steering.direction.y * before > 0);
        }
    }

    void aSmallBodyDoesNotSeeAcrossALedge() {
        MapSpec map = overpass();
        map.ramps.push_back({{-5, 10, 0}, {5, 10, 9}});
        map.boxes.push_back({{0, 10, 15}, {12, 12, 1}});
        const Course course(map, {.radius = 0.15, .height = 0.5});
        for (const RouteMode mode : bothModes) {
            for (const double x : {-3.9, -3.5, -3.0, -1.0}) {
                QVERIFY(apart(course.walk(mode, at(x, 10, (x + 5) * 0.9), at(x + 1, 5)).feet, at(x + 1, 5)) <
                        0.3);
            }
        }
    }

    void aGapAdmitsWhatFitsAtAnyAngle() {
        for (int degrees = 0; degrees < 90; degrees += 5) {
            for (const auto& [gap, fits] : {std::pair(1.4, true), std::pair(0.75, false)}) {
                MapSpec map = square(12, {turnedBy(rectangle(0, 1.3 + gap, 1, 40), degrees),
                                          turnedBy(rectangle(0, -40, 1, 1.3), degrees)});
                map.cellSize = 0.5;
                const Course course(map);
                const Vec3x goal = as<Fixed>(withHeight(turnedBy(Vec2d{6, -5}, degrees), 0));
                for (const RouteMode mode : bothModes) {
                    const Hiker hiker =
                        course.walk(mode, as<Fixed>(withHeight(turnedBy(Vec2d{-6, -5}, degrees), 0)), goal);
                    QCOMPARE(apart(hiker.feet, goal) < 0.3, fits);
                    QCOMPARE(hiker.route.unreachable, !fits);
                }
            }
        }
    }

    void wallsThatMeetAtACornerDoNotLeak() {
        const Course course(square(10, {rectangle(-10, -0.1, 0, 0), rectangle(0, 0, 10, 0.1)}),
                            {.radius = 0.05});
        QVERIFY(!course.navigator.path({}, at(-3, 3), at(3, -3)).reached);
    }

    void aSealedGoalIsApproachedFromEachSide() {
        const Course course(square(30, {rectangle(-5, -5, 5, 5)}));
        for (const RouteMode mode : bothModes) {
            for (const Vec3x side : {at(1, 0), at(0, 1), at(-1, 0), at(0, -1)}) {
                const Hiker hiker = course.walk(mode, side * 20, at(0, 0));
                QVERIFY(hiker.route.unreachable && apart(hiker.feet, side * 5.5) < 0.6);
            }
        }
    }

    void everyReachableGoalInClutterIsReached() {
        std::mt19937 random(5);
        std::uniform_real_distribution<double> spread(-44, 44);
        int reached = 0;
        for (int round = 0; round < 6; ++round) {
            MapSpec map = clutter(random, 45, 110);
            map.cellSize = round % 2 == 0 ? 0.5 : 0.25;
            const Course course(map, {.radius = as<Fixed>(0.25 + 0.15 * round)});
            const auto somewhere = [&] {
                return *course.world.nearestStandingPlace(at(spread(random), spread(random)), course.body);
            };
            for (int trip = 0; trip < 8; ++trip) {
                const Vec3x from = somewhere();
                const Vec3x goal = somewhere();
                const PlannedPath path = course.navigator.path({}, from, goal);
                reached += path.reached ? 1 : 0;
                for (const RouteMode mode : bothModes) {
                    const Hiker hiker = course.walk(mode, from, goal);
                    QCOMPARE(hiker.route.unreachable, !path.reached);
                    QVERIFY(!path.reached ||
                            std::abs(path.length().toDouble() - hiker.walked()) < 0.03 * hiker.walked() + 1);
                    QVERIFY(hiker.walked() < path.length().toDouble() * 1.1 + 2);
                    QVERIFY(!path.reached || apart(hiker.feet, path.points.back()) < 0.3);
                }
            }
        }
        QVERIFY(reached > 30);
    }

    void anAgentPushedOffItsRouteFindsAnother() {
        const Course course(
            square(30, {rectangle(0, -10, 1, 10), rectangle(-20, 12, -5, 13), rectangle(-6, 12, -5, 25)}));
        for (const RouteMode mode : bothModes) {
            Hiker hiker = hikerAt(mode, at(-10, 2));
            for (int i = 0; i < 20; ++i) {
                course.step(hiker, at(10, 0));
            }
            hiker.feet = at(-7, 14);
            QVERIFY(apart(course.finish(hiker, at(10, 0)).feet, at(10, 0)) < 0.3);
        }
    }

    void storeysAreReachedByTheirRamps() {
        const Course course(overpass());
        for (const RouteMode mode : bothModes) {
            const Hiker up = course.walk(mode, at(0, 0), at(0, 0, 3));
            QVERIFY(apart(up.feet, at(0, 0, 3)) < 0.3 && up.walked() > 24 && up.walked() < 32);
            QVERIFY(std::abs(course.walk(mode, at(0, -10), at(0, 10)).walked() - 20) < 0.3);
        }
    }

    void stepSlopeAndHeadroomAreEachBodysOwn() {
        MapSpec map = square(16);
        map.boxes = {{{-8, 8, 0}, {4, 4, 0.5}},
                     {{8, 8, 0}, {4, 4, 0.8}},
                     {{8, -8, 0}, {4, 4, 4}},
                     {{-8, -8, 2}, {8, 8, 1}}};
        map.ramps = {{{1, -8, 0}, {6, -8, 4}}};
        const auto reaches = [&](const Body& body, Vec3x goal) {
            return Course(map, body).navigator.path({}, at(0, 0), goal).reached;
        };
        QVERIFY(reaches({}, at(-8, 8, 0.5)) && !reaches({.step = 0.3}, at(-8, 8, 0.5)));
        QVERIFY(!reaches({}, at(8, 8, 0.8)) && reaches({.step = 0.9}, at(8, 8, 0.8)));
        QVERIFY(reaches({}, at(8, -8, 4)) && !reaches({.slope = 0.7}, at(8, -8, 4)));
        QVERIFY(reaches({}, at(-8, -8)) && !reaches({.height = 2.2}, at(-8, -8)));
    }

    void areaCostsBendARoute() {
        MapSpec map = square(40);
        map.areas.push_back({"mud", rectangle(-10, -10, 10, 10)});
        const auto inMud = [](const Hiker& hiker) {
            return std::ranges::count_if(hiker.trail,
                                         [](Vec3x feet) { return abs(feet.x) < 9.3 && abs(feet.y) < 9.3; });
        };
        for (const RouteMode mode : bothModes) {
            for (const std::vector<Fixed>& costs : {std::vector<Fixed>{}, {1, 0}}) {
                const Hiker round = Course(map, {}, costs).walk(mode, at(-30, 1), at(30, 1));
                QVERIFY(inMud(round) == 0 && std::abs(round.walked() - (20 + 2 * std::hypot(20, 9))) < 1.5);
            }
            QVERIFY(Course(map, {}, {1, 1}).walk(mode, at(-30, 1), at(30, 1)).walked() < 60.1);
        }
    }

    void aRoadIsWorthADetour() {
        MapSpec map = square(60);
        map.areas.push_back({"road", rectangle(-60, 6, 60, 10)});
        const Course course(map);
        for (const RouteMode mode : bothModes) {
            const Hiker hiker = course.walk(mode, at(-50, 0), at(50, 0));
            QVERIFY(std::ranges::count_if(hiker.trail, [](Vec3x feet) { return feet.y > 5.5; }) > 750);
            QVERIFY(hiker.walked() < 110);
        }
    }

    void aGateChangesTheRoute() {
        MapSpec map = square(30, {rectangle(0, -30, 1, -2), rectangle(0, 2, 1, 20)});
        map.gates.push_back({"door", rectangle(0, -2, 1, 2)});
        for (const RouteMode mode : bothModes) {
            Course course(map);
            QVERIFY(course.walk(mode, at(-10, 0), at(10, 0)).walked() > 45);
            Hiker hiker = hikerAt(mode, at(-10, 0));
            for (int i = 0; i < 10; ++i) {
                course.step(hiker, at(10, 0));
            }
            MapChange change;
            change.cleared.add(course.world.gateShape(GateId{0}).box);
            course.world = withoutGates(course.world);
            course.navigator.setWorld(course.world);
            QVERIFY(change.outdates(hiker.route, hiker.store.paths[{}], hiker.feet, course.body.radius));
            hiker.route.askFrom(hiker.now);
            QVERIFY(course.finish(hiker, at(10, 0)).walked() < 22);
        }
    }

    void aNewGoalReplacesTheRouteAtOnce() {
        const Course course(square(40, {rectangle(10, -9, 11, 9), rectangle(-11, -9, -10, 9)}));
        for (const RouteMode mode : bothModes) {
            Hiker hiker = hikerAt(mode, at(0, 0));
            for (const double x : {30, -30, 30, -30}) {
                course.step(hiker, at(x, 0));
                QVERIFY(hiker.steering.direction.x.toDouble() * x > 0);
            }
        }
    }

    void aMovingGoalIsPlannedForOnceInEachCooldown() {
        const Course course(square(40, {rectangle(0, -20, 1, 20)}));
        Hiker hiker = hikerAt(byPath, at(-30, 0));
        std::set<Tick> plans;
        for (int i = 0; i < 90; ++i) {
            course.step(hiker, at(20, i * 0.1), true);
            plans.insert(hiker.route.plannedAt);
        }
        QCOMPARE(plans, (std::set{1, 31, 61}));
    }

    void aRepairedFieldIsTheOneBuiltAfresh() {
        std::mt19937 random(9);
        std::uniform_real_distribution<double> spread(-1, 1);
        const World baked = bakeWorld(clutter(random, 40, 40));
        const Party party{TeamId{1}, 10'000, 1};
        const Mobility mobility(baked, {}, {});
        const Vec3x goal = baked.nearestStandingPlace(at(20, 15), {}).value();
        auto graph = std::make_shared<const NavGraph>(mobility, nullptr, Threads::ThisOne);
        FlowField field(graph, party, goal);
        field.build();
        std::vector<SharedFootprint> standing;
        for (std::uint32_t round = 0; round < 80; ++round) {
            std::vector<SharedFootprint> removed;
            if (round % 3 == 2) {
                std::ranges::shuffle(standing, random);
                removed.push_back(standing.back());
                standing.pop_back();
            }
            Footprint piece = Footprint::ofBox(
                footprintIdOf(AgentId{round}), at(38 * spread(random), 38 * spread(random)).xy(),
                as<Fixed>(turnedBy(Vec2d{1, 0}, 180 * spread(random))),
                at(4 + 3.9 * spread(random), 1 + 0.9 * spread(random)).xy(), 0, 3);
            piece.health = round % 2 * 50'000;
            standing.push_back(std::make_shared<const Footprint>(piece));
            const World world =
                baked.with(graph->mobility().world().footprints().changed(removed, {&standing.back(), 1}));
            graph = std::make_shared<const NavGraph>(mobility.in(world), graph.get(), Threads::ThisOne);
            field.moveTo(graph);

            FlowField fresh(std::make_shared<const NavGraph>(mobility.in(world), nullptr, Threads::ThisOne),
                            party, goal);
            fresh.build();
            QVERIFY2(field == fresh, qPrintable(QString::number(round)));
        }
    }

    void aCrowdSharesAFieldAndStrangersGetPaths() {
        const auto oneTeam = [](std::uint32_t /*nth*/) { return TeamId{}; };
        Queue crowd(300);
        crowd.plan(oneTeam, [](std::uint32_t /*nth*/) { return at(100, 0); });
        QCOMPARE(std::ranges::count(crowd.routes, RouteKind::Field, &Route::kind), 300);
        QCOMPARE(crowd.store.fields.size(), 1U);

        Queue strangers(300);
        while (strangers.now < 30) {
            strangers.plan(oneTeam, [](std::uint32_t nth) { return at(100, nth * 0.6); });
        }
        QCOMPARE(std::ranges::count(strangers.routes, RouteNeed::None, &Route::need), 300);
        QCOMPARE_LE(strangers.store.fields.size(), 8U);
    }

    void workIsSharedByTeamAndNotById() {
        Queue queue(20'000);
        const auto teamOf = [](std::uint32_t nth) { return static_cast<TeamId>(nth < 19'990 ? 0 : 1); };
        queue.plan(teamOf, [](std::uint32_t /*nth*/) { return at(-50, 0); });
        const auto servedAmong = [&](std::size_t first, std::size_t count) {
            return std::ranges::count(std::span(queue.routes).subspan(first, count), RouteKind::Straight,
                                      &Route::kind);
        };
        QCOMPARE(servedAmong(19'990, 10), 10);
        QCOMPARE_LT(servedAmong(0, 19'990), 10'000);
        QVERIFY(std::abs(servedAmong(0, 9000) - servedAmong(9000, 9000)) < servedAmong(0, 9000) / 4);
    }
};

const tests::Suite routesSuite(tests::run<RoutesTest>);
#include "routes_test.moc"
