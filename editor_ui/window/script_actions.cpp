// The actions that add to a battle's script.
#include "core/authoring/script_edits.h"
#include "editor_ui/window/features.h"

namespace muster::editor {

void addScriptActions(Shell& shell) {
    Workbench& bench = shell.bench;
    const auto now = [&bench] {
        return roundToMillimetre(static_cast<double>(bench.run.playhead()) / bench.run.tickRate());
    };
    shell.addAction(
        {Menu::Add, "victory", "&Victory conditions", "", "Let each team win when its enemy has fallen"},
        [&bench] { bench.document.tryEdit(QObject::tr("Add victory conditions"), addVictoryConditions); });
    shell.addAction({Menu::Add, "hold", "Order to &hold", "",
                     "Have the selected agents stand and fight from the tick on show"},
                    [&bench, now] {
                        bench.document.tryEdit(QObject::tr("Give an order"), [&](Draft& draft) {
                            orderSelected(draft, {.kind = OrderKind::Hold, .when = {now()}});
                        });
                    });
    shell.addAction({Menu::Add, "open_gate", "Order to open or shut a &gate", "",
                     "Open or shut the selected gate at the tick on show"},
                    [&bench, now] {
                        bench.document.tryEdit(QObject::tr("Add a gate's order"), [&](Draft& draft) {
                            const std::span<const ObjectId> gates =
                                bench.document.selection().ofKind(ObjectKind::Gate);
                            if (gates.empty()) {
                                throw InputError({}, {}, "select a gate first");
                            }
                            for (const ObjectId object : gates) {
                                const GateSpec& gate = draft.scenario.map.gates[object.index];
                                addObject(draft, ObjectKind::Order, draft.scenario.orders,
                                          {.kind = gate.open ? OrderKind::ShutGate : OrderKind::OpenGate,
                                           .gate = gate.name,
                                           .when = {now()}});
                            }
                        });
                    });
    shell.addAction({Menu::Add, "expectation", "&Expectation", "",
                     "State what must happen in this battle, for `muster check` to hold it to"},
                    [&bench] {
                        bench.document.tryEdit(QObject::tr("Add an expectation"), [](Draft& draft) {
                            addObject(draft, ObjectKind::Expectation, draft.scenario.expect,
                                      {.kind = ExpectationKind::NoIncident});
                        });
                    });
    shell.addSeparator(Menu::Add);
}

} // namespace muster::editor
