/* The twin of examples/csharp/Game.cs. It never reloads, so equal output also shows that the other's save was whole. */
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TICKS_PER_HALF = 450 };

static void check(muster_result result) {
    if (result != MUSTER_OK) {
        fprintf(stderr, "%s\n", muster_last_error());
        exit(2);
    }
}

static void build_wall(muster_sim sim, muster_pack pack) {
    muster_agent_def def = muster_default_agent_def();
    check(muster_find_archetype(pack, "wall", &def.archetype));
    int built = 0;
    for (int y = -8; y <= 8; y += 2, ++built) {
        def.position = (muster_vec3){-24, y, MUSTER_GROUND};
        check(muster_spawn_agent(sim, &def, NULL));
    }
    printf("built %d walls\n", built);
}

static void send_soldiers(muster_sim sim) {
    muster_order_def order = muster_default_order_def();
    check(muster_query_box(sim, (muster_vec3){-10, -10, 0}, (muster_vec3){10, -5, 2}, &order.agents,
                           &order.agent_count));
    order.kind = MUSTER_ORDER_ATTACK_MOVE;
    order.formation = MUSTER_FORMATION_LINE;
    order.goal = (muster_vec3){-30, 0, MUSTER_GROUND};
    check(muster_give_order(sim, &order));
    printf("sent %zu soldiers\n", order.agent_count);
}

static void play_half(muster_sim sim) {
    int hits = 0;
    int deaths = 0;
    for (int tick = 0; tick < TICKS_PER_HALF; ++tick) {
        const muster_event* events;
        size_t count;
        check(muster_step(sim));
        check(muster_read_events(sim, &events, &count));
        for (size_t i = 0; i < count; ++i) {
            hits += events[i].kind == MUSTER_EVENT_HIT;
            deaths += events[i].kind == MUSTER_EVENT_DIED;
        }
    }
    muster_status status = muster_default_status();
    uint64_t hash;
    check(muster_get_status(sim, &status));
    check(muster_get_hash(sim, &hash));
    printf("tick %d: %d hits, %d deaths, hash %016" PRIx64 "\n", status.tick, hits, deaths, hash);
}

int main(int argc, char** argv) {
    const muster_sim_def def = muster_default_sim_def();
    muster_pack pack;
    muster_sim sim;
    check(muster_load_pack(argc == 2 ? argv[1] : NULL, &pack));
    check(muster_create_sim(pack, &def, &sim));
    build_wall(sim, pack);
    send_soldiers(sim);
    check(muster_spawn_wave(sim, 0));
    play_half(sim);
    play_half(sim);
    check(muster_destroy_sim(sim));
    check(muster_destroy_pack(pack));
    return 0;
}
