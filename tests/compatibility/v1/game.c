/* A game of version 1, built against that version's header. It gives every kind of command, and records them.
 *
 *     game PACK RECORDING */
#include "muster.h"

#include <stdio.h>
#include <stdlib.h>

#define EXPECT(holds)                                                           \
    if (!(holds)) {                                                             \
        fprintf(stderr, "line %d fails (%s)\n", __LINE__, muster_last_error()); \
        exit(1);                                                                \
    }
#define CALL(call) EXPECT((call) == MUSTER_OK)

static void step(muster_sim sim, int ticks) {
    while (ticks-- > 0) {
        CALL(muster_step(sim));
    }
}

static int is_near(muster_vec3 at, double x, double y) {
    return (at.x - x) * (at.x - x) + (at.y - y) * (at.y - y) < 2.25;
}

static void give_every_command(muster_sim sim, muster_agent puppet) {
    const muster_agent squad[] = {4, 5};
    const muster_vec3 via = {112, 14, 0};
    muster_order_def order = muster_default_order_def();
    order.agents = squad;
    order.agent_count = 2;
    order.goal = (muster_vec3){122, 22, MUSTER_GROUND};
    order.via = &via;
    order.via_count = 1;
    order.formation = MUSTER_FORMATION_LINE;
    CALL(muster_give_order(sim, &order));
    CALL(muster_move_agent(sim, 0, (muster_vec3){112, 3, 0}));
    CALL(muster_slow_agent(sim, 0, 0.25, 1));
    CALL(muster_stop_agent(sim, 1));
    CALL(muster_return_agent(sim, 6));
    CALL(muster_launch_agent(sim, 7, (muster_vec3){1, 0, 3}, 2));
    CALL(muster_possess_agent(sim, 8, 1));
    CALL(muster_give_input(sim, 8, 0.5, 0));
    CALL(muster_despawn_agent(sim, 9));
    CALL(muster_drive_agent(sim, puppet, (muster_vec3){124, 3, 0}, 45));
    CALL(muster_set_gate(sim, 0, 1));
    CALL(muster_set_viewer(sim, 1, (muster_vec3){130, 15, 5}, 180, 120));
    CALL(muster_remove_viewer(sim, 0));
    CALL(muster_spawn_wave(sim, 0));
}

static void look(muster_sim sim, muster_agent puppet) {
    const muster_transform* transforms;
    const muster_agent_info* agents;
    const muster_render_lod* lods;
    const muster_gate_info* gates;
    const muster_agent* found;
    size_t count;
    muster_hit hit;
    muster_camera_def camera = muster_default_camera_def();
    camera.position = (muster_vec3){112, 0, 3};
    CALL(muster_read_transforms(sim, 0.5, &transforms, &count));
    EXPECT(transforms[1].agent == 1 && is_near(transforms[0].position, 112, 3));
    CALL(muster_read_agents(sim, &agents, &count));
    EXPECT(agents[1].behavior == MUSTER_BEHAVIOR_STOP && agents[1].radius == 1 && agents[2].archetype == 1);
    CALL(muster_read_render_lods(sim, &camera, &lods, &count));
    EXPECT(lods[0].level == 0 && lods[1].agent == 1);
    CALL(muster_read_gates(sim, &gates, &count));
    EXPECT(count == 1 && gates[0].open);
    CALL(muster_query_cylinder(sim, (muster_vec3){124, 3, 0}, 1, 1, &found, &count));
    EXPECT(count == 1 && found[0] == puppet);
    CALL(muster_cast_ray(sim, (muster_vec3){126, 5, 1}, (muster_vec3){130, 5, 1}, MUSTER_HIT_ANY, &hit));
    EXPECT(hit.kind == MUSTER_HIT_MAP && is_near(hit.position, 128, 5));
}

int main(int argc, char** argv) {
    muster_pack pack;
    muster_pack_info info = muster_default_pack_info();
    EXPECT(argc == 3 && muster_version() >= MUSTER_VERSION_NUMBER);
    CALL(muster_load_pack(argv[1], &pack));
    CALL(muster_get_pack_info(pack, &info));
    EXPECT(info.tick_rate == 30 && info.math == MUSTER_MATH_FIXED && info.max_x == 140);

    muster_sim sim;
    muster_sim_def def = muster_default_sim_def();
    def.role = MUSTER_ROLE_SERVER;
    CALL(muster_create_sim(pack, &def, &sim));
    CALL(muster_start_recording(sim, argv[2]));

    muster_agent puppet;
    muster_agent_def agent = muster_default_agent_def();
    agent.position = (muster_vec3){123, 3, 0};
    agent.control = MUSTER_CONTROL_EXTERNAL;
    CALL(muster_find_archetype(pack, "walker", &agent.archetype));
    CALL(muster_spawn_agent(sim, &agent, &puppet));
    step(sim, 10);

    muster_state state;
    CALL(muster_save_state(sim, &state));
    step(sim, 40);
    CALL(muster_restore_state(sim, state));
    give_every_command(sim, puppet);
    step(sim, 200);
    look(sim, puppet);
    CALL(muster_despawn_waves(sim, 0));
    step(sim, 240);

    muster_status status = muster_default_status();
    CALL(muster_get_status(sim, &status));
    EXPECT(status.tick == 450 && status.decided && status.winner == 0);
    EXPECT(muster_stop_agent(sim, 9) == MUSTER_ERROR_NOT_FOUND);
    EXPECT(muster_overflow_count() == 0);
    CALL(muster_finish_recording(sim));
    CALL(muster_destroy_state(state));
    CALL(muster_destroy_sim(sim));
    CALL(muster_destroy_pack(pack));
    return 0;
}
