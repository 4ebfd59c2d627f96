#include "core/agents/spawning.h"

#include "core/agents/pattern.h"
#include "core/agents/settings.h"
#include "core/agents/shares.h"
#include "core/agents/traveller.h"

namespace muster {
namespace {

Tick ticksBetweenWaves(const Spawner& spawner, int tickRate) {
    return std::max(toTicks(spawner.interval, tickRate), 1);
}

/// In millionths, rounded so that a weight above 0 stays so.
std::vector<std::uint64_t> wholeWeights(const auto& shares) {
    std::vector<std::uint64_t> weights(shares.size());
    std::ranges::transform(shares, weights.begin(), [](const auto& share) {
        return share.weight > 0 ? std::max(std::llround(share.weight * 1e6), 1LL) : 0;
    });
    return weights;
}

std::tuple<SpawnerId, int, int> keyOf(const Owed& owed) {
    return {owed.spawner, owed.generator, owed.share};
}

/// How many of each archetype each generator makes in a wave. The generators in turn take their share of what
/// is left, so the totals are exact both ways.
std::vector<std::vector<std::uint32_t>> waveShares(const Spawner& spawner) {
    const std::vector<std::uint32_t> totals = shareOut(spawner.count, wholeWeights(spawner.archetypes));
    std::vector<std::uint64_t> left(totals.begin(), totals.end());
    std::vector<std::vector<std::uint32_t>> shares;
    for (const std::uint32_t count : shareOut(spawner.count, wholeWeights(spawner.generators))) {
        std::ranges::transform(left, shares.emplace_back(shareOut(count, left)), left.begin(), std::minus());
    }
    return shares;
}

/// A flyer takes up every height that it may hover at.
Occupant occupantOf(const Archetype& archetype, const Body& body, Vec3x feet) {
    const bool flies = archetype.move.model == MoveModel::Aircraft;
    const Interval hover = flies ? archetype.aircraft.hoverHeight : Interval{};
    return {feet.xy(), body.radius, feet.z + as<Fixed>(hover.low),
            feet.z + as<Fixed>(hover.high) + body.height};
}

/// Where its feet go, if the body fits there among walls and agents. It then takes the room.
std::optional<Point> claimRoom(SpawnGround& ground, const Archetype& archetype, const Point& point) {
    const World& world = ground.world;
    const Body body = bodyOf(archetype, 1);
    if (!world.bounds().contains(world.toLocal(point.xy))) {
        return std::nullopt;
    }
    const Vec3x feet = placePoint(world, point, body);
    const Occupant occupant = occupantOf(archetype, body, feet);
    // The roster moves an agent out of a gateway that starts shut, so such a one is no place either.
    const GateSet open = ground.gates & world.initialGates();
    if (!ground.occupancy.hasRoomFor(occupant) ||
        world.clearance(feet, body, body.radius, open) < body.radius) {
        return std::nullopt;
    }
    ground.occupancy.add(occupant);
    return Point{point.xy, feet.z.toDouble() + world.origin().z};
}

double defaultSpacing(const Scenario& scenario, const Spawner& spawner) {
    double largest = 0;
    for (const SpawnedArchetype& share : spawner.archetypes) {
        const double radius = scenario.archetypes[indexOf(share.archetype)].collider.radius;
        largest = max(largest, share.weight > 0 ? radius : 0);
    }
    return 3 * largest;
}

/// Places what one generator owes, with its archetypes evenly mixed.
void placeOwed(const Scenario& scenario, std::span<Owed> owed, SpawnGround& ground, RandomStream random,
               std::vector<Placement>& placements) {
    const Spawner& spawner = scenario.spawners[indexOf(owed.front().spawner)];
    const Generator& generator = spawner.generators[owed.front().generator];
    std::vector<std::uint32_t> counts(owed.size());
    std::ranges::transform(owed, counts.begin(), &Owed::count);
    const std::vector<std::uint8_t> turns = interleave(counts);
    Pattern pattern(generator, turns.size(), generator.spacing.value_or(defaultSpacing(scenario, spawner)),
                    random);
    // Enough to pass over everyone who stands there already.
    const std::size_t patience = 4096 + turns.size() + (2 * ground.occupancy.size());
    std::size_t misses = 0;
    for (auto turn = turns.begin();
         turn != turns.end() && misses < patience && ground.occupancy.size() < limits::agents; ++misses) {
        const ArchetypeId archetype = spawner.archetypes[owed[*turn].share].archetype;
        const std::optional<Spot> spot = pattern.next();
        const std::optional<Point> feet = spot ? claimRoom(ground, scenario.archetypes[indexOf(archetype)],
                                                           {spot->position, generator.position.z})
                                               : std::nullopt;
        if (spot && feet) {
            Placement& placement = placements.emplace_back();
            placement.archetype = archetype;
            placement.team = spawner.team;
            placement.position = *feet;
            placement.yaw = spot->yaw;
            placement.goal = spawner.goal;
            --owed[*turn++].count;
            misses = 0;
        }
    }
}

} // namespace

bool waveIsDue(const Spawner& spawner, Tick tick, int tickRate) {
    const Tick since = tick - toTicks(spawner.start, tickRate);
    const Tick between = ticksBetweenWaves(spawner, tickRate);
    return since >= 0 && since % between == 0 && since / between < spawner.waves;
}

void Spawning::addWave(const Scenario& scenario, SpawnerId spawner) {
    const std::vector<std::vector<std::uint32_t>> shares = waveShares(scenario.spawners[indexOf(spawner)]);
    for (std::size_t generator = 0; generator < shares.size(); ++generator) {
        for (std::size_t share = 0; share < shares[generator].size(); ++share) {
            const Owed none{spawner, static_cast<std::uint8_t>(generator), static_cast<std::uint8_t>(share)};
            auto entry = std::ranges::lower_bound(owed, keyOf(none), {}, keyOf);
            if (entry == owed.end() || keyOf(*entry) != keyOf(none)) {
                entry = owed.insert(entry, none);
            }
            entry->count = std::min<std::uint32_t>(entry->count + shares[generator][share], limits::agents);
        }
    }
    std::erase_if(owed, [](const Owed& entry) { return entry.count == 0; });
}

void Spawning::cancel(SpawnerId spawner) {
    std::erase_if(owed, [&](const Owed& entry) { return entry.spawner == spawner; });
}

std::vector<Placement> Spawning::place(const Scenario& scenario, SpawnerId spawner, SpawnGround& ground,
                                       AgentId firstId) {
    std::vector<Placement> placements;
    for (std::span<Owed> left(std::ranges::equal_range(owed, spawner, {}, &Owed::spawner)); !left.empty();) {
        const std::size_t size = std::ranges::count(left, left.front().generator, &Owed::generator);
        // The complement keeps these draws apart from those of the agent with that id.
        const RandomStream random(~scenario.sim.seed,
                                  indexOf(firstId) + static_cast<std::uint32_t>(placements.size()));
        placeOwed(scenario, left.first(size), ground, random, placements);
        left = left.subspan(size);
    }
    std::erase_if(owed, [](const Owed& entry) { return entry.count == 0; });
    return placements;
}

bool Spawning::expects(const Scenario& scenario, SpawnerId id, Tick now) const {
    const Spawner& spawner = scenario.spawners[indexOf(id)];
    const int tickRate = scenario.sim.tickRate;
    const std::int64_t last = toTicks(spawner.start, tickRate) +
                              (std::int64_t{spawner.waves - 1} * ticksBetweenWaves(spawner, tickRate));
    return (spawner.count > 0 && spawner.waves > 0 && last > now) ||
           std::ranges::binary_search(owed, id, {}, &Owed::spawner);
}

} // namespace muster
