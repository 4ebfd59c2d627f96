#include "core/behavior/fragments.h"

#include "core/math/hash.h"

namespace muster {

SquadId squadNamed(std::string_view name) {
    return name.empty() ? SquadId::None : static_cast<SquadId>(indexOf(hashText(name)));
}

void Brain::setTask(Task next, Vec3x where) {
    // An attack-move that is given again every tick must not break off the fight.
    const bool fightsOn = next == Task::AttackMove || next == Task::Patrol || next == Task::Guard ||
                          (next == Task::Steered && assigned);
    if (!fightsOn || task == Task::Attack || (breaching && (next != task || where != point))) {
        dropTarget();
        nextLook = 0;
    }
    task = next;
    point = where;
    order = ActiveOrderId::None;
    place = 0;
    inFormation = false;
    tracking = {};
}

void Brain::setTask(const BehaviorState& behavior, std::optional<Vec3x> goal, Task travel) {
    if (behavior.current == Behavior::Steered) {
        setTask(Task::Steered, behavior.post);
    } else if (!goal) {
        setTask(behavior.current == Behavior::Stop ? Task::Stop : Task::Guard, behavior.post);
    } else if (behavior.current == Behavior::Travel) {
        setTask(travel, *goal);
    } else {
        setTask(behavior.current == Behavior::Return ? Task::Withdraw : Task::Follow, *goal);
    }
}

void Brain::breakOffWindUp() {
    phase = AttackPhase::None;
    nextAttack = {};
    tracking = {};
}

void Brain::lookAtOnce() {
    nextLook = 0;
    tracking = {};
}

void Brain::dropTarget() {
    target = nobody;
    gate = GateId::None;
    breaching = false;
    assigned = false;
    pursues = false;
    provocation = 0;
    contact = Contact::None;
    tracking = {};
    if (hasBlowPending()) {
        phase = AttackPhase::None;
    }
}

} // namespace muster
