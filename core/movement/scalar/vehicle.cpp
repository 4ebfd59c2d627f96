#include "core/movement/scalar/vehicle.h"

#include "core/movement/probe.h"
#include "core/movement/scalar/turning.h"

namespace muster {
namespace {

constexpr Gear opposite(Gear gear) {
    return gear == Gear::Forward ? Gear::Reverse : Gear::Forward;
}

template <Number Real>
Real signOf(Gear gear) {
    return gear == Gear::Forward ? 1 : Real(-1);
}

/// The length of the tightest turn toward `local`, and of the straight run that follows it.
template <Number Real>
Real turnAndRun(Vec2<Real> local, Real turnRadius) {
    const Real fromCentre = max(distanceFromTurnCentre(local, turnRadius), turnRadius);
    const Real share = turnRadius / fromCentre;
    const Real run = fromCentre * sqrt(1 - share * share);
    const Real bearing = angleOf(Vec2<Real>{turnRadius - abs(local.y), local.x});
    const Real turn = (bearing < 0 ? bearing + pi<Real> * 2 : bearing) - angleOf(Vec2<Real>{turnRadius, run});
    return max(turn, 0) * turnRadius + run;
}

/// The vehicle in one lane of a block.
template <Number Real>
class Driver {
public:
    Driver(Block<Real>& block, int lane, Real timeStep, MoveRecord* record = nullptr)
        : block_(block),
          lane_(lane),
          timeStep_(timeStep),
          record_(record),
          settings_(block.settingsOf(lane)),
          wheels_(*block.agent(lane).wheels),
          heading_(block.heading[lane]) {}

    void drive() {
        // Metres a second of sideways slide that are dropped, so that it can settle.
        constexpr auto smallestSlide = Real(0.005);

        const Vec2<Real> rolling = seenFrom(heading_, block_.velocity[lane_]);
        const Real target = block_.speed[lane_] > 0 ? followCommand() : followNudge(rolling.x);
        const bool faster = rolling.x >= 0 ? target > rolling.x : target < rolling.x;
        const Real change = (faster ? settings_.acceleration : settings_.deceleration) * timeStep_;
        const Real slide = abs(rolling.y) < smallestSlide ? 0 : rolling.y - rolling.y * settings_.grip;
        block_.newVelocity.set(lane_,
                               rotated(Vec2<Real>{approach(rolling.x, target, change), slide}, heading_));
    }

    void turn() {
        const Real rolled = dot(block_.step[lane_], heading_);
        wheels_.inTraffic = block_.flags.has(lane_, MoveFlag::HasNeighbors);
        noticeStuck();
        if (rolled * block_.curvature[lane_] != 0) {
            const Vec2<Real> arc = turnAlongArc(rolled, block_.curvature[lane_]);
            block_.newVelocity.set(lane_, rotated(block_.newVelocity[lane_], arc));
            block_.heading.set(lane_, unit(rotated(heading_, arc)));
        }
    }

private:
    struct Plan {
        Gear gear = Gear::Forward;
        /// Positive turns the wheels to the left.
        Real curvature{};
        /// The share of the commanded speed that suits it.
        Real pace = 1;
    };

    /// A vehicle that stands rolls along with a nudge. It turns toward a firm one, or it could never make way
    /// for one who comes from its side.
    Real followNudge(Real rolling) {
        // Metres a second of sideways nudge, and the share of that at which it pulls out.
        constexpr auto firmNudge = Real(0.3);
        constexpr auto pullOutShare = Real(0.5);

        const Vec2<Real> nudge = seenFrom(heading_, block_.solvedVelocity[lane_]);
        // In a crowd at its goal it would only drive into the others.
        if (abs(nudge.y) > firmNudge && block_.crowdRadius[lane_] == 0) {
            block_.curvature[lane_] = steerWheels(towardSide(nudge.y, 1 / settings_.turnRadius));
            if (record_ != nullptr) {
                record_->yaw.pullsOut = true;
            }
            const Real pullOut = abs(nudge.y) * pullOutShare;
            return nudge.x + rolling < 0 ? min(nudge.x, -pullOut) : max(nudge.x, pullOut);
        }
        if (rolling != 0) {
            block_.curvature[lane_] = steerWheels(0);
        }
        return nudge.x;
    }

