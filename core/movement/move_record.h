// Everything that the probe saw of one agent's move, section by section. Points are in world coordinates,
// and units are those of the scenario, but for angles in radians.
#pragma once

#include "core/agents/states.h"
#include "core/agents/traffic_rule.h"
#include "core/movement/move_event.h"
#include "core/navigation/route.h"
#include "core/scenario/archetype.h"
#include "core/scenario/placement.h"
#include <string>

namespace muster {

struct DistanceRecord {
    GoalKind goalKind{};
    std::optional<Vec3d> goal;
    double straightDistance = 0;
    double acceptanceRadius = 0;
};

/// The structure or gate that stands between an agent and its goal.
struct Blocker {
    enum class Effect : std::uint8_t { GoesRound, BreaksThrough, ShutsOut };

    Effect effect{};
    /// Empty for a gate.
    std::optional<AgentId> structure;
    /// The gate's, or that of the structure's archetype.
    std::string name;
    /// Its point that is nearest the route.
    Vec3d at;
};

/// The next link on its route, or the one that it is on.
struct LinkRecord {
    enum class Stage : std::uint8_t { Approaches, Queues, Crosses };

    Stage stage{};
    /// Empty once the link has been taken away.
    std::optional<LinkId> link;
    LinkKind kind{};
    bool descends = false;
    /// How many of those who are bound for it are nearer.
    std::size_t ahead = 0;
    /// From 0 to 1: how much of a crossing it has done.
    double share = 0;
};

struct DirectionRecord {
    NavigationMode mode{};
    Halt halt{};
    /// Why its intent is to stand. The move does not know, so whoever asked for the record fills this in.
    std::string_view standsBecause;
    /// A flyer outside its field, or with no route, heads straight for the goal.
    bool straightFallback = false;
    Vec2d direction;
    /// The route's direction, which `direction` takes on when the reaction delay is over.
    Vec2d sampled;
    double reactionLeft = 0;
    double distanceLeft = 0;
    Vec2d steeringPoint;
    Vec3d routeEnd;
    RouteKind route{};
    bool unreachable = false;
    /// It follows its old route while a new one is planned.
    bool patched = false;
    /// Its path goes round a queue or a plugged gate.
    bool avoidsJam = false;
    /// A vehicle has left its route to enter a lane straight.
    bool swings = false;
    /// Whoever asked for the record fills this in, since it takes a search.
    std::optional<Blocker> blocker;
    /// The same, since the move knows nothing of queues.
    std::optional<LinkRecord> link;
    /// The centre of the field's cell that gave the direction.
    std::optional<Vec2d> sampledCell;
};

struct StateRecord {
    MoveState before{};
    MoveState after{};
    bool justFinished = false;
    bool waiting = false;
    /// The radius that all the others with this goal would fill.
    double crowdRadius = 0;
    /// How long it has pushed against those who rest at its goal, and how long it would go on.
    double pushedFor = 0;
    double patience = 0;
    double wakeDistance = 0;
};

struct SpeedRecord {
    double base = 0;
    double intended = 1;
    double slow = 1;
    double angleMap = 1;
    double distanceMap = 1;
    double slope = 1;
    double ground = 1;
    /// The kind of ground that it stands on. Empty if no ground on the map changes any speed.
    std::string groundKind{};
    /// The angle map is then its share of speed backward.
    bool backsUp = false;
    double brakingDistance = 0;
    bool braking = false;
    double speed = 0;
};

struct VelocityRecord {
    std::optional<Vec2d> input;
    double airControl = 1;
    Vec2d velocity;
};

struct LaunchRecord {
    Vec3d knockback;
    double immunity = 0;
    Vec3d added;
    double countdown = 0;
};

/// One row of the encounter cache.
struct EncounterRecord {
    AgentId agent{};
    Rank rank{};
    Vec2d position;
    /// As its rank has it read.
    Vec2d velocity;
    double radius = 0;
    double distance = 0;
    /// Between the colliders, and between the avoidance ellipses.
    double gap = 0;
    double ellipseGap = 0;
    /// Cosines: of the two wanted directions; of its own with the way to us; of ours with the way to it.
    double alignment = 0;
    double approach = 0;
    double ahead = 0;
    /// Positive when it is to the left of our path, and when we are to the right of its path.
    double side = 0;
    double ourSide = 0;
    bool sameGoal = false;
    bool reachesUs = false;
    /// It is our target, which we do not avoid.
    bool ignored = false;
    /// False beyond braking distance, where only the traffic rules see it.
    bool solved = false;
    double yield = 0;
    bool moving = false;
    /// It has less of its path left than we have.
    bool furtherOn = false;
    bool immovable = false;
    /// Both grow from 0 to 1 as the gap closes: across the view, and across the pressure range.
    double nearness = 0;
    double touch = 0;
    /// These four are what it published of itself.
    Vec2d wantedVelocity;
    double signal = 0;
    double pressure = 0;
    double room = 0;
    /// Of the rules that fired, those that it has a part in.
    std::vector<TrafficRule> rules{};
};

struct WallRecord {
    Vec2d point;
    Vec2d normal;
    double gap = 0;

