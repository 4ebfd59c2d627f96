#include "core/agents/crowds.h"

#include "core/agents/intent.h"
#include "core/jobs/jobs.h"

#include <boost/pending/disjoint_sets.hpp>

namespace muster {
namespace {

/// Goals are binned into squares half a metre wide, and compared with those up to two squares away.
constexpr int squareShift = Fixed::fractionBits - 1;
constexpr std::int64_t rowStride = 1 << 20;
constexpr int squaresApart = 2;

struct CrowdMember {
    std::int64_t square = 0;
    Vec3x goal;
    /// Its place in the list of chunks.
    std::uint32_t chunk = 0;
    std::uint32_t row = 0;
    AgentId id{};
    Fixed radius;

    /// Its squared radius, in 1/65536 of a square metre.
    std::uint64_t footprint() const {
        return static_cast<std::uint64_t>(radius.raw() >> 8) * (radius.raw() >> 8);
    }

    bool collidesWith(const CrowdMember& other) const {
        const Vec3x apart = goal - other.goal;
        return length(apart.xy()) < (radius + other.radius) * 0.9 && abs(apart.z) < 2;
    }
};

template <Number Real>
std::vector<CrowdMember> membersByPlace(ecs::Registry& registry, std::vector<Agent<Real>>& firstOfChunk) {
    std::vector<typename AgentQuery<Real>::Chunk> chunks;
    AgentQuery<Real>(registry).list(chunks);
    firstOfChunk.resize(chunks.size());
    const auto listChunk = [&](std::size_t index, std::vector<CrowdMember>& members) {
        const auto& chunk = chunks[index];
        const Agent<Real>& first = firstOfChunk[index] = firstAgentOf<Real>(chunk);
        const AvoidanceShape<Real>& shape = first.settings->shape;
        const Real stretch = sqrt(shape.lengthScale * shape.widthScale);
        for (std::uint32_t row = 0; row < chunk.size(); ++row) {
            const Intent<Real>& intent = first.intent[row];
            if (!intent.hasGoal() || isMoving(intent.goalKind)) {
                first.goalState[row].crowdRadius = 0;
                continue;
            }
            const Vec3x goal = intent.goal;
            members.push_back({(goal.y.raw() >> squareShift) * rowStride + (goal.x.raw() >> squareShift),
                               goal, static_cast<std::uint32_t>(index), row, first.identity[row].id,
                               as<Fixed>((first.collider[row].radius + shape.margin) * stretch)});
        }
    };
    std::vector<CrowdMember> members = parallelCollect<CrowdMember>(chunks.size(), chunksPerTask, listChunk);
    parallelSort(std::span(members), [](const CrowdMember& member) {
        return std::tuple(member.square, member.goal.z, member.id);
    });
    return members;
}

/// Each is compared with the next in its square, and with the first of each square just ahead, so the cost
/// stays linear however many share a goal.
boost::disjoint_sets_with_storage<> joinColliding(std::span<const CrowdMember> members) {
    boost::disjoint_sets_with_storage<> crowds(members.size());
    const auto joinIfColliding = [&](std::size_t a, std::size_t b) {
        if (members[a].collidesWith(members[b])) {
            crowds.union_set(a, b);
        }
    };
    std::vector<std::size_t> firsts;
    for (std::size_t index = 0; index < members.size(); ++index) {
        if (index > 0 && members[index].square == members[index - 1].square) {
            joinIfColliding(index - 1, index);
        } else {
            firsts.push_back(index);
        }
    }
    for (int rowsAhead = 0; rowsAhead <= squaresApart; ++rowsAhead) {
        auto cursor = firsts.begin();
        for (const std::size_t index : firsts) {
            const std::int64_t facing = members[index].square + rowsAhead * rowStride;
            cursor = std::find_if(cursor, firsts.end(), [&](std::size_t other) {
                return members[other].square >= facing - squaresApart;
            });
            for (auto other = cursor;
                 other != firsts.end() && members[*other].square <= facing + squaresApart; ++other) {
                joinIfColliding(index, *other);
            }
        }
    }
    return crowds;
}

} // namespace

template <Number Real>
void measureCrowds(ecs::Registry& registry) {
    // A crowd at rest covers about this share of the ground.
    constexpr std::uint64_t packingPercent = 70;
    std::vector<Agent<Real>> firstOfChunk;
    const std::vector<CrowdMember> members = membersByPlace(registry, firstOfChunk);
    boost::disjoint_sets_with_storage<> crowds = joinColliding(members);
    std::vector<std::uint64_t> footprints(members.size());
    std::vector<GoalKey> keys(members.size());
    std::vector<std::size_t> crowdOf(members.size());
    for (std::size_t index = 0; index < members.size(); ++index) {
        const std::size_t crowd = crowdOf[index] = crowds.find_set(index);
        footprints[crowd] += members[index].footprint();
        keys[crowd] = static_cast<GoalKey>(index + 1);
    }
    parallelRows(members.size(), [&](std::size_t index) {
        const std::size_t crowd = crowdOf[index];
        const std::int64_t radius =
            integerSqrt((footprints[crowd] - members[index].footprint()) * 100 / packingPercent);
        const Agent<Real> agent = firstOfChunk[members[index].chunk] + members[index].row;
        GoalState& goal = *agent.goalState;
        const Fixed before = std::exchange(goal.crowdRadius, min(Fixed::saturated(radius << 8), 8000));
        goal.key = keys[crowd];
        // A crowd that has shrunk may have left it outside.
        if (goal.crowdRadius < before) {
            wake(agent);
        }
    });
}

template void measureCrowds<float>(ecs::Registry&);
template void measureCrowds<Fixed>(ecs::Registry&);

} // namespace muster