    /// Sets the gear and the wheels for the solver's velocity, and returns the signed speed to roll at.
    Real followCommand() {
        // Below this share of the wanted speed the solver's direction is mostly noise, so this much of the
        // wanted velocity is mixed in.
        constexpr auto reliableShare = Real(0.2);
        constexpr auto wantedWeight = Real(0.25);
        // A cosine: a command within 73 degrees of the route is on it, and any other is a dodge.
        constexpr auto onRouteCosine = Real(0.3);
        // Seconds of being stuck that a change of gear counts as, so that shuttling to and fro ends in a
        // shunt.
        constexpr auto gearChangePenalty = Real(0.2);
        // The least share of its speed that it keeps while the wheels are still turning. Higher, it runs
        // wide.
        constexpr auto misalignedPace = Real(0.2);

        const Vec2<Real> solved = block_.solvedVelocity[lane_];
        const Real commanded = length(solved);
        const Real wantedSpeed = block_.speed[lane_];
        const Vec2<Real> command = commanded > wantedSpeed * reliableShare
                                       ? solved / commanded
                                       : unit(solved + block_.wantedVelocity[lane_] * wantedWeight);
        const bool onRoute = !block_.flags.has(lane_, MoveFlag::Player) &&
                             dot(command, block_.direction[lane_]) > onRouteCosine;
        const Plan plan = planFor(seenFrom(heading_, command), onRoute);
        wheels_.stuckFor += std::exchange(wheels_.gear, plan.gear) == plan.gear ? 0 : gearChangePenalty;
        const Real curvature = block_.curvature[lane_] = steerWheels(plan.curvature);

        const Real aligned =
            max(1 - abs(plan.curvature - curvature) * settings_.turnRadius * Real(0.5), misalignedPace);
        const Real speed =
            min((wheels_.shuntTime > 0 ? wantedSpeed : commanded) * plan.pace * aligned, speedIntoBend());
        return wheels_.gear == Gear::Forward ? speed
                                             : -min(speed, block_.topSpeed[lane_] * settings_.reverseSpeed);
    }

    /// `command` is a direction as the vehicle sees it.
    Plan planFor(Vec2<Real> command, bool onRoute) {
        // Shares of its speed: while it makes room, and the least in a sharp turn. Faster, it hits what is
        // round it.
        constexpr auto shuntPace = Real(0.7);
        constexpr auto turningPace = Real(0.6);
        // In turn radii: beyond the first, a goal's distance does not change the gear. A dodge aims at the
        // second, just outside the turning circle.
        constexpr Real furthestGoal = 20;
        constexpr auto dodgeDistance = Real(2.1);

        const Real radius = settings_.turnRadius;
        wheels_.makingRoom = onRoute && mustMakeRoom();
        // Rolling away on the opposite lock swings the nearer end round toward the target.
        if (wheels_.shuntTime > 0) {
            return {wheels_.gear, (wheels_.shuntsLeft ? -1 : Real(1)) / radius, shuntPace};
        }
        if (wheels_.makingRoom) {
            return {command.x < 0 ? Gear::Forward : Gear::Reverse, towardSide(command.y, -1 / radius),
                    shuntPace};
        }
        const Real distance =
            onRoute ? min(block_.distanceLeft[lane_], radius * furthestGoal) : radius * dodgeDistance;
        // A dodge is not worth turning round for.
        Gear gear = command.x < 0 ? Gear::Reverse : Gear::Forward;
        if (onRoute && wheels_.swing.active) {
            gear = wheels_.swing.backing ? Gear::Reverse : Gear::Forward;
        } else if (onRoute) {
            const Vec2<Real> way =
                settings_.facing == Facing::Path ? seenFrom(heading_, block_.direction[lane_]) : command;
            gear = quickerGear(way * (seesEnd() ? distance : max(distance, radius * 2)));
        }
        const Vec2<Real> local{command.x * signOf<Real>(gear), command.y};
        const Real lookAhead = min(distance, lookAheadOf(radius, block_.velocity[lane_]));
        return {gear, pursuitCurvature(local, lookAhead, radius), max(local.x, turningPace)};
    }

