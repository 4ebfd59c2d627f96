#include "core/scenario/expectation.h"

#include <fmt/format.h>

namespace muster {

void checkExpectations(const std::vector<Expectation>& expectations, Problems& problems) {
    using enum ExpectationKind;
    for (std::size_t index = 0; index < expectations.size(); ++index) {
        const Expectation& one = expectations[index];
        const auto demand = [&](bool holds, std::string_view field, std::string cause) {
            if (!holds) {
                problems.push_back({{}, fmt::format("expect[{}].{}", index, field), std::move(cause)});
            }
        };
        constexpr const char* missing = "is missing, and this kind needs it";
        constexpr const char* unread = "means nothing to this kind";
        const bool isHash = one.kind == Hash;
        demand(one.team || one.kind != Wins, "team", missing);
        demand(one.tick.has_value() == isHash, "tick", isHash ? missing : unread);
        demand(one.hash.has_value() == isHash, "hash", isHash ? missing : unread);
        demand(!one.hash || (one.hash->size() == 16 &&
                             one.hash->find_first_not_of("0123456789abcdefABCDEF") == std::string::npos),
               "hash", "expected sixteen hex digits");
        demand(!isHash || !one.team, "team", unread);
        demand(!isHash || one.by == Expectation{}.by, "by", unread);
        demand(one.agents.empty() || one.kind == Arrives || one.kind == NoIncident, "agents", unread);
        demand(one.share == 1 || one.kind == Arrives, "share", unread);
        demand(!one.incident || one.kind == NoIncident, "incident", unread);
    }
}

} // namespace muster