    bool operator==(const WallRecord&) const = default;
};

struct SweepHitRecord {
    Vec3d point;
    Vec3d normal;
    double fraction = 0;
};

/// An upright capsule, moved against the map's triangles.
struct SweepRecord {
    Vec3d bottom;
    Vec3d motion;
    double radius = 0;
    double height = 0;
    std::vector<SweepHitRecord> hits;
};

struct RuleRecord {
    TrafficRule rule{};
    /// The preferred velocity after this rule and those before it.
    Vec2d velocity;
};

/// Velocities v with dot(normal, v) >= offset are allowed.
struct LineRecord {
    /// Empty for a wall.
    std::optional<AgentId> agent;
    Vec2d normal;
    double offset = 0;
    /// The best velocity that satisfies this line and those before it.
    Vec2d optimum;
};

struct ForceRecord {
    /// Empty for a wall.
    std::optional<AgentId> agent;
    Vec2d push;
};

struct AvoidanceRecord {
    Solver solver{};
    Rank rank{};
    std::vector<EncounterRecord> encounters;
    std::vector<WallRecord> walls;
    /// Only in the air or close to a mesh.
    std::optional<SweepRecord> sweep;
    double lateralOffset = 0;
    double jam = 0;
    double signal = 0;
    /// Those that changed the velocity, in the order in which they acted.
    std::vector<RuleRecord> rules;
    Vec2d preferred;
    double maxSpeed = 0;
    std::vector<LineRecord> lines;
    /// The preferred velocity within `maxSpeed`, from which ORCA starts. Empty if it did not run.
    std::optional<Vec2d> orcaStart;
    /// False when no velocity satisfies every line, so that the third linear program chose.
    bool feasible = true;
    /// The first line that could not be satisfied.
    std::optional<std::size_t> failedLine;
    std::vector<ForceRecord> forces;
    Vec2d velocity;
};

enum class CollisionPass : std::uint8_t { Push, Project, Damp, Shorten, Confine };

struct CorrectionRecord {
    CollisionPass pass{};
    /// Empty for a wall, and for a pass that acts on the step as a whole.
    std::optional<AgentId> agent;
    Vec2d correction;
    /// The step after this correction.
    Vec2d step;
    /// The wall's place in the avoidance record.
    std::optional<std::size_t> wall = std::nullopt;
    /// The round of projections, from 1.
    int iteration = 0;
};

/// A neighbour within the step's reach. The iterations hold dot(step, toward) to `allowance`.
struct ContactRecord {
    AgentId agent{};
    Vec2d toward;
    double allowance = 0;
};

struct CollisionRecord {
    Vec2d proposedStep;
    std::vector<ContactRecord> withinReach;
    std::vector<CorrectionRecord> corrections;
    int contacts = 0;
    int iterations = 0;
    double deepestOverlap = 0;
    Vec2d step;
};

struct PressureRecord {
    double before = 0;
    /// This tick's squeeze, which the published pressure follows. Both run from 0 to 1.
    double squeeze = 0;
    double after = 0;
};

struct YawRecord {
    /// The solver's velocity as the model limits it.
    Vec2d velocity;
    Vec2d headingBefore;
    Vec2d heading;
    double steeringAngle = 0;
    Gear gear = Gear::Forward;
    /// A vehicle's forecasts of the time to its target.
    double forwardTime = 0;
    double reverseTime = 0;
    /// The target is inside the turning circle, or the way is blocked, so it first moves away.
    bool makingRoom = false;
    /// A parked vehicle turns out for one who presses its side.
    bool pullsOut = false;
};

struct TiltRecord {
    Vec3d up{0, 0, 1};
    double centreHeight = 0;
    Support support{};
    std::optional<double> groundHeight;
    Vec3d groundNormal{0, 0, 1};
    double hoverHeight = 0;
    /// The top of the highest wall or structure on a flyer's way, which it climbs to clear.
    std::optional<double> obstacleTop;
    std::vector<MoveEventKind> events;
};

/// Its logic level of detail.
struct UpdateRateRecord {
    int level = 0;
    double significance = 0;
    /// It kept its velocity, and sections 1 to 9 were skipped.
    bool coasted = false;
    Tick lastFullMove = 0;
    Tick nextFullMove = 0;
};

struct MoveRecord {
    AgentId agent{};
    ArchetypeId archetype{};
    MoveModel model{};
    Control control{};
    bool isStructure = false;
    /// False when movement is disabled or driven from outside, and on a link: the sections then hold nothing.
    bool moved = false;
    double radius = 0;
    double height = 0;
    double timeStep = 0;
    Vec3d positionBefore;
    Vec3d position;
    Vec3d velocityBefore;
    Vec3d velocityAfter;
    std::optional<UpdateRateRecord> updateRate;

    DistanceRecord distance;
    DirectionRecord direction;
    StateRecord state;
    SpeedRecord speed;
    VelocityRecord velocity;
    LaunchRecord launch;
    AvoidanceRecord avoidance;
    CollisionRecord collision;
    PressureRecord pressure;
    YawRecord yaw;
    TiltRecord tilt;
};

} // namespace muster
