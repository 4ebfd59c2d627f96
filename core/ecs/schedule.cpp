#include "core/ecs/schedule.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <boost/graph/breadth_first_search.hpp>
#include <map>
#include <stdexcept>

namespace muster::ecs::detail {
namespace {

/// An edge leads from a processor to one that it waits for.
using WaitGraph = boost::adjacency_list<boost::setS, boost::vecS, boost::directedS>;

void addNamedWaits(WaitGraph& graph, std::span<const Constraints> processors) {
    std::map<std::string_view, std::size_t> byName;
    for (std::size_t index = 0; index < processors.size(); ++index) {
        if (!byName.emplace(processors[index].name, index).second) {
            throw std::logic_error(fmt::format("two processors are named '{}'", processors[index].name));
        }
    }
    for (const Constraints& later : processors) {
        for (const std::string& name : later.after) {
            if (!byName.contains(name)) {
                throw std::logic_error(fmt::format(
                    "'{}' is to run after '{}', but no processor has that name", later.name, name));
            }
            if (later.phase < processors[byName[name]].phase) {
                throw std::logic_error(
                    fmt::format("'{}' is to run after '{}', but its phase is earlier", later.name, name));
            }
            boost::add_edge(byName[later.name], byName[name], graph);
        }
    }
}

/// Calls `visit(a, b)` for each pair of one phase in which neither waits for the other, even through a third.
/// Edges that `visit` adds do not count.
void forUnorderedPairs(const WaitGraph& graph, std::span<const Constraints> processors, const auto& visit) {
    // A search leaves white those that it does not reach.
    std::vector reached(processors.size(), std::vector<boost::default_color_type>(processors.size()));
    for (std::size_t from = 0; from < processors.size(); ++from) {
        boost::breadth_first_search(graph, from, boost::color_map(reached[from].data()));
    }
    for (std::size_t a = 0; a < processors.size(); ++a) {
        for (std::size_t b = a + 1; b < processors.size(); ++b) {
            if (processors[a].phase == processors[b].phase && reached[a][b] == boost::white_color &&
                reached[b][a] == boost::white_color) {
                visit(a, b);
            }
        }
    }
}

/// What `from` writes and `to` uses.
std::uint64_t flow(const Constraints& from, const Constraints& to) {
    return from.writes & (to.reads | to.writes);
}

WaitGraph waitGraph(std::span<const Constraints> processors) {
    WaitGraph graph(processors.size());
    addNamedWaits(graph, processors);
    forUnorderedPairs(graph, processors, [&](std::size_t a, std::size_t b) {
        const bool forward = flow(processors[a], processors[b]) != 0;
        if (const bool backward = flow(processors[b], processors[a]) != 0; forward != backward) {
            forward ? boost::add_edge(b, a, graph) : boost::add_edge(a, b, graph);
        }
    });
    return graph;
}

/// A topological sort that keeps the path it is on, so that it can name a cycle.
// NOLINTBEGIN(readability-identifier-naming): Boost.Graph's event names
class OrderVisitor : public boost::default_dfs_visitor {
public:
    OrderVisitor(std::span<const Constraints> processors, std::vector<std::size_t>& order)
        : processors_(processors), order_(&order) {}

    void discover_vertex(std::size_t processor, const WaitGraph& /*graph*/) { path_.push_back(processor); }

    void finish_vertex(std::size_t processor, const WaitGraph& /*graph*/) {
        path_.pop_back();
        order_->push_back(processor);
    }

    void back_edge(WaitGraph::edge_descriptor edge, const WaitGraph& graph) const {
        const std::size_t first = boost::target(edge, graph);
        std::string cycle;
        for (auto step = std::ranges::find(path_, first); step != path_.end(); ++step) {
            cycle += fmt::format("'{}' after ", processors_[*step].name);
        }
        throw std::logic_error(
            fmt::format("processors wait for each other: {}'{}'", cycle, processors_[first].name));
    }

private:
    std::span<const Constraints> processors_;
    std::vector<std::size_t>* order_;
    std::vector<std::size_t> path_;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

std::vector<std::size_t> runningOrder(std::span<const Constraints> processors,
                                      std::span<const std::string_view> dataNames) {
    const WaitGraph graph = waitGraph(processors);
    std::vector<std::size_t> order;
    boost::depth_first_search(graph, boost::visitor(OrderVisitor(processors, order)));
    forUnorderedPairs(graph, processors, [&](std::size_t a, std::size_t b) {
        if (const std::uint64_t shared = flow(processors[a], processors[b]); shared != 0) {
            throw std::logic_error(
                fmt::format("'{}' and '{}' conflict over {}, and neither is after the other",
                            processors[a].name, processors[b].name, dataNames[std::countr_zero(shared)]));
        }
    });
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return processors[index].phase; });
    return order;
}

} // namespace muster::ecs::detail
