/* The rules: what an action costs, whether it is allowed, and the commands that carry it out.
 *
 * Peers send each other actions, and each runs these rules on all of them. The rules read nothing but the
 * simulation, so all queue the same commands. Had each player paid first and sent the commands, two could
 * spend the same gold in one turn. */
#include "game.h"

#include <stdlib.h>

enum { WALL_PRICE = 4, TOWER_PRICE = 100, RECRUITS_PRICE = 120, FIREBALL_PRICE = 20, UPGRADE_PRICE = 250 };
enum { REFUND_PERCENT = 75, RECRUITS = 6, BOUNTY = 1, WAVE_SECONDS = 45 };
enum { MAX_UPGRADES = 4, RATE_OF_FIRE_PERCENT = 40 }; /* What each upgrade adds. */
enum { FIREBALL_DAMAGE = 120, FIREBALL_KNOCKBACK = 9, FIREBALL_HEIGHT = 3 };
enum { MASONS_SAFE_DISTANCE = 4, SKY = 50 }; /* In metres. */
static const muster_agent THE_KEEP = MUSTER_TAGGED(KEEP_TAG);

void start_game(game* g, const char* pack_path) {
    static const char* const units[UNIT_KINDS] = {"keep",  "wall",  "tower", "soldier",
                                                  "ghoul", "hound", "brute"};
    static const char* const entries[LEDGER_SIZE] = {
        "gold", "kills_paid", "wave", "last_wave_tick", "fireball_tick", "upgrades", "tags_used"};
    const muster_sim_def def = muster_default_sim_def(); /* The scenario asks for fixed point. */
    g->map = muster_default_pack_info();
    check(muster_load_pack(pack_path, &g->pack));
    check(muster_get_pack_info(g->pack, &g->map));
    for (int unit = 0; unit < UNIT_KINDS; ++unit) {
        check(muster_find_archetype(g->pack, units[unit], &g->archetypes[unit]));
    }
    for (int entry = 0; entry < LEDGER_SIZE; ++entry) {
        check(muster_find_variable(g->pack, entries[entry], &g->variables[entry]));
    }
    check(muster_find_variable(g->pack, "refund", &g->refund_variable));
    check(muster_create_sim(g->pack, &def, &g->sim));
    read_game(g);
}

void read_game(game* g) {
    muster_status status = muster_default_status();
    check(muster_get_status(g->sim, &status));
    g->tick = status.tick;
    for (int entry = 0; entry < LEDGER_SIZE; ++entry) {
        double value;
        check(muster_get_variable(g->sim, g->variables[entry], THE_KEEP, &value));
        g->ledger[entry] = (int)value;
    }
    const muster_team_info* teams;
    size_t count;
    check(muster_read_teams(g->sim, &teams, &count));
    g->horde = (muster_team_info){HORDE, 0, 0};
    for (size_t i = 0; i < count; ++i) {
        g->horde = teams[i].team == HORDE ? teams[i] : g->horde;
    }
    const bool horde_is_spent = g->ledger[WAVE] == g->map.spawner_count && g->horde.alive == 0;
    g->outcome = status.decided ? LOST : horde_is_spent ? WON : PLAYING;
}

int ticks_to_wave(const game* g) {
    return g->ledger[LAST_WAVE_TICK] + WAVE_SECONDS * g->map.tick_rate - g->tick;
}

static bool is_horde_near(const game* g, muster_vec3 place) {
    const muster_agent* nearby;
    size_t count;
    check(muster_query_cylinder(g->sim, place, MASONS_SAFE_DISTANCE, SKY, &nearby, &count));
    for (size_t i = 0; i < count; ++i) {
        muster_agent_info agent;
        check(muster_get_agent(g->sim, nearby[i], &agent));
        if (agent.team == HORDE) {
            return true;
        }
    }
    return false;
}

/* A wall runs along the longer side of its drag, and leaves out the pieces that do not fit. */
size_t free_sites(const game* g, const player_action* action, muster_site sites[MAX_SITES]) {
    const bool is_wall = action->kind == BUILD_WALL;
    const int dx = is_wall ? action->end_x - action->x : 0, dy = is_wall ? action->end_y - action->y : 0;
    const bool along_x = abs(dx) >= abs(dy);
    const int length = along_x ? dx : dy;
    size_t count = 0;
    for (int piece = 0; piece <= abs(length) / GRID && count < MAX_SITES; ++piece) {
        const int offset = piece * (length < 0 ? -GRID : GRID);
        const int x = action->x + (along_x ? offset : 0), y = action->y + (along_x ? 0 : offset);
        const muster_site site = {{x, y, 0}, 0, g->archetypes[is_wall ? WALL : TOWER], DEFENDERS};
        muster_fit fit;
        if (abs(x) < YARD_X && abs(y) < YARD_Y) {
            check(muster_check_site(g->sim, &site, &fit));
            if (fit.kind == MUSTER_FIT_OK && !is_horde_near(g, site.position)) {
                sites[count++] = site;
            }
        }
    }
    return count;
}

