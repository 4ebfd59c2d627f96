#include "core/analysis/wait_chain.h"

#include "core/analysis/blame.h"
#include "core/analysis/wording.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <fmt/format.h>

#include <map>

namespace muster {
namespace {

/// An edge runs from one who waits to one who is in its way. Vertices are numbered outward from the first.
using WaitGraph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS>;
using Waiter = std::size_t;

/// A jam's root is nearer than this, and the search must stay quick among 100,000.
constexpr std::size_t mostWaiters = 5000;

class Jam {
public:
    Jam(const Simulation& simulation, MoveRecord first) : graph_(1) {
        std::map<AgentId, Waiter> known{{first.agent, 0}};
        moves_.push_back(std::move(first));
        for (Waiter waiter = 0; waiter < moves_.size() && moves_.size() < mostWaiters; ++waiter) {
            const bool waits = isHeldUp(moves_[waiter]);
            for (const AgentId other : waits ? agentsInTheWay(moves_[waiter]) : std::vector<AgentId>()) {
                const auto [place, isNew] = known.try_emplace(other, moves_.size());
                if (isNew) {
                    moves_.push_back(simulation.probe(other).value());
                }
                boost::add_edge(waiter, place->second, graph_);
            }
        }
        components_.resize(moves_.size());
        leadsOn_.resize(boost::strong_components(graph_, components_.data()));
        for (const auto edge : boost::make_iterator_range(boost::edges(graph_))) {
            if (components_[edge.m_source] != components_[edge.m_target]) {
                leadsOn_[components_[edge.m_source]] = true;
            }
        }
    }

    WaitChain chain() const {
        // Picks the most telling kind of root, and of those the nearest.
        Waiter last = 0;
        std::optional<JamRoot> root;
        for (Waiter waiter = 0; waiter < moves_.size(); ++waiter) {
            if (const auto kind = rootAt(waiter); kind && (!root || *kind < *root)) {
                root = kind;
                last = waiter;
            }
        }
        WaitChain chain;
        chain.root = root.value_or(JamRoot::Moving);
        std::vector<Waiter> route = shortestRoute(0, last);
        chain.cycleStart = route.size() - 1;
        if (root == JamRoot::Cycle) {
            const std::vector<Waiter> round =
                shortestRoute(*boost::adjacent_vertices(last, graph_).first, last);
            route.insert(route.end(), round.begin(), round.end() - 1);
        }
        for (const Waiter waiter : route) {
            chain.links.push_back({moves_[waiter].agent, moves_[waiter].position});
        }
        chain.wall = root == JamRoot::Wall ? wallInTheWay(moves_[last]) : std::nullopt;
        chain.summary = sentence(summaryOf(chain, moves_[last]));
        return chain;
    }

private:
    /// Empty for one that waits for something further on.
    std::optional<JamRoot> rootAt(Waiter waiter) const {
        const MoveRecord& move = moves_[waiter];
        if (leadsOn_[components_[waiter]]) {
            return std::nullopt;
        }
        if (boost::out_degree(waiter, graph_) > 0) {
            return JamRoot::Cycle;
        }
        if (!isHeldUp(move)) {
            return wantsToMove(move) ? JamRoot::Moving : JamRoot::Standing;
        }
        if (!agentsInTheWay(move).empty()) {
            return std::nullopt; // The search stopped short of them.
        }
        return wallInTheWay(move) ? JamRoot::Wall : JamRoot::Stalled;
    }

    std::vector<Waiter> shortestRoute(Waiter from, Waiter to) const {
        std::vector<Waiter> previous(moves_.size());
        std::vector<boost::default_color_type> colours(moves_.size());
        boost::breadth_first_search(graph_, from,
                                    boost::visitor(boost::make_bfs_visitor(boost::record_predecessors(
                                                       previous.data(), boost::on_tree_edge())))
                                        .color_map(colours.data()));
        std::vector<Waiter> route{to};
        while (route.back() != from) {
            route.push_back(previous[route.back()]);
        }
        std::ranges::reverse(route);
        return route;
    }

    static std::string rootClause(const WaitChain& chain, const MoveRecord& root) {
        switch (chain.root) {
        case JamRoot::Standing:
            return root.direction.link && !root.moved ? "is on a link"
                                                      : fmt::format("stands: {}", whyStanding(root));
        case JamRoot::Cycle:
            return fmt::format("is one of {} that wait for each other",
                               chain.links.size() - chain.cycleStart);
        case JamRoot::Wall:
            return "is held by " + describeWall(root, chain.wall.value());
        case JamRoot::Stalled:
            return "has nothing in its way, but makes no headway";
        case JamRoot::Moving:
            break;
        }
        return "is moving";
    }

    std::string summaryOf(const WaitChain& chain, const MoveRecord& root) const {
        const std::string first = describeAgentOrWall(moves_.front().agent);
        if (chain.cycleStart == 0) {
            return fmt::format("{} {}", first, rootClause(chain, root));
        }
        return fmt::format(
            "{} waits{} for {}, which {}", first,
            chain.cycleStart > 1 ? fmt::format(", behind {},", counted(chain.cycleStart - 1, "other")) : "",
            describeAgentOrWall(root.agent), rootClause(chain, root));
    }

    std::vector<MoveRecord> moves_;
    WaitGraph graph_;
    /// Each vertex's strongly connected component, and whether any edge leaves each component.
    std::vector<std::size_t> components_;
    std::vector<bool> leadsOn_;
};

} // namespace

std::optional<WaitChain> followWaits(const Simulation& simulation, AgentId agent) {
    std::optional<MoveRecord> move = simulation.probe(agent);
    return move ? std::optional(Jam(simulation, std::move(*move)).chain()) : std::nullopt;
}

} // namespace muster
