#include "editor_ui/tools/click_order.h"

#include "core/agents/alliances.h"
#include "core/authoring/script_edits.h"
#include "editor_ui/tools/makers.h"

namespace muster::editor {
namespace {

TeamId teamOf(const Scenario& scenario, ObjectId object) {
    return object.kind == ObjectKind::Agent ? scenario.agents[object.index].team
                                            : scenario.spawners[object.index].team;
}

std::optional<Order> attackOn(const Scenario& scenario, ObjectId target, TeamId attackers) {
    if (target.kind == ObjectKind::Agent &&
        !Alliances(scenario).areFriends(teamOf(scenario, target), attackers)) {
        return Order{.kind = OrderKind::Attack, .target = AgentId{target.index}};
    }
    if (target.kind == ObjectKind::Gate) {
        // A click on their own gate sends them to it, or onto the wall above it.
        const GateSpec& gate = scenario.map.gates[target.index];
        if (gate.health && !(gate.team && Alliances(scenario).areFriends(*gate.team, attackers))) {
            return Order{.kind = OrderKind::Attack, .gate = gate.name};
        }
    }
    return std::nullopt;
}

} // namespace

bool orderByClick(const ToolContext& context, const InputState& input) {
    Document& document = context.document;
    const Selection selection = existing(document.scenario(), document.selection());
    const auto takesOrders = [](ObjectId object) {
        return object.kind == ObjectKind::Agent || object.kind == ObjectKind::Spawner;
    };
    const auto leader = std::ranges::find_if(selection, takesOrders);
    if (leader == selection.end() && (selection.ofKind(ObjectKind::Order).empty() || !input.adds())) {
        return false;
    }
    const std::array picks{context.pickUnder(input)};
    const MakerInput order = makerInputOf(context, picks);
    std::optional<Order> attack;
    for (const std::optional<ObjectId>& target :
         {context.gateUnder(input.pixel), context.objectUnder(input.pixel)}) {
        if (target && !attack && !input.adds()) {
            attack = attackOn(document.scenario(), *target, teamOf(document.scenario(), *leader));
        }
    }
    document.tryEdit(input.adds() ? View::tr("Add a waypoint") : View::tr("Give an order"),
                     [&](Draft& draft) {
                         if (attack) {
                             attack->when.time = order.time;
                             orderSelected(draft, *attack);
                         } else if (!input.adds()) {
                             makeOrder(draft, order);
                         } else if (!extendOrders(draft, picks.front().standing())) {
                             makeQueuedOrder(draft, order);
                         }
                     });
    return true;
}

} // namespace muster::editor
