/* Two scripted players. Like a person, each only looks at the game and returns an action. */
#include "game.h"

#include <stdio.h>

enum { TICKS_PER_MOVE = 10, TICKS_PER_ORDER = 100, CROWD = 40 };
enum { RING = 15, OUTER_RING = RING + GRID, POST = RING - 3 }; /* Metres from the keep. */
enum { FIREBALL_RESERVE = 20, TOWERS_PER_UPGRADE = 4 };

static const player_action NOTHING = {.kind = WAIT};

static bool is_missing(const game* g, const player_action* building) {
    muster_site sites[MAX_SITES];
    return free_sites(g, building, sites) > 0;
}

/* A side of the square of walls that lies this far from the keep, if one has a gap. */
static player_action missing_wall(const game* g, int reach) {
    for (int side = 0, x = reach, y = reach; side < 4; ++side) {
        const player_action wall = {.kind = BUILD_WALL, .x = x, .y = y, .end_x = -y, .end_y = x};
        if (is_missing(g, &wall)) {
            return wall;
        }
        x = wall.end_x;
        y = wall.end_y;
    }
    return NOTHING;
}

/* The first thing in the plan that does not stand, so it also mends what has fallen. */
static player_action next_purchase(const game* g) {
    static const int towers[][2] = {{-8, 8}, {-8, -8}, {8, 0},    {8, 8},    {8, -8},   {-8, 0},   {0, 8},
                                    {0, 12}, {-8, 4},  {8, -4},   {4, 8},    {-4, -10}, {-8, -4},  {8, 4},
                                    {-4, 8}, {4, -10}, {-12, 12}, {12, -12}, {12, 12},  {-12, -12}};
    const player_action wall = missing_wall(g, RING), outer_wall = missing_wall(g, OUTER_RING);
    if (wall.kind != WAIT) {
        return wall;
    }
    for (int i = 0; i < (int)(sizeof towers / sizeof *towers); ++i) {
        const player_action tower = {.kind = BUILD_TOWER, .x = towers[i][0], .y = towers[i][1]};
        if (i > (g->ledger[UPGRADES] + 1) * TOWERS_PER_UPGRADE) {
            return outer_wall.kind != WAIT ? outer_wall : (player_action){.kind = UPGRADE};
        }
        if (is_missing(g, &tower)) {
            return tower;
        }
    }
    return outer_wall.kind != WAIT ? outer_wall : (player_action){.kind = RECRUIT};
}

player_action builder_script(const game* g) {
    const player_action action = g->tick % TICKS_PER_MOVE == 0 ? next_purchase(g) : NOTHING;
    return price_of(g, &action) + FIREBALL_RESERVE <= g->ledger[GOLD] ? action : NOTHING;
}

/* It calls each wave once the field is clear, burns the thickest crowd, and posts soldiers on that side. */
player_action captain_script(const game* g) {
    if (g->tick % TICKS_PER_MOVE != TICKS_PER_MOVE / 2) {
        return NOTHING;
    }
    if (g->horde.alive == 0) {
        return (player_action){.kind = CALL_WAVE};
    }
    const muster_agent_info* agents;
    size_t count, thickest = 0;
    player_action fireball = {.kind = FIREBALL}, order = {.kind = ORDER};
    check(muster_read_agents(g->sim, &agents, &count));
    for (size_t i = 0; i < count; ++i) {
        const muster_agent* nearby;
        size_t crowd = 0;
        if (agents[i].archetype == g->archetypes[SOLDIER] && order.count < MAX_SELECTED) {
            order.soldiers[order.count++] = agents[i].agent;
        } else if (agents[i].team == HORDE && i % CROWD == 0) { /* A sample finds any crowd. */
            check(muster_query_cylinder(g->sim, agents[i].position, FIREBALL_RADIUS, 1, &nearby, &crowd));
        }
        if (crowd > thickest) {
            thickest = crowd;
            fireball.x = (int)agents[i].position.x;
            fireball.y = (int)agents[i].position.y;
        }
    }
    if (thickest >= CROWD && refusal_of(g, &fireball) == NULL) {
        return fireball;
    }
    order.x = fireball.x < 0 ? -POST : POST;
    return g->tick % TICKS_PER_ORDER < TICKS_PER_MOVE ? order : NOTHING;
}

/* Names a victim to look up in the recording. The keep has no attack, so its only blows are fireballs. */
void log_fireball(const game* g) {
    const muster_tagged_event* events;
    size_t count;
    check(muster_read_tagged_events(g->sim, &events, &count));
    for (size_t i = 0; i < count; ++i) {
        if (events[i].event.kind == MUSTER_EVENT_HIT && events[i].other_tag == KEEP_TAG) {
            fprintf(stderr, "a fireball hit agent %u at tick %d\n", (unsigned)events[i].event.agent, g->tick);
            return;
        }
    }
}
