#include "editor_ui/tools/make_tool.h"

#include "core/agents/alliances.h"
#include "core/authoring/script_edits.h"
#include "editor_ui/document/qt_strings.h"
#include "editor_ui/tools/relief.h"

namespace muster::editor {
namespace {

MakerInput makerInputOf(const ToolContext& context, std::span<const PickedPoint> picks) {
    const Battle& battle = context.document.battle();
    return {picks, context.options, battle,
            roundToMillimetre(static_cast<double>(context.view.frame()->tick) / battle.scenario.sim.tickRate),
            [&document = context.document]() -> const BuildSite& { return document.buildSite(); }};
}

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

void MakeTool::finish(std::span<const PickedPoint> picks) {
    context().document.tryEdit(title_, [&](Draft& draft) { maker_(draft, makerInputOf(context(), picks)); });
}

void MakeTool::preview(std::span<const PickedPoint> picks, Sketch& sketch, Legend& readout) {
    Draft scratch;
    scratch.scenario.archetypes = context().document.scenario().archetypes;
    // What joins a rampart takes its outline from that.
    scratch.scenario.map.ramparts = context().document.scenario().map.ramparts;
    const ObjectSet given = allObjects(scratch.scenario, isPlaced);
    try {
        if (!picks.empty()) {
            maker_(scratch, makerInputOf(context(), picks));
        }
    } catch (const InputError&) {
        // The gesture is not far enough on to make anything.
        return;
    }
    for (const SculptStroke& stroke : scratch.scenario.map.sculpting) {
        drawRelief(context(), stroke, sketch, readout);
    }
    const ObjectSet made = allObjects(scratch.scenario, isPlaced).without(given);
    const bool isArmy = !scratch.scenario.agents.empty() || !scratch.scenario.spawners.empty();
    const QColor colour =
        isArmy ? palette::team(context().document.scenario().teams, context().options.team) : palette::accent;
    constexpr std::size_t maxShown = 1'500;
    for (std::size_t index = 0; index < made.size(); index += made.size() / maxShown + 1) {
        for (const Outline& outline :
             outlinesOf(scratch.scenario, made.begin()[static_cast<std::ptrdiff_t>(index)])) {
            context().draw(sketch, outline, {colour, isArmy && made.size() > 1 ? 1.0F : 2.0F});
        }
    }
    if (isArmy && made.size() > 1) {
        readout.note += ", " + toQString(describeSet(made));
    }
}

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
