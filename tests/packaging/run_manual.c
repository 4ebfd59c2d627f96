/* Runs the examples of docs/integration.md on the base defence's pack, and checks what each does. */
#include <muster/muster.h>
#include <stdio.h>
#include <stdlib.h>

#include "manual_examples.inc"

#define EXPECT(condition) expect(condition, #condition, __LINE__)
#define OK(call) EXPECT((call) == MUSTER_OK)

enum { DEFENDERS = 0, HORDE = 1, KEEP_TAG = 1, HERO_TAG = 2, SECOND = 30 };
static const muster_agent KEEP = MUSTER_TAGGED(KEEP_TAG), HERO = MUSTER_TAGGED(HERO_TAG);
static muster_pack pack;
static muster_sim sim;

static void expect(int holds, const char* text, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s; the last error was \"%s\"\n", line, text, muster_last_error());
        exit(1);
    }
}

static void step(int ticks) {
    while (ticks-- > 0) {
        OK(muster_step(sim));
    }
}

static int32_t archetype_named(const char* name) {
    int32_t archetype;
    OK(muster_find_archetype(pack, name, &archetype));
    return archetype;
}

static muster_vec3 position_of(muster_agent agent) {
    muster_agent_info info;
    OK(muster_get_agent(sim, agent, &info));
    return info.position;
}

static uint64_t hash_of(muster_sim run) {
    uint64_t hash;
    OK(muster_get_hash(run, &hash));
    return hash;
}

static void check_moving_and_drawing(void) {
    OK(summon(sim, pack, HERO_TAG, (muster_vec3){30, 20, 0}, (muster_vec3){40, 20, 0}));
    step(SECOND);
    EXPECT(position_of(HERO).x > 32);
    OK(send_box(sim, (muster_vec3){25, 15, 0}, (muster_vec3){45, 25, 2}, (muster_vec3){34, 40, 0}));
    step(2 * SECOND);
    const muster_vec3 marched = position_of(HERO);
    EXPECT(marched.y > 23);
    OK(back_away(sim, HERO, KEEP));
    step(SECOND);
    EXPECT(position_of(HERO).x > marched.x + 1);

    instance instances[64];
    size_t count;
    OK(fill_instances(sim, 1, instances, 64, &count));
    const double error = instances[count - 1].position[2] - position_of(HERO).y;
    EXPECT(error > -0.01 && error < 0.01);
}

static void check_building(void) {
    const muster_site site = {{-20, 20, 0}, 0, archetype_named("tower"), DEFENDERS};
    muster_route_def creeps = muster_default_route_def();
    muster_bool built;
    creeps.archetype = archetype_named("ghoul");
    creeps.team = HORDE;
    creeps.from = (muster_vec3){-80, 0, 0};
    creeps.to = (muster_vec3){-10, 0, 0};
    OK(build(sim, &site, &creeps, &built));
    EXPECT(built);
    step(1);
    OK(build(sim, &site, &creeps, &built));
    EXPECT(!built);
}

static void check_fireball(void) {
    muster_agent_def ghoul = muster_default_agent_def();
    int deaths = 0;
    ghoul.archetype = archetype_named("ghoul");
    ghoul.team = HORDE;
    ghoul.position = (muster_vec3){-80, -40, 0};
    OK(muster_spawn_agent(sim, &ghoul, NULL));
    step(1);
    OK(cast_fireball(sim, DEFENDERS, ghoul.position));
    step(1);
    OK(count_deaths(sim, HORDE, &deaths));
    EXPECT(deaths == 1);
}

static void check_fields_and_variables(void) {
    const int32_t soldier = archetype_named("soldier");
    int32_t gold;
    double ours, theirs, balance;
    muster_bool paid;
    OK(muster_find_variable(pack, "gold", &gold));
    OK(muster_get_variable(sim, gold, KEEP, &balance));
    OK(sharpen(sim, soldier, DEFENDERS));
    OK(pay(sim, gold, KEEP, balance, &paid));
    EXPECT(paid);
    step(1);
    OK(pay(sim, gold, KEEP, 1, &paid));
    EXPECT(!paid);
    OK(muster_get_number_field(sim, soldier, DEFENDERS, "attack.damage", &ours));
    OK(muster_get_number_field(sim, soldier, HORDE, "attack.damage", &theirs));
    EXPECT(ours == theirs + 5);
}

/* A joiner gets a turn in time, and the host gets it a tick late. */
static void check_joining_and_rollback(void) {
    muster_state states[2];
    muster_sim joiner;
    turn save, late;
    uint64_t hash;
    OK(muster_save_state(sim, &states[0]));
    OK(muster_state_to_bytes(states[0], MUSTER_SAVE_STATE_ONLY, &save.bytes, &save.size));
    OK(join(pack, save.bytes, save.size, &joiner));
    EXPECT(hash_of(joiner) == hash_of(sim));

    OK(muster_despawn_agent(joiner, HERO));
    OK(muster_take_commands_binary(joiner, &late.bytes, &late.size));
    OK(run_turn(joiner, &late, 1, &hash));
    step(1);
    OK(muster_save_state(sim, &states[1]));
    EXPECT(hash_of(sim) != hash);
    OK(roll_back(sim, states, &late, 0, 1));
    EXPECT(hash_of(sim) == hash);
    OK(muster_destroy_state(states[0]));
    OK(muster_destroy_state(states[1]));
    OK(muster_destroy_sim(joiner));
}

typedef struct zone_counts {
    int begun, ended;
} zone_counts;

static void begin_zone(const char* name, void* user) {
    ((zone_counts*)user)->begun += name[0] != '\0';
}

static void end_zone(void* user) {
    ++((zone_counts*)user)->ended;
}

int main(int argc, char** argv) {
    zone_counts zones = {0, 0};
    const muster_sim_def def = engine_def(begin_zone, end_zone, &zones);
    EXPECT(argc == 2);
    OK(muster_load_pack(argv[1], &pack));
    OK(start_recorded(pack, &def, &sim));
    check_moving_and_drawing();
    check_building();
    check_fireball();
    check_fields_and_variables();
    check_joining_and_rollback();
    EXPECT(zones.begun > 0 && zones.begun == zones.ended);
    OK(muster_finish_recording(sim));
    OK(muster_destroy_sim(sim));
    OK(muster_destroy_pack(pack));
    return 0;
}
