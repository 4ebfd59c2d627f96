#include "core/ecs/schedule.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace muster::ecs::detail {
namespace {

/// An edge leads from a processor to one that it waits for.
using WaitGraph = boost::adjacency_list<boost::setS, boost::vecS, boost::directedS>;

/// The processors that each name stands for: one, or the members of a group.
using Members = std::map<std::string_view, std::vector<std::size_t>>;

Members membersByName(std::span<const Constraints> processors) {
    Members members;
    for (std::size_t index = 0; index < processors.size(); ++index) {
        if (!processors[index].group.empty()) {
            members[processors[index].group].push_back(index);
        }
    }
    for (std::size_t index = 0; index < processors.size(); ++index) {
        if (!members.emplace(processors[index].name, std::vector{index}).second) {
            throw std::logic_error(
                fmt::format("two processors or groups are named '{}'", processors[index].name));
        }
    }
    return members;
}

WaitGraph waitGraph(std::span<const Constraints> processors) {
    Members members = membersByName(processors);
    WaitGraph graph(processors.size());
    const auto addWait = [&](std::string_view later, std::string_view earlier) {
        for (const std::string_view name : {later, earlier}) {
            if (!members.contains(name)) {
                throw std::logic_error(fmt::format(
                    "'{}' is to run after '{}', but no processor is named '{}'", later, earlier, name));
            }
        }
        for (const std::size_t waiter : members[later]) {
            for (const std::size_t awaited : members[earlier]) {
                if (processors[waiter].phase < processors[awaited].phase) {
                    throw std::logic_error(
                        fmt::format("'{}' is to run after '{}', but its phase is earlier", later, earlier));
                }
                // A member that is to follow its own group follows the others in it.
                if (waiter != awaited || later == earlier) {
                    boost::add_edge(waiter, awaited, graph);
                }
            }
        }
    };
    for (const Constraints& processor : processors) {
        for (const std::string& other : processor.after) {
            addWait(processor.name, other);
        }
        for (const std::string& other : processor.before) {
            addWait(other, processor.name);
        }
    }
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

std::vector<std::size_t> runningOrder(std::span<const Constraints> processors) {
    std::vector<std::size_t> order;
    boost::depth_first_search(waitGraph(processors), boost::visitor(OrderVisitor(processors, order)));
    std::ranges::stable_sort(order, {}, [&](std::size_t index) { return processors[index].phase; });
    return order;
}

} // namespace muster::ecs::detail