    Gear quickerGear(Vec2<Real> target) const {
        // Seconds that a change of gear costs. It also keeps a close choice from flickering.
        constexpr auto gearChange = Real(0.5);

        const Real speed = max(block_.topSpeed[lane_], 1);
        const Real rolling = dot(block_.velocity[lane_], heading_);
        const auto forecast = [&](Vec2<Real> local, Real pace, bool changesGear) {
            return min(turnAndRun(local, settings_.turnRadius) / (speed * pace), longestWait) +
                   (changesGear ? gearChange : 0);
        };
        const Real forward = forecast(target, 1, rolling < Real(-crawlingSpeed));
        const Real reverse =
            forecast({-target.x, target.y}, settings_.reverseSpeed, rolling > Real(crawlingSpeed));
        if (record_ != nullptr) {
            record_->yaw.forwardTime = recorded(forward);
            record_->yaw.reverseTime = recorded(reverse);
        }
        return reverse < forward ? Gear::Reverse : Gear::Forward;
    }

    /// Whether the route's end lies so far inside the turning circle that no arc reaches it.
    bool mustMakeRoom() const {
        // In turn radii: no end beyond the first can be inside. Having begun, it goes on until the end is the
        // second from the circle's centre, or it would stop and start.
        constexpr Real nearEnd = 3;
        constexpr auto clearOfCircle = Real(1.05);
        // Shares of the acceptance radius by which an arc, or a straight run, may miss the end.
        constexpr auto arcMiss = Real(0.7);
        constexpr auto straightMiss = Real(0.5);

        const Real radius = settings_.turnRadius;
        const Real acceptance = block_.acceptanceRadius[lane_];
        if (!seesEnd() || block_.distanceLeft[lane_] > radius * nearEnd) {
            return false;
        }
        const Vec2<Real> end = seenFrom(heading_, block_.direction[lane_]) * block_.distanceLeft[lane_];
        const Real limit = wheels_.makingRoom ? radius * clearOfCircle : radius - acceptance * arcMiss;
        return distanceFromTurnCentre(end, radius) < limit && abs(end.y) > acceptance * straightMiss;
    }

    bool seesEnd() const { return block_.flags.has(lane_, MoveFlag::EndInSight); }

    /// Turns the wheels toward `curvature`, and returns the curvature that they then give.
    Real steerWheels(Real curvature) {
        const Vec2<Real> lock = directionAt(settings_.steeringAngle);
        const Real wheelbase = settings_.turnRadius * (lock.y / lock.x);
        const Real wanted = clamp(angleOf(Vec2<Real>{1, curvature * wheelbase}), -settings_.steeringAngle,
                                  settings_.steeringAngle);
        wheels_.steeringAngle = approach(wheels_.steeringAngle, wanted, settings_.steeringStep);
        const Vec2<Real> steered = directionAt(wheels_.steeringAngle);
        return steered.y / steered.x / wheelbase;
    }

    /// It brakes for a bend, to a speed at which the wheels reach full lock before it has run wide.
    Real speedIntoBend() const {
        // The share of its turn radius, up to this many metres, that it may roll while the wheels turn.
        constexpr auto rollShare = Real(0.2);
        constexpr Real largestRadius = 10;
        // A sine. It keeps the division safe for a bend that is nearly straight.
        constexpr auto gentlestBend = Real(0.1);

        const Real locksPerSecond = min(settings_.steeringStep / settings_.steeringAngle, 1) / timeStep_;
        const Real atBend =
            min(min(settings_.turnRadius, largestRadius) * rollShare * locksPerSecond, speedLimit) /
            max(block_.bendSharpness[lane_], gentlestBend);
        const Real room = max(block_.toBend[lane_] - settings_.turnRadius * Real(0.5), 0);
        return hypotenuse(atBend, sqrt(settings_.deceleration * 2) * sqrt(room));
    }

    /// Whether it is about to touch a wall that even full lock could not turn it away from. In traffic it
    /// does not ask, since to back off would hold up all the others.
    bool wouldScrape() const {
        // Metres beyond its braking distance, and the sine of the slant below which it only brushes a wall.
        constexpr auto margin = Real(0.2);
        constexpr auto brushingSlant = Real(0.35);

        const Vec2<Real> nose = heading_ * signOf<Real>(wheels_.gear);
        const Real braking = brakingDistanceFrom(length(block_.velocity[lane_]), settings_.deceleration);
        return !wheels_.inTraffic && !wheels_.swing.active &&
               std::ranges::any_of(block_.walls(), [&](const WallColumns<Real>& wall) {
                   const Real slant = -dot(nose, wall.normal[lane_]);
                   const Real runsWide = settings_.turnRadius * (1 - abs(cross(nose, wall.normal[lane_])));
                   const Real gap = wall.gap[lane_] - overhangOf(block_.agent(lane_)) * slant;
                   return slant > brushingSlant && gap < min(runsWide, braking * slant + margin);
               });
    }

