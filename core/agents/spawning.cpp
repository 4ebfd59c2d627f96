#include "core/agents/spawning.h"

#include "core/agents/nav_profile.h"
#include "core/agents/pattern.h"
#include "core/agents/shares.h"
#include "core/agents/spawn_area.h"
#include "core/platform/compiler.h"

#include <ranges>

namespace muster {
namespace {

/// Enough of a pattern's places to tell which ground most of it lies on.
constexpr std::size_t placesSampled = 48;

/// In millionths, rounded so that a weight above 0 stays so.
std::vector<std::uint64_t> wholeWeights(const auto& shares) {
    std::vector<std::uint64_t> weights(shares.size());
    std::ranges::transform(shares, weights.begin(), [](const auto& share) {
        return share.weight > 0 ? std::max(std::llround(share.weight * 1e6), 1LL) : 0;
    });
    return weights;
}

std::tuple<SpawnerId, int, int> keyOf(const PendingSpawn& pending) {
    return {pending.spawner, pending.generator, pending.share};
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

/// One of a spawner's archetypes, as one of its generators places it.
struct SpawnKind {
    ArchetypeId archetype{};
    SpawnArea area;
    /// Above its feet. A flyer takes up every height that it may hover at.
    Fixed bottom;
    Fixed top;

    /// The height of its feet, if the body fits there among walls and the first `among` occupants. It then
    /// takes the room.
    std::optional<Fixed> claimRoom(SpawnGround& ground, Vec2x place, std::size_t among) const {
        const std::optional<Fixed> feet =
            ground.world.bounds().contains(place) ? area.heightAt(place) : std::nullopt;
        if (!feet) {
            return std::nullopt;
        }
        const Occupant occupant{place, area.body().radius, *feet + bottom, *feet + top};
        if (!ground.occupancy.hasRoomFor(occupant, among)) {
            return std::nullopt;
        }
        ground.occupancy.add(occupant);
        return feet;
    }
};

/// Spread over the pattern of a whole wave, and the same for every wave, so that all use the same ground.
std::vector<Vec2d> samplePlaces(const Generator& generator, std::size_t count, double spacing) {
    Pattern pattern(generator, count, spacing, RandomStream(0, 0));
    // An area's places are random, so any number of them is a fair sample.
    const std::size_t offers = generator.shape == GeneratorShape::Area ? placesSampled * 2 : count;
    const std::size_t stride = offers / placesSampled + 1;
    std::vector<Vec2d> places;
    for (std::size_t index = 0; index < offers; ++index) {
        if (const std::optional<Spot> spot = pattern.next(); spot && index % stride == 0) {
            places.push_back(spot->position);
        }
    }
    return places;
}

/// One for each of `pending`, which are all of one generator.
std::vector<SpawnKind> kindsOf(const Scenario& scenario, std::span<const PendingSpawn> pending,
                               const SpawnGround& ground, double spacing) {
    const Spawner& spawner = scenario.spawners[indexOf(pending.front().spawner)];
    const Generator& generator = spawner.generators[pending.front().generator];
    const std::size_t wave =
        shareOut(spawner.count, wholeWeights(spawner.generators))[pending.front().generator];
    const std::vector<Vec2d> samples = samplePlaces(generator, wave, spacing);
    std::vector<SpawnKind> kinds;
    kinds.reserve(pending.size());
    for (const PendingSpawn& each : pending) {
        const ArchetypeId id = spawner.archetypes[each.share].archetype;
        const Archetype& archetype = scenario.archetypes[indexOf(id)];
        Body body = bodyOf(archetype, 1);
        body.stance = usualStanceOf(archetype);
        const Interval hover = archetype.flies() ? archetype.aircraft.hoverHeight : Interval{};
        kinds.push_back({id,
                         SpawnArea(ground.world, ground.navigator,
                                   {ground.navProfiles[indexOf(id)], spawner.team}, body, generator, samples),
                         as<Fixed>(hover.low), as<Fixed>(hover.high) + body.height});
    }
    return kinds;
}

/// Places what one generator owes, with its archetypes evenly mixed.
MUSTER_FLATTEN void placePending(const Scenario& scenario, std::span<PendingSpawn> pending,
                                 SpawnGround& ground, AgentId firstId, std::vector<Newcomer>& newcomers) {
    const auto nextId = [&] { return indexOf(firstId) + static_cast<std::uint32_t>(newcomers.size()); };
    // The complement keeps these draws apart from those of the agent with that id.
    const RandomStream random(~scenario.sim.seed, nextId());
    const Spawner& spawner = scenario.spawners[indexOf(pending.front().spawner)];
    const Generator& generator = spawner.generators[pending.front().generator];
    std::vector<std::uint32_t> counts(pending.size());
    std::ranges::transform(pending, counts.begin(), &PendingSpawn::count);
    const std::vector<std::uint8_t> turns = interleave(counts);
    const double spacing = generator.spacing.value_or(defaultSpacing(scenario, spawner));
    const std::vector<SpawnKind> kinds = kindsOf(scenario, pending, ground, spacing);
    const Fixed widest = std::ranges::max(
        kinds | std::views::transform([](const SpawnKind& kind) { return kind.area.body().radius * 2; }));
    // Enough to pass over everyone who stands there already.
    const std::size_t patience = 4096 + turns.size() + (2 * ground.occupancy.size());
    newcomers.reserve(std::max(newcomers.size() + turns.size(), newcomers.capacity()));
    const Vec2d origin = ground.world.origin().xy();
    auto turn = turns.begin();
    const auto fill = [&](const Generator& shape, std::size_t places) {
        Pattern pattern(shape, places, spacing, random);
        // Those that the pattern keeps apart need no test against each other.
        const bool keepsApart = pattern.leastDistance() >= widest.toDouble();
        const std::size_t before = ground.occupancy.size();
        for (std::size_t misses = 0;
             turn != turns.end() && misses < patience && ground.occupancy.size() < limits::agents; ++misses) {
            const SpawnKind& kind = kinds[*turn];
            const std::optional<Spot> spot = pattern.next();
            if (!spot) {
                continue;
            }
            const Vec2x place = as<Fixed>(spot->position - origin);
            if (const std::optional<Fixed> feet =
                    kind.claimRoom(ground, place, keepsApart ? before : ground.occupancy.size())) {
                // Filled in place: to copy one that has just been written stalls the CPU.
                const AgentId id{nextId()};
                Newcomer& newcomer = newcomers.emplace_back();
                newcomer.yaw = generator.shape == GeneratorShape::Ring ? spot->yaw : generator.yaw;
                newcomer.feet = withHeight(place, *feet);
                newcomer.id = id;
                newcomer.archetype = kind.archetype;
                --pending[*turn++].count;
                misses = 0;
            }
        }
    };
    fill(generator, turns.size());
    // Ranks grow only backward, where there may be a wall. The rest then stand round them.
    if (generator.shape != GeneratorShape::Area && generator.shape != GeneratorShape::Ring) {
        Generator around = generator;
        around.shape = GeneratorShape::Ring;
        around.radius = 0;
        fill(around, patience);
    }
}

} // namespace

double defaultSpacing(const Scenario& scenario, const Spawner& spawner) {
    double largest = 0;
    for (const SpawnedArchetype& share : spawner.archetypes) {
        const double radius = scenario.archetypes[indexOf(share.archetype)].radius();
        largest = max(largest, share.weight > 0 ? radius : 0);
    }
    return 3 * largest;
}

Placement placementOf(const Spawner& spawner) {
    return {.team = spawner.team, .position = {}, .goal = spawner.goal, .squad = spawner.squad};
}

int wavesBy(const Spawner& spawner, Tick tick, int tickRate) {
    const double since = (tick + 0.5) / tickRate - spawner.start;
    return static_cast<int>(clamp(std::ceil(since / spawner.interval), 0, spawner.waves));
}

void Spawning::addWaves(const Scenario& scenario, SpawnerId spawner, int waves) {
    const std::vector<std::vector<std::uint32_t>> shares = waveShares(scenario.spawners[indexOf(spawner)]);
    for (std::size_t generator = 0; generator < shares.size(); ++generator) {
        for (std::size_t share = 0; share < shares[generator].size(); ++share) {
            const PendingSpawn none{spawner, static_cast<std::uint8_t>(generator),
                                    static_cast<std::uint8_t>(share)};
            auto entry = std::ranges::lower_bound(pending, keyOf(none), {}, keyOf);
            if (entry == pending.end() || keyOf(*entry) != keyOf(none)) {
                entry = pending.insert(entry, none);
            }
            const std::int64_t total = entry->count + std::int64_t{shares[generator][share]} * waves;
            entry->count = static_cast<std::uint32_t>(std::min<std::int64_t>(total, limits::agents));
        }
    }
    std::erase_if(pending, [](const PendingSpawn& entry) { return entry.count == 0; });
}

void Spawning::cancel(SpawnerId spawner) {
    std::erase_if(pending, [&](const PendingSpawn& entry) { return entry.spawner == spawner; });
}

std::vector<Newcomer> Spawning::place(const Scenario& scenario, SpawnerId spawner, SpawnGround& ground,
                                      AgentId firstId) {
    std::vector<Newcomer> newcomers;
    for (std::span<PendingSpawn> left(std::ranges::equal_range(pending, spawner, {}, &PendingSpawn::spawner));
         !left.empty();) {
        const std::size_t size = std::ranges::count(left, left.front().generator, &PendingSpawn::generator);
        placePending(scenario, left.first(size), ground, firstId, newcomers);
        left = left.subspan(size);
    }
    std::erase_if(pending, [](const PendingSpawn& entry) { return entry.count == 0; });
    return newcomers;
}

bool Spawning::owes(SpawnerId id) const {
    return std::ranges::binary_search(pending, id, {}, &PendingSpawn::spawner);
}

} // namespace muster
