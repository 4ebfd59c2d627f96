// Processors, run phase by phase in an order that keeps every `after` and `before`.
#pragma once

#include "core/ecs/role.h"

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <utility>
#include <vector>

namespace muster::ecs {

/// `Phase` is an enum whose values ascend in the order that the phases run.
template <typename Context, typename Phase>
struct Processor {
    std::string name;
    Phase phase{};
    /// Names of processors or of groups.
    std::vector<std::string> after{};
    std::vector<std::string> before{};
    std::function<void(Context&)> run;
    std::string group{};
    Roles roles = everyRole;
};

namespace detail {

struct Constraints {
    std::string_view name;
    int phase = 0;
    std::span<const std::string> after;
    std::span<const std::string> before;
    std::string_view group;
};

/// Indices into `processors`, in running order.
std::vector<std::size_t> runningOrder(std::span<const Constraints> processors);

} // namespace detail

template <typename Context, typename Phase>
class Schedule {
public:
    using Entry = Processor<Context, Phase>;

    /// Processors run in the order given, except that each pulls ahead of itself those it must follow. Throws
    /// std::logic_error, with the names, for a cycle, an unknown or repeated name, or an order against the
    /// phases. Those that are not for this role are left out afterwards, so every role has the same order.
    explicit Schedule(std::vector<Entry> processors, Role role = Role::Standalone) {
        std::vector<detail::Constraints> constraints;
        constraints.reserve(processors.size());
        for (const Entry& entry : processors) {
            constraints.push_back(
                {entry.name, static_cast<int>(entry.phase), entry.after, entry.before, entry.group});
        }
        for (const std::size_t index : detail::runningOrder(constraints)) {
            if (processors[index].roles.has(role)) {
                processors_.push_back(std::move(processors[index]));
            }
        }
    }

    void run(Phase phase, Context& context) const {
        for (const Entry& entry : processors_) {
            if (entry.phase == phase) {
                entry.run(context);
            }
        }
    }

    /// In running order.
    [[nodiscard]] std::span<const Entry> processors() const { return processors_; }

private:
    std::vector<Entry> processors_;
};

} // namespace muster::ecs
