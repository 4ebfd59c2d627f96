// Processors, run phase by phase. Each declares the data that it reads and writes, and its place follows from
// that: within a phase, a processor that reads something runs after those that write it.
//
// Where that does not decide, because two write the same thing or each reads what the other writes, one must
// name the other in `after`, directly or through a third. Otherwise the schedule is refused.
#pragma once

#include "core/base/enums.h"
#include "core/ecs/role.h"

#include <functional>
#include <span>
#include <string>
#include <vector>

namespace muster::ecs {

/// `Phase` is an enum whose values ascend in the order that the phases run. `Data` is an enum of what the
/// context holds.
template <typename Context, typename Phase, NamedEnum Data>
struct Processor {
    std::string name;
    Phase phase{};
    std::function<void(Context&)> run;
    /// What it writes it may read too.
    EnumSet<Data> reads{};
    EnumSet<Data> writes{};
    /// Names of processors. It overrides the order that their data would give.
    std::vector<std::string> after{};
    Roles roles = everyRole;
};

namespace detail {

struct Constraints {
    std::string_view name;
    int phase = 0;
    std::uint64_t reads = 0;
    std::uint64_t writes = 0;
    std::span<const std::string> after;
};

/// Indices into `processors`, in running order. `dataNames` has a name for each bit.
std::vector<std::size_t> runningOrder(std::span<const Constraints> processors,
                                      std::span<const std::string_view> dataNames);

} // namespace detail

template <typename Context, typename Phase, NamedEnum Data>
class Schedule {
public:
    using Entry = Processor<Context, Phase, Data>;

    /// Throws std::logic_error, with the names, for a conflict, a cycle, an unknown or repeated name, or an
    /// order against the phases. Those that are not for this role are left out afterwards, so every role has
    /// the same order.
    explicit Schedule(std::vector<Entry> processors, Role role = Role::Standalone) {
        std::vector<detail::Constraints> constraints;
        constraints.reserve(processors.size());
        for (const Entry& entry : processors) {
            constraints.push_back({entry.name, static_cast<int>(entry.phase), entry.reads.bits(),
                                   entry.writes.bits(), entry.after});
        }
        for (const std::size_t index : detail::runningOrder(constraints, enumNames<Data>)) {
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
