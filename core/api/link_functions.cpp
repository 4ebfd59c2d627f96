// muster.h: ladders, jumps and teleporters.
#include "core/api/arguments.h"
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

namespace {

LinkId linkIdOf(std::int32_t link) {
    return static_cast<LinkId>(within(link, 0, limits::links - 1, "link"));
}

LinkSpec linkSpecOf(const muster_link_def& def) {
    constexpr std::array kinds{LinkKind::Ladder, LinkKind::Jump, LinkKind::Teleporter};
    LinkSpec spec{.kind = kinds.at(within(def.kind, 0, MUSTER_LINK_TELEPORTER, "kind")),
                  .from = pointOf(def.from),
                  .to = pointOf(def.to),
                  .oneWay = def.one_way != 0,
                  .team = def.has_team != 0 ? std::optional(teamOf(def.team)) : std::nullopt,
                  .duration = def.duration != 0 ? std::optional(def.duration) : std::nullopt,
                  .capacity = def.capacity != 0 ? std::optional(def.capacity) : std::nullopt};
    for (const char* name : arrayOf(def.users, def.user_count, limits::tags, "users")) {
        spec.users.push_back(textOf(name, limits::linkUserBytes, "users"));
    }
    return spec;
}

} // namespace

muster_result muster_add_link(muster_sim sim, int32_t link, const muster_link_def* def) {
    return issue(sim, [&](GameRun&) {
        return AddLinkCommand{linkIdOf(link), std::make_shared<LinkSpec>(linkSpecOf(definitionIn(
                                                  def, MUSTER_SIZE_THROUGH(muster_link_def, team))))};
    });
}

muster_result muster_remove_link(muster_sim sim, int32_t link) {
    return issue(sim, [&](GameRun&) { return RemoveLinkCommand{linkIdOf(link)}; });
}
