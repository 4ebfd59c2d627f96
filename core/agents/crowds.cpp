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
        return wideSquare(apart.xy()) < wideSquare((radius + other.radius) * 0.9) && abs(apart.z) < 2;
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
            // Filled in place: to copy one that has just been written stalls the CPU.
            CrowdMember& member = members.emplace_back();
            member.square =
                (intent.goal.y.raw() >> squareShift) * rowStride + (intent.goal.x.raw() >> squareShift);
            member.goal = intent.goal;
            member.chunk = static_cast<std::uint32_t>(index);
            member.row = row;
            member.id = first.identity[row].id;
            member.radius = as<Fixed>((first.collider[row].radius + shape.margin) * stretch);
        }
    };
    std::vector<CrowdMember> members = parallelCollect<CrowdMember>(chunks.size(), chunksPerTask, listChunk);
    parallelSort(std::span(members), [](const CrowdMember& member) {
        return std::tuple(member.square, member.goal.z, member.id);
    });
    return members;
}

/// Members that follow each other in one square, each colliding with the last.
struct Chain {
    std::uint32_t first = 0;
    std::uint32_t end = 0;
    std::uint64_t footprint = 0;
};

std::vector<Chain> chainsOf(std::span<const CrowdMember> members) {
    std::vector<Chain> chains;
    for (std::uint32_t index = 0; index < members.size();) {
        Chain chain{index, index, 0};
        do {
            chain.footprint += members[index++].footprint();
        } while (index < members.size() && members[index].square == members[index - 1].square &&
                 members[index].collidesWith(members[index - 1]));
        chain.end = index;
        chains.push_back(chain);
    }
    return chains;
}

/// Only the first of each square is compared with the first of each square just ahead, so the cost stays
/// linear however many share a goal.
boost::disjoint_sets_with_storage<> joinColliding(std::span<const Chain> chains,
                                                  std::span<const CrowdMember> members) {
    boost::disjoint_sets_with_storage<> crowds(chains.size());
    const auto headOf = [&](std::size_t chain) -> const CrowdMember& { return members[chains[chain].first]; };
    std::vector<std::size_t> firsts;
    for (std::size_t chain = 0; chain < chains.size(); ++chain) {
        if (chain == 0 || headOf(chain).square != headOf(chain - 1).square) {
            firsts.push_back(chain);
        }
    }
    for (int rowsAhead = 0; rowsAhead <= squaresApart; ++rowsAhead) {
        auto cursor = firsts.begin();
        for (const std::size_t chain : firsts) {
            const std::int64_t facing = headOf(chain).square + rowsAhead * rowStride;
            cursor = std::find_if(cursor, firsts.end(), [&](std::size_t other) {
                return headOf(other).square >= facing - squaresApart;
            });
            for (auto other = cursor; other != firsts.end() && headOf(*other).square <= facing + squaresApart;
                 ++other) {
                if (*other != chain && headOf(chain).collidesWith(headOf(*other))) {
                    crowds.union_set(chain, *other);
                }
            }
        }
    }
    return crowds;
}

struct Crowd {
    std::uint64_t footprint = 0;
    GoalKey key{};
};

template <Number Real>
MUSTER_ALWAYS_INLINE inline void joinCrowd(const Agent<Real>& first, const CrowdMember& member,
                                           const Crowd& crowd) {
    // A crowd at rest covers about this share of the ground.
    constexpr std::uint64_t packingPercent = 70;
    const std::int64_t radius = integerSqrt((crowd.footprint - member.footprint()) * 100 / packingPercent);
    GoalState& goal = first.goalState[member.row];
    const Fixed before = std::exchange(goal.crowdRadius, min(Fixed::saturated(radius << 8), 8000));
    goal.key = crowd.key;
    // A crowd that has shrunk may have left it outside.
    if (goal.crowdRadius < before) {
        wake(first + member.row);
    }
}

} // namespace

template <Number Real>
void measureCrowds(ecs::Registry& registry) {
    std::vector<Agent<Real>> firstOfChunk;
    const std::vector<CrowdMember> members = membersByPlace(registry, firstOfChunk);
    const std::vector<Chain> chains = chainsOf(members);
    boost::disjoint_sets_with_storage<> crowds = joinColliding(chains, members);
    // Both by chain. A crowd's total stands with the chain that represents it.
    std::vector<std::size_t> crowdOf(chains.size());
    std::vector<Crowd> totals(chains.size());
    for (std::size_t chain = 0; chain < chains.size(); ++chain) {
        Crowd& crowd = totals[crowdOf[chain] = crowds.find_set(chain)];
        crowd.footprint += chains[chain].footprint;
        crowd.key = static_cast<GoalKey>(chains[chain].end);
    }
    parallelRanges(members.size(), rowsPerTask, [&](std::size_t begin, std::size_t end) {
        std::size_t chain = std::ranges::upper_bound(chains, begin, {}, &Chain::end) - chains.begin();
        for (std::size_t index = begin; index < end; ++index) {
            chain += index == chains[chain].end ? 1 : 0;
            joinCrowd(firstOfChunk[members[index].chunk], members[index], totals[crowdOf[chain]]);
        }
    });
}

template void measureCrowds<float>(ecs::Registry&);
template void measureCrowds<Fixed>(ecs::Registry&);

} // namespace muster