muster_agent building_at(const game* g, int x, int y) {
    const muster_agent* found;
    size_t count;
    check(muster_query_cylinder(g->sim, (muster_vec3){x, y, 0}, 0.1, SKY, &found, &count));
    for (size_t i = 0; i < count; ++i) {
        muster_agent_details details;
        check(muster_get_details(g->sim, found[i], &details));
        if (details.is_structure && details.tag != KEEP_TAG) {
            return found[i];
        }
    }
    return MUSTER_NO_AGENT;
}

/* A sale's is negative. A damaged building fetches less, or it would pay to sell each just before it fell. */
int price_of(const game* g, const player_action* action) {
    muster_site sites[MAX_SITES];
    muster_agent_details building;
    double refund;
    switch (action->kind) {
    case BUILD_WALL:
        return WALL_PRICE * (int)free_sites(g, action, sites);
    case BUILD_TOWER:
        return TOWER_PRICE;
    case RECRUIT:
        return RECRUITS_PRICE;
    case FIREBALL:
        return FIREBALL_PRICE;
    case UPGRADE:
        return g->ledger[UPGRADES] < MAX_UPGRADES ? UPGRADE_PRICE * (g->ledger[UPGRADES] + 1) : 0;
    case SELL:
        if (muster_get_details(g->sim, building_at(g, action->x, action->y), &building) != MUSTER_OK) {
            return 0;
        }
        check(muster_get_variable(g->sim, g->refund_variable, building.agent, &refund));
        return -((int)refund * (int)building.hit_points / (int)building.max_hit_points);
    default:
        return 0;
    }
}

const char* refusal_of(const game* g, const player_action* action) {
    muster_site sites[MAX_SITES];
    const int kind = action->kind;
    if (action->x < g->map.min_x || action->x > g->map.max_x || action->y < g->map.min_y ||
        action->y > g->map.max_y) {
        return "that is off the map";
    }
    if ((kind == BUILD_WALL || kind == BUILD_TOWER) && free_sites(g, action, sites) == 0) {
        return "build on free ground in the yard, away from the horde";
    }
    if (kind == SELL && building_at(g, action->x, action->y) == MUSTER_NO_AGENT) {
        return "there is nothing to sell there";
    }
    if (kind == FIREBALL && g->tick < g->ledger[FIREBALL_TICK]) {
        return "the fireball is not ready";
    }
    if (kind == UPGRADE && g->ledger[UPGRADES] == MAX_UPGRADES) {
        return "the towers have every upgrade";
    }
    if (kind == CALL_WAVE && g->ledger[WAVE] == g->map.spawner_count) {
        return "that was the last wave";
    }
    return price_of(g, action) > g->ledger[GOLD] ? "not enough gold" : NULL;
}

/* Returns a name for the new agent that commands can use at once. */
static muster_agent spawn(game* g, int32_t archetype, muster_vec3 position) {
    muster_agent_def def = muster_default_agent_def();
    def.archetype = archetype;
    def.position = position;
    def.team = DEFENDERS;
    def.tag = (muster_tag)(KEEP_TAG + ++g->ledger[TAGS_USED]);
    check(muster_spawn_agent(g->sim, &def, NULL));
    return MUSTER_TAGGED(def.tag);
}

static void build(game* g, const player_action* action) {
    muster_site sites[MAX_SITES];
    const size_t count = free_sites(g, action, sites);
    const double refund = (action->kind == BUILD_WALL ? WALL_PRICE : TOWER_PRICE) * REFUND_PERCENT / 100;
    for (size_t i = 0; i < count; ++i) {
        const muster_agent building = spawn(g, sites[i].archetype, sites[i].position);
        check(muster_set_variable(g->sim, g->refund_variable, &building, 1, &refund, 1));
    }
}

static void recruit(game* g) {
    for (int i = 0; i < RECRUITS; ++i) {
        muster_vec3 place = {i - RECRUITS / 2, KEEP_DOOR_Y, 0};
        check(muster_find_walkable(g->sim, g->archetypes[SOLDIER], DEFENDERS, place, &place));
        spawn(g, g->archetypes[SOLDIER], place);
    }
}