    void noticeStuck() {
        // Below this share of its wanted speed it is stuck. The timer runs down at the second rate when it is
        // not.
        constexpr auto stuckShare = Real(0.1);
        constexpr auto recoveryRate = Real(0.25);
        // Seconds before it backs off: few when it is over 25 degrees off its way, and more when it may just
        // be queueing.
        constexpr auto alignedCosine = Real(0.9);
        constexpr auto askewPatience = Real(0.7);
        constexpr Real queueingPatience = 2;

        if (block_.wantedSpeed[lane_] == 0) {
            wheels_.stuckFor = wheels_.shuntTime = 0;
            return;
        }
        const Vec2<Real> moved = seenFrom(heading_, block_.step[lane_]);
        const Vec2<Real> wanted = seenFrom(heading_, block_.wantedDirection[lane_]);
        const bool stuck = abs(moved.x) < max(block_.speed[lane_] * timeStep_ * stuckShare, abs(moved.y));
        const bool askew = wanted.x * signOf<Real>(wheels_.gear) < alignedCosine;
        wheels_.stuckFor =
            stuck ? wheels_.stuckFor + timeStep_ : max(wheels_.stuckFor - timeStep_ * recoveryRate, 0);
        wheels_.shuntTime = max(wheels_.shuntTime - timeStep_, 0);
        if (wheels_.stuckFor > (askew ? askewPatience : queueingPatience) ||
            (askew && wheels_.shuntTime == 0 && wouldScrape())) {
            wheels_.stuckFor = 0;
            if (std::exchange(wheels_.shuntTime, Real{}) == 0) {
                startShunt(wanted);
            }
        }
    }

    /// Backs off far enough to swing its nose to where it wants to go, or to the right of what is dead ahead.
    void startShunt(Vec2<Real> wanted) {
        // A cosine and a sine: what counts as behind it, and as to its left.
        constexpr auto behind = Real(-0.5);
        constexpr auto toLeft = Real(0.2);
        // Radians that a shunt turns it by, and the range of a random factor on that, which keeps two
        // vehicles from shunting in step for ever.
        constexpr auto leastTurn = Real(0.5);
        constexpr Real mostTurn = 1;
        constexpr auto leastFactor = Real(0.6);
        constexpr auto mostFactor = Real(1.1);
        // Seconds that it takes to get rolling, and metres a second that keep the division safe.
        constexpr auto startSeconds = Real(0.3);
        constexpr auto slowest = Real(0.25);

        wheels_.gear = wanted.x > behind ? Gear::Reverse : opposite(wheels_.gear);
        wheels_.shuntsLeft = wanted.y > toLeft;
        // From where it ends, there may be room for a swing.
        wheels_.swing.examineAt = wheels_.inTraffic ? wheels_.swing.examineAt : 0;
        const Real angle = clamp(abs(angleOf(wanted)), leastTurn, mostTurn) *
                           block_.agent(lane_).identity->random.between(leastFactor, mostFactor);
        wheels_.shuntTime = startSeconds + angle * settings_.turnRadius /
                                               max(block_.topSpeed[lane_] * settings_.reverseSpeed, slowest);
    }

    Block<Real>& block_;
    int lane_;
    Real timeStep_;
    MoveRecord* record_;
    const MoveSettings<Real>& settings_;
    Wheels<Real>& wheels_;
    /// At the start of the tick.
    Vec2<Real> heading_;
};

} // namespace

template <Number Real>
void driveVehicles(Block<Real>& block, Real timeStep, MoveRecord* record) {
    for (int lane = 0; lane < block.count; ++lane) {
        if (block.locomotion[lane] == Locomotion::Wheels) {
            Driver<Real>(block, lane, timeStep, record).drive();
        }
    }
}

template <Number Real>
void turnVehicles(Block<Real>& block, Real timeStep) {
    for (int lane = 0; lane < block.count; ++lane) {
        if (block.locomotion[lane] == Locomotion::Wheels) {
            Driver<Real>(block, lane, timeStep).turn();
        }
    }
}

template void driveVehicles(Block<float>&, float, MoveRecord*);
template void driveVehicles(Block<Fixed>&, Fixed, MoveRecord*);
template void turnVehicles(Block<float>&, float);
template void turnVehicles(Block<Fixed>&, Fixed);

} // namespace muster
