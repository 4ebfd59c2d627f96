#include "tests/scenes/every_command.h"

namespace muster::scenes {

CommandsByTick everyCommand() {
    const double third = 1.0 / 3;
    const Order order{
        .agents = {4, 5}, .goal = Point{{third, 2}}, .via = {{1, 1}}, .formation = FormationSpec{}};
    return {
        {3, {MoveCommand{AgentId{0}, {{0.375, -2}, 0.125}}, ReturnCommand{AgentId{1}}}},
        {30, {StopCommand{AgentId{2}}, LaunchCommand{AgentId{3}, {third, 1, 4}, AgentId{9}}}},
        {31, {SlowCommand{AgentId{6}, third, 1}, PossessCommand{AgentId{7}}}},
        {32, {InputCommand{AgentId{7}, {third, 1}}, DriveCommand{AgentId{8}, {1, 2, 0}, 30}}},
        {50, {OrderCommand{std::make_shared<Order>(order)}, GateCommand{GateId{0}, false}}},
        {70, {RemoveCommand{AgentId{10}}, SpawnCommand{}, DespawnCommand{}}},
        {80, {PlaceCommand{std::make_shared<Placement>(Placement{.position = {{third, 9}}, .goal = {}})}}},
        {85,
         {DamageCommand{AgentId{1}, third, AgentId{2}, Note("a \"hex\"")}, HealCommand{AgentId{1}, third},
          BlastCommand{.position = {{third, 1}}, .damage = 5, .spares = TeamId{1}},
          StunCommand{AgentId{2}, third}, ModifyCommand{AgentId{3}, 1, third, 2, -third},
          TeleportCommand{AgentId{4}, ValueList(std::vector{Point{{-9, third}}})}}},
        {86,
         {ScaleCommand{AgentId{5}, third}, TeamCommand{AgentId{6}, TeamId{2}}, BecomeCommand{AgentId{7}},
          StanceCommand{AgentId{7}, CombatStance::HoldFire}, PuppetCommand{AgentId{8}},
          FieldCommand{{}, "move", {R"({"speed":2.5})"}, TeamId{2}}, AllianceCommand{TeamId{0}, TeamId{2}}}},
        {87,
         {SteerCommand{.agents = AgentList({AgentId{0}, AgentId{1}}),
                       .velocities = ValueList(std::vector<Vec2d>{{third, 0}, {0, 1}})},
          TargetCommand{AgentId{2}, ValueList(std::vector{noAgent})},
          SetCommand{AgentId{3}, {}, ValueList(std::vector{third})}}},
        {90,
         {AddLinkCommand{
              LinkId{5},
              std::make_shared<LinkSpec>(LinkSpec{
                  LinkKind::Jump, {{third, 1}, 0}, {{4, 1}}, true, {"a \"tag\""}, TeamId{2}, third, 3})},
          RemoveLinkCommand{LinkId{4}}}},
        {95, {ViewerCommand{ViewerId{1}, Viewer{}}, ChecksumCommand{90, Hash{~0ULL}}}}};
}

} // namespace muster::scenes