/* The list comes from a peer, so only the living soldiers in it are ordered. */
static void order_soldiers(game* g, const player_action* action) {
    muster_agent soldiers[MAX_SELECTED];
    muster_order_def order = muster_default_order_def();
    for (int i = 0; i < action->count; ++i) {
        muster_agent_info agent;
        if (muster_get_agent(g->sim, action->soldiers[i], &agent) == MUSTER_OK &&
            agent.archetype == g->archetypes[SOLDIER]) {
            soldiers[order.agent_count++] = agent.agent;
        }
    }
    order.kind = MUSTER_ORDER_ATTACK_MOVE;
    order.agents = soldiers;
    order.formation = MUSTER_FORMATION_BOX;
    order.goal = (muster_vec3){action->x, action->y, MUSTER_GROUND};
    if (order.agent_count > 0) {
        check(muster_give_order(g->sim, &order));
    }
}

static void cast_fireball(game* g, const player_action* action) {
    muster_blast_def blast = muster_default_blast_def();
    blast.position = (muster_vec3){action->x, action->y, FIREBALL_HEIGHT}; /* Above the walls. */
    blast.radius = FIREBALL_RADIUS;
    blast.damage = FIREBALL_DAMAGE;
    blast.falloff = 0.8;
    blast.knockback = FIREBALL_KNOCKBACK;
    blast.has_instigator = true;
    blast.instigator = THE_KEEP;
    blast.spares_team = true;
    blast.team = DEFENDERS;
    check(muster_set_off_blast(g->sim, &blast));
    check(muster_add_note(g->sim, "fireball"));
    g->ledger[FIREBALL_TICK] = g->tick + FIREBALL_SECONDS * g->map.tick_rate;
}

/* It reaches the towers that stand and those built later. The value for all teams stays the designer's. */
static void upgrade_towers(game* g) {
    const int32_t tower = g->archetypes[TOWER];
    const int percent = 100 + RATE_OF_FIRE_PERCENT * ++g->ledger[UPGRADES];
    double cooldown;
    check(muster_get_number_field(g->sim, tower, MUSTER_ALL_TEAMS, "attack.cooldown", &cooldown));
    check(muster_set_number_field(g->sim, tower, DEFENDERS, "attack.cooldown", cooldown * 100 / percent));
    check(muster_add_note(g->sim, "upgrade"));
}

/* The scenario has a spawner for each wave, in order. */
static void send_wave(game* g) {
    check(muster_spawn_wave(g->sim, g->ledger[WAVE]++));
    g->ledger[LAST_WAVE_TICK] = g->tick;
}

static void carry_out(game* g, const player_action* action) {
    g->ledger[GOLD] -= price_of(g, action);
    switch (action->kind) {
    case BUILD_WALL:
    case BUILD_TOWER:
        build(g, action);
        break;
    case SELL:
        check(muster_despawn_agent(g->sim, building_at(g, action->x, action->y)));
        break;
    case ORDER:
        order_soldiers(g, action);
        break;
    case RECRUIT:
        recruit(g);
        break;
    case FIREBALL:
        cast_fireball(g, action);
        break;
    case UPGRADE:
        upgrade_towers(g);
        break;
    case CALL_WAVE:
        send_wave(g);
        break;
    }
}

/* `actions` has each player's, in the same order on every peer. Each sees the ledger that the last left. */
void play_turn(game* g, const player_action* actions, int count) {
    int before[LEDGER_SIZE];
    memcpy(before, g->ledger, sizeof before);

    /* From the count of the dead, and not from events: a peer that has just loaded has none. */
    g->ledger[GOLD] += BOUNTY * ((int)g->horde.dead - g->ledger[KILLS_PAID]);
    g->ledger[KILLS_PAID] = (int)g->horde.dead;

    /* Queries do not see queued commands. So a turn builds or sells once, lest two take the same site. */
    bool masons_are_busy = false;
    for (const player_action* action = actions; action < actions + count; ++action) {
        const bool needs_masons =
            action->kind == BUILD_WALL || action->kind == BUILD_TOWER || action->kind == SELL;
        if (refusal_of(g, action) == NULL && !(needs_masons && masons_are_busy)) {
            carry_out(g, action);
            masons_are_busy = masons_are_busy || needs_masons;
        }
    }
    if (ticks_to_wave(g) <= 0 && g->ledger[WAVE] < g->map.spawner_count) {
        send_wave(g);
    }

    for (int entry = 0; entry < LEDGER_SIZE; ++entry) {
        const double value = g->ledger[entry];
        if (g->ledger[entry] != before[entry]) {
            check(muster_set_variable(g->sim, g->variables[entry], &THE_KEEP, 1, &value, 1));
        }
    }
    check(muster_step(g->sim));
    read_game(g);
}
