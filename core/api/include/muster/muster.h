/* Muster's runtime, for games. It is C99.
 *
 * Units    Metres, seconds and degrees, in the scenario's coordinates: right-handed, Z up. Yaw 0 faces +X and
 *          grows counter-clockwise. An agent's position is at its feet.
 * Errors   A function that does not return MUSTER_OK has changed nothing, its outputs included, and
 *          muster_last_error() says why. MUSTER_ERROR_FAULT is the one exception.
 * Handles  A handle of all zeros is null. A null or destroyed handle is an error, never a crash.
 * Structs  One that starts with `size` may grow in later versions. Start from its muster_default_ function,
 *          or set `size` and zero the rest: zero is always the default. The other structs never change.
 *          Enumerations may gain values.
 * Arrays   An array that a function gives belongs to the simulation. It is valid until that function is next
 *          called on that simulation, or the simulation is destroyed.
 * Text     UTF-8, and so are paths, on Windows too.
 * Threads  Any thread may call any function, but a simulation takes one call at a time. Packs and states may
 *          be shared freely.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* NOLINTBEGIN: this is C, and keeps to C's conventions. */

#define MUSTER_VERSION_MAJOR 0
#define MUSTER_VERSION_MINOR 2
#define MUSTER_VERSION_PATCH 0
#define MUSTER_VERSION_NUMBER                                                                                \
    (MUSTER_VERSION_MAJOR * 10000 + MUSTER_VERSION_MINOR * 100 + MUSTER_VERSION_PATCH)

#if defined(_WIN32) && defined(MUSTER_BUILDING_LIBRARY)
#define MUSTER_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define MUSTER_API __attribute__((visibility("default")))
#else
#define MUSTER_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Basics ---- */

/* An enum's size is up to the compiler, so each enumeration is a set of constants for a 32-bit integer. */
typedef int32_t muster_result;
enum {
    MUSTER_OK = 0,
    MUSTER_ERROR_ARGUMENT = 1,  /* A null pointer, or a value that is out of range or not finite. */
    MUSTER_ERROR_HANDLE = 2,    /* A handle that is null or destroyed. */
    MUSTER_ERROR_NOT_FOUND = 3, /* No such agent, archetype, gate or spawner; or the agent is gone. */
    MUSTER_ERROR_DATA = 4,      /* A pack, save or commands that are unreadable, damaged or too new. */
    MUSTER_ERROR_FILE = 5,      /* A recording that cannot be written. */
    MUSTER_ERROR_STATE = 6,     /* The call is not possible now, as in the middle of a tick. */
    MUSTER_ERROR_FAULT = 7,     /* Out of memory, or a bug. After one in a step, restore or destroy. */
    MUSTER_ERROR_NETWORK = 8    /* An address or a port that cannot be listened on. */
};

/* 0 is false, and anything else true. */
typedef int32_t muster_bool;

/* A scenario and its baked map. */
typedef struct muster_pack {
    uint64_t id;
} muster_pack;

/* One run of a pack. */
typedef struct muster_sim {
    uint64_t id;
} muster_sim;

/* A run as it stood between two ticks. */
typedef struct muster_state {
    uint64_t id;
} muster_state;

/* Ids count from 0, as in the editor, and are never used twice. */
typedef uint32_t muster_agent;
#define MUSTER_NO_AGENT 0xFFFFFFFFu

/* A game's own number for an agent, from 1 to MUSTER_MAX_TAG, which it chooses as it spawns one. Wherever a
 * function takes an agent, MUSTER_TAGGED(tag) names the newest with that tag. So in lockstep, where nobody
 * knows an id until the turn has run, each peer takes tags from a range of its own. A command for a tag that
 * no agent has does nothing. */
typedef uint32_t muster_tag;
#define MUSTER_NO_TAG 0u
#define MUSTER_MAX_TAG 0x1FFFFFFFu
#define MUSTER_TAGGED(tag) (0x40000000u + (tag))

typedef struct muster_vec2 {
    double x, y;
} muster_vec2;

typedef struct muster_vec3 {
    double x, y, z;
} muster_vec3;

/* A goal or a spawn point lies on the walkable surface nearest its z. This z means the lowest. */
#define MUSTER_GROUND (-1e30)

/* The MUSTER_VERSION_NUMBER of the library that is loaded. Peers in lockstep must agree on it. */
MUSTER_API int32_t muster_version(void);

/* Why this thread's latest failed call failed, in UTF-8. Never null, and valid until its next failure. */
MUSTER_API const char* muster_last_error(void);

/* How many results have been too large for fixed point, in all of this process's simulations. Anything but 0
 * is a bug in Muster: an agent may have moved wrongly, though alike on every machine. */
MUSTER_API uint64_t muster_overflow_count(void);

/* `alignment` is a power of two. Null means that there is no memory. */
typedef void* muster_allocate(size_t size, size_t alignment, void* user);
typedef void muster_release(void* block, size_t size, void* user);

/* Supplies the blocks that grow with the agents and the map, for the whole process. Any thread may call the
 * two. Two nulls bring back the standard ones. It is MUSTER_ERROR_STATE while a pack, a simulation or a state
 * holds such a block. */
MUSTER_API muster_result muster_set_allocator(muster_allocate* allocate, muster_release* release, void* user);

/* ---- Packs ---- */

/* It also takes a save that holds its pack. */
MUSTER_API muster_result muster_load_pack(const char* path, muster_pack* pack);

/* The bytes are not needed afterwards. */
MUSTER_API muster_result muster_load_pack_from_memory(const void* bytes, size_t size, muster_pack* pack);

/* Its simulations and states go on working. */
MUSTER_API muster_result muster_destroy_pack(muster_pack pack);

typedef struct muster_pack_info {
    uint32_t size;
    int32_t tick_rate; /* Ticks in a second. */
    int32_t archetype_count;
    int32_t gate_count;
    int32_t spawner_count;
    int32_t math; /* The scenario's muster_math. */
    double min_x, min_y, max_x, max_y;
    int32_t variable_count;
    int32_t reserved;
} muster_pack_info;

MUSTER_API muster_result muster_get_pack_info(muster_pack pack, muster_pack_info* info);

/* Archetypes, gates, spawners and variables go by their places in the scenario's lists. Names last as the
 * pack does. */
MUSTER_API muster_result muster_find_archetype(muster_pack pack, const char* name, int32_t* archetype);
MUSTER_API muster_result muster_find_gate(muster_pack pack, const char* name, int32_t* gate);
MUSTER_API muster_result muster_get_archetype_name(muster_pack pack, int32_t archetype, const char** name);
MUSTER_API muster_result muster_get_gate_name(muster_pack pack, int32_t gate, const char** name);
MUSTER_API muster_result muster_find_variable(muster_pack pack, const char* name, int32_t* variable);
MUSTER_API muster_result muster_get_variable_name(muster_pack pack, int32_t variable, const char** name);

typedef struct muster_team_style {
    uint32_t size;
    int32_t color;    /* 0xRRGGBB, or -1 if the scenario gives none. */
    const char* name; /* Empty if the scenario gives none. */
} muster_team_style;

MUSTER_API muster_result muster_get_team_style(muster_pack pack, int32_t team, muster_team_style* style);

/* As the pack has it. muster_get_field gives what a run has made of a field. */
typedef struct muster_archetype_info {
    uint32_t size;
    muster_bool is_structure;
    double radius;
    double height;
    double size_x, size_y; /* Of a structure's footprint: along the way that it faces, and across that. */
    double max_health;
    double speed;
    double range; /* 0 if it has no attack. */
    double cost;  /* 0 if it has none. */
} muster_archetype_info;

MUSTER_API muster_result muster_get_archetype_info(muster_pack pack, int32_t archetype,
                                                   muster_archetype_info* info);

/* ---- Simulations ---- */

typedef int32_t muster_math;
enum {
    MUSTER_MATH_OF_PACK = 0,
    MUSTER_MATH_FLOAT = 1, /* Faster. One build gives one run, on any number of threads. */
    MUSTER_MATH_FIXED = 2  /* For lockstep between different compilers and CPUs. */
};

/* A role changes what a simulation reports, and never its run. */
typedef int32_t muster_role;
enum {
    MUSTER_ROLE_STANDALONE = 0,
    MUSTER_ROLE_SERVER = 1, /* Queues its hash as a command once a second. Has no APPEARED or VANISHED. */
    MUSTER_ROLE_CLIENT = 2  /* Compares such hashes with its own, and reports MUSTER_EVENT_DIVERGED. */
};

typedef void muster_task(size_t begin, size_t end, void* context);

/* Must call `task` on ranges that cover 0 to `count` once, on any threads, and return when all have ended.
 * `grain` is about the shortest range worth a job. It is never called from inside a task. */
typedef void muster_parallel_for(size_t count, size_t grain, muster_task* task, void* context, void* user);

/* For a profiler. They are called round each stage of a tick, on the thread that steps. A name lasts for
 * ever. */
typedef void muster_begin_zone(const char* name, void* user);
typedef void muster_end_zone(void* user);

typedef struct muster_sim_def {
    uint32_t size;
    muster_math math;
    muster_role role;
    int32_t threads;                   /* 0 is one for each core. */
    muster_parallel_for* parallel_for; /* With this, a step uses no other thread, whatever `threads` is. */
    void* user;                        /* Handed to each function here. */
    uint64_t seed;                     /* Below 2^53. */
    muster_bool has_seed;              /* If not, the scenario's. */
    muster_bool no_interpolation;      /* Spares a server a copy of every agent's pose in each tick. */
    muster_begin_zone* begin_zone;     /* Give both, or neither. */
    muster_end_zone* end_zone;
} muster_sim_def;

/* Spawns the scenario's agents, which is tick 0. */
MUSTER_API muster_result muster_create_sim(muster_pack pack, const muster_sim_def* def, muster_sim* sim);

/* Finishes its recording, if it can. */
MUSTER_API muster_result muster_destroy_sim(muster_sim sim);

/* Takes the queued commands and computes one tick. If a tick has begun, it only finishes that one. */
MUSTER_API muster_result muster_step(muster_sim sim);

/* Computes the next of a tick's three sub-ticks, so that a game can spread a tick over display frames. The
 * first takes the queued commands; the other two move the agents, split so that they cost about the same.
 * Until the third, all that is read is of the tick before. The run is the same as with muster_step. */
MUSTER_API muster_result muster_step_subtick(muster_sim sim);

typedef struct muster_status {
    uint32_t size;
    int32_t tick;         /* The last one finished. */
    int32_t subtick;      /* The next to compute: 0 between ticks, or else 1 or 2. */
    float move_split;     /* The share of the agents that the next sub-tick 1 moves. */
    muster_bool decided;  /* A victory condition has fired. */
    int32_t winner;       /* A team, or -1 for none. */
    uint32_t agent_count; /* The living and the dying. */
} muster_status;

MUSTER_API muster_result muster_get_status(muster_sim sim, muster_status* status);

/* ---- Commands ----
 *
 * These are a run's only input. Each is checked at once, and queued for the next tick that begins. */

typedef int32_t muster_control;
enum {
    MUSTER_CONTROL_OWN = 0,
    MUSTER_CONTROL_PLAYER = 1,  /* Moved by muster_give_input. */
    MUSTER_CONTROL_EXTERNAL = 2 /* Placed by muster_drive_agent. */
};

typedef struct muster_agent_def {
    uint32_t size;
    int32_t archetype;
    muster_vec3 position;
    double yaw;
    muster_vec3 goal;
    const char* squad; /* May be null. */
    muster_bool has_goal;
    int32_t team; /* From 0 to 255. */
    muster_control control;
    int32_t reserved;
    muster_tag tag;
    float scale; /* From 0.25 to 4 times its archetype's size. 0 is 1. */
} muster_agent_def;

/* `agent`, which may be null, gets an id that commands can use at once. It is the agent's true id unless the
 * queue is taken: then those commands still reach it, but later ones must use its tag, or the id that its
 * APPEARED event gives. */
MUSTER_API muster_result muster_spawn_agent(muster_sim sim, const muster_agent_def* def, muster_agent* agent);

/* Takes it out of the run, which is neither a death nor a loss. */
MUSTER_API muster_result muster_despawn_agent(muster_sim sim, muster_agent agent);

/* One more of a spawner's waves; and the removal of all that a spawner has made. */
MUSTER_API muster_result muster_spawn_wave(muster_sim sim, int32_t spawner);
MUSTER_API muster_result muster_despawn_waves(muster_sim sim, int32_t spawner);

/* Short forms, for one agent that moves by itself. To return is to go back to where it spawned. */
MUSTER_API muster_result muster_move_agent(muster_sim sim, muster_agent agent, muster_vec3 goal);
MUSTER_API muster_result muster_stop_agent(muster_sim sim, muster_agent agent);
MUSTER_API muster_result muster_return_agent(muster_sim sim, muster_agent agent);

typedef int32_t muster_order_kind;
enum {
    MUSTER_ORDER_MOVE = 0,
    MUSTER_ORDER_ATTACK_MOVE = 1,
    MUSTER_ORDER_ATTACK_AGENT = 2,
    MUSTER_ORDER_ATTACK_GATE = 3,
    MUSTER_ORDER_HOLD = 4,
    MUSTER_ORDER_PATROL = 5,
    MUSTER_ORDER_STOP = 6
};

typedef int32_t muster_formation;
enum {
    MUSTER_FORMATION_NONE = 0,
    MUSTER_FORMATION_LINE = 1,
    MUSTER_FORMATION_COLUMN = 2,
    MUSTER_FORMATION_WEDGE = 3,
    MUSTER_FORMATION_BOX = 4
};

/* It goes to `agents`, and to all who match the `squad` and `team` given. */
typedef struct muster_order_def {
    uint32_t size;
    muster_order_kind kind;
    const muster_agent* agents; /* Those that have gone since they were selected are passed over. */
    size_t agent_count;
    const char* squad;
    muster_bool has_team;
    int32_t team;
    muster_bool queued; /* It waits for their earlier orders, and does not replace them. */

    /* For a move, an attack-move or a patrol. */
    muster_formation formation;
    muster_vec3 goal;
    const muster_vec3* via; /* Waypoints, on the lowest ground. */
    size_t via_count;
    double spacing; /* 0 suits the widest member. */
    double yaw;     /* The way that the formation faces at its goal. */
    muster_bool has_yaw;

    /* For an attack. */
    muster_agent target;
    int32_t gate;
    int32_t reserved;
} muster_order_def;

/* An order to a squad or a team also reaches its later waves, unless their spawner gives them a goal. */
MUSTER_API muster_result muster_give_order(muster_sim sim, const muster_order_def* def);

typedef int32_t muster_stance;
enum {
    MUSTER_STANCE_AGGRESSIVE = 0,
    MUSTER_STANCE_DEFENSIVE = 1, /* Goes only a few steps to meet an enemy. */
    MUSTER_STANCE_HOLD_FIRE = 2  /* Fights only by order. */
};

/* It lasts through their later orders. */
MUSTER_API muster_result muster_set_stance(muster_sim sim, const muster_agent* agents, size_t count,
                                           muster_stance stance);

/* Knocks it back. One tick's launches add up. `instigator` gets no credit, and may be MUSTER_NO_AGENT. */
MUSTER_API muster_result muster_launch_agent(muster_sim sim, muster_agent agent, muster_vec3 velocity,
                                             muster_agent instigator);

/* Multiplies its speed by 1 - strength, where `strength` is from 0 to 1. Slows stack. */
MUSTER_API muster_result muster_slow_agent(muster_sim sim, muster_agent agent, double strength,
                                           double seconds);

/* Hands an agent that moves by itself to a player, or takes it back. */
MUSTER_API muster_result muster_possess_agent(muster_sim sim, muster_agent agent, muster_bool possessed);

/* One tick of a player's stick, along the map's axes; a length of 1 is full speed. Others ignore it. */
MUSTER_API muster_result muster_give_input(muster_sim sim, muster_agent agent, double x, double y);

/* Places an agent whose control is external, which the crowd then avoids. Others ignore it. */
MUSTER_API muster_result muster_drive_agent(muster_sim sim, muster_agent agent, muster_vec3 position,
                                            double yaw);

/* For all. One that has fallen stays open. */
MUSTER_API muster_result muster_set_gate(muster_sim sim, int32_t gate, muster_bool open);

/* Opens it for a team and its allies, and shuts it to the rest. */
MUSTER_API muster_result muster_open_gate_for(muster_sim sim, int32_t gate, int32_t team);

typedef int32_t muster_link_kind;
enum { MUSTER_LINK_LADDER = 0, MUSTER_LINK_JUMP = 1, MUSTER_LINK_TELEPORTER = 2 };

typedef struct muster_link_def {
    uint32_t size;
    muster_link_kind kind;
    muster_vec3 from; /* Where one stands at each end. */
    muster_vec3 to;
    const char* const*
        users; /* Up to 32 names of archetypes, or tags. With none, every creature may use it. */
    size_t user_count;
    double duration;      /* Seconds for a crossing, or 0 for what suits its kind and length. */
    int32_t capacity;     /* How many may be on it at once, or 0 for what suits it. */
    muster_bool one_way;  /* It leads only from `from` to `to`. */
    muster_bool has_team; /* Only `team` and its allies may use it. */
    int32_t team;
} muster_link_def;

/* `link` is a number of the game's choice, from 0 to 1023. It replaces any link that has that number. The
 * scenario's own count from 0. */
MUSTER_API muster_result muster_add_link(muster_sim sim, int32_t link, const muster_link_def* def);

/* Those on a ladder's rungs fall. A number that no link has is passed over. */
MUSTER_API muster_result muster_remove_link(muster_sim sim, int32_t link);

/* Agents far from every viewer may think less often, if the scenario has logic levels of detail. So viewers
 * change the run. `viewer` is from 0 to 63, and `angle` is its field of view across, up to 360. */
MUSTER_API muster_result muster_set_viewer(muster_sim sim, int32_t viewer, muster_vec3 eye, double yaw,
                                           double angle);
MUSTER_API muster_result muster_remove_viewer(muster_sim sim, int32_t viewer);

/* The same for many agents in one call. Those that have gone since they were selected are passed over.
 * `goal_count` is 1, for one goal that they share, or `count`, for a goal each. */
MUSTER_API muster_result muster_move_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                            const muster_vec3* goals, size_t goal_count);
MUSTER_API muster_result muster_stop_agents(muster_sim sim, const muster_agent* agents, size_t count);
MUSTER_API muster_result muster_return_agents(muster_sim sim, const muster_agent* agents, size_t count);
MUSTER_API muster_result muster_despawn_agents(muster_sim sim, const muster_agent* agents, size_t count);
MUSTER_API muster_result muster_launch_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                              muster_vec3 velocity, muster_agent instigator);
MUSTER_API muster_result muster_slow_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                            double strength, double seconds);

/* A word for why the latest call queued what it did, such as "fireball", in up to 64 bytes of UTF-8. The
 * editor shows it on the timeline and in the explanation of each agent that it touched. */
MUSTER_API muster_result muster_add_note(muster_sim sim, const char* note);

/* ---- Effects ----
 *
 * Commands for one agent or many. Those that have gone since they were selected are passed over. An
 * `instigator` gets the credit, and may be MUSTER_NO_AGENT. Where values come with a count of their own, that
 * is 1, for one that all share, or the count of agents. */

/* Exactly that many hit points, whatever the armour, and never past the maximum. */
MUSTER_API muster_result muster_damage_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                              double amount, muster_agent instigator);
MUSTER_API muster_result muster_heal_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                            double amount);

typedef struct muster_blast_def {
    uint32_t size;
    muster_bool has_instigator;
    muster_vec3 position; /* On the ground, or above it. */
    double radius;        /* From 0.1 to 100. */
    double damage;        /* Armour counts. */
    double falloff;       /* The share of the damage and the knockback that is lost at the edge. */
    double knockback;     /* A speed, away from the centre. */
    muster_agent instigator;
    muster_bool spares_team; /* `team` and its allies are not hit. */
    int32_t team;
    int32_t reserved;
} muster_blast_def;

/* It hits every body and structure in the radius that nothing solid shields. */
MUSTER_API muster_result muster_set_off_blast(muster_sim sim, const muster_blast_def* def);

/* They neither move nor strike, and keep their orders. */
MUSTER_API muster_result muster_stun_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                            double seconds);

typedef struct muster_modifier_def {
    uint32_t size;
    int32_t reserved;
    double seconds;
    double speed_bonus;  /* From -1 to 99: 0.5 is half as fast again. */
    double damage_bonus; /* The same, for what its blows deal. */
    double armor_bonus;  /* Hit points off each blow that it takes. It may be negative. */
} muster_modifier_def;

/* Modifiers stack: speed and damage multiply, and armour adds up. */
MUSTER_API muster_result muster_modify_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                              const muster_modifier_def* def);

/* To the nearest place where each fits. They keep their orders. `yaws` is null, or has one for each position.
 */
MUSTER_API muster_result muster_teleport_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                                const muster_vec3* positions, const double* yaws,
                                                size_t position_count);

/* From 0.25 to 4 times their archetype's size. */
MUSTER_API muster_result muster_scale_agents(muster_sim sim, const muster_agent* agents, size_t count,
                                             double scale);

/* Their old team counts them as lost. */
MUSTER_API muster_result muster_change_team(muster_sim sim, const muster_agent* agents, size_t count,
                                            int32_t team);

/* They keep their ids, orders and share of health. */
MUSTER_API muster_result muster_change_archetype(muster_sim sim, const muster_agent* agents, size_t count,
                                                 int32_t archetype);

/* Hands them to the game's own physics, which places them with muster_drive_agent, or takes them back. They
 * keep their orders. */
MUSTER_API muster_result muster_set_puppets(muster_sim sim, const muster_agent* agents, size_t count,
                                            muster_bool puppets);

/* ---- Rules ---- */

#define MUSTER_ALL_TEAMS (-1)

/* Commands that change a field, such as "move.speed", for one team or for all. Archetypes that inherit it
 * follow. `json` is the value as a scenario file spells it. A later change for all also replaces a team's own
 * value. */
MUSTER_API muster_result muster_set_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                                          const char* json);
MUSTER_API muster_result muster_set_number_field(muster_sim sim, int32_t archetype, int32_t team,
                                                 const char* path, double value);

/* As of the last finished tick. A field of a group that the archetype lacks is "null", or as a number
 * MUSTER_ERROR_NOT_FOUND. */
MUSTER_API muster_result muster_get_field(muster_sim sim, int32_t archetype, int32_t team, const char* path,
                                          const char** json);
MUSTER_API muster_result muster_get_number_field(muster_sim sim, int32_t archetype, int32_t team,
                                                 const char* path, double* value);

/* Queues a change for all of each field in which a retuned pack differs from the run. Archetypes are matched
 * by name, and one that only one side has is passed over. */
MUSTER_API muster_result muster_load_archetypes(muster_sim sim, muster_pack retuned);

/* Allies do not fight one another. Each pair stands alone: an ally's ally may be an enemy. */
MUSTER_API muster_result muster_set_alliance(muster_sim sim, int32_t team, int32_t other, muster_bool allied);
MUSTER_API muster_result muster_are_allied(muster_sim sim, int32_t team, int32_t other, muster_bool* allied);

/* ---- A game's own AI and data ---- */

/* Each array is null, or has a value for each agent. Give either `velocities` or `goals`. */
typedef struct muster_steer_def {
    uint32_t size;
    int32_t reserved;
    const muster_agent* agents;
    size_t agent_count;
    const muster_vec2* velocities; /* Zero stands still. */
    const muster_vec3* goals;      /* Each finds its own route, as its archetype does. */
    const double* speeds;          /* For goals. Without them, each goes at its archetype's speed. */
    const double* yaws;            /* Without them, each faces the way that it goes. */
} muster_steer_def;

/* It lasts until their next such command or order. They avoid and collide as ever, strike what is in range,
 * and chase nothing. */
MUSTER_API muster_result muster_steer_agents(muster_sim sim, const muster_steer_def* def);

/* Each fights its target until that dies, and then goes on with its task. MUSTER_NO_AGENT ends the fight. An
 * archetype whose `perception.picksTargets` is false fights nobody else. */
MUSTER_API muster_result muster_set_targets(muster_sim sim, const muster_agent* agents, size_t count,
                                            const muster_agent* targets, size_t target_count);

/* A variable is a number that the scenario declares for every agent, within 2^53 of zero. */
MUSTER_API muster_result muster_set_variable(muster_sim sim, int32_t variable, const muster_agent* agents,
                                             size_t count, const double* values, size_t value_count);
MUSTER_API muster_result muster_add_to_variable(muster_sim sim, int32_t variable, const muster_agent* agents,
                                                size_t count, const double* values, size_t value_count);

/* ---- Lockstep and rollback ---- */

/* Each empties the queue into an array of up to 2 GiB that any machine can read. No commands are no bytes.
 * The first gives a line of JSON for each command, and the second a compact form for the network. Either form
 * gives the same run. */
MUSTER_API muster_result muster_take_commands(muster_sim sim, const void** bytes, size_t* size);
MUSTER_API muster_result muster_take_commands_binary(muster_sim sim, const void** bytes, size_t* size);

/* Queues what either of those gave, or several such arrays end to end. If any part is bad, none is queued. A
 * command for an agent that has gone since then does nothing. A tick takes up to 8,000,000 commands. */
MUSTER_API muster_result muster_add_commands(muster_sim sim, const void* bytes, size_t size);

typedef int32_t muster_command_kind;
enum {
    MUSTER_COMMAND_MOVE = 0,
    MUSTER_COMMAND_RETURN = 1,
    MUSTER_COMMAND_STOP = 2,
    MUSTER_COMMAND_LAUNCH = 3,
    MUSTER_COMMAND_SLOW = 4,
    MUSTER_COMMAND_INPUT = 5,
    MUSTER_COMMAND_DRIVE = 6,
    MUSTER_COMMAND_POSSESS = 7,
    MUSTER_COMMAND_GATE = 8,
    MUSTER_COMMAND_ORDER = 9,
    MUSTER_COMMAND_SPAWN_AGENT = 10,
    MUSTER_COMMAND_DESPAWN_AGENT = 11,
    MUSTER_COMMAND_SPAWN_WAVE = 12,
    MUSTER_COMMAND_DESPAWN_WAVES = 13,
    MUSTER_COMMAND_VIEWER = 14,
    MUSTER_COMMAND_CHECKSUM = 15, /* A server's hash. */
    MUSTER_COMMAND_DAMAGE = 16,
    MUSTER_COMMAND_HEAL = 17,
    MUSTER_COMMAND_BLAST = 18,
    MUSTER_COMMAND_STUN = 19,
    MUSTER_COMMAND_MODIFY = 20,
    MUSTER_COMMAND_TELEPORT = 21,
    MUSTER_COMMAND_SCALE = 22,
    MUSTER_COMMAND_TEAM = 23,
    MUSTER_COMMAND_ARCHETYPE = 24,
    MUSTER_COMMAND_PUPPET = 25,
    MUSTER_COMMAND_FIELD = 26,
    MUSTER_COMMAND_ALLIANCE = 27,
    MUSTER_COMMAND_STEER = 28,
    MUSTER_COMMAND_TARGET = 29,
    MUSTER_COMMAND_VARIABLE = 30,
    MUSTER_COMMAND_STANCE = 31,
    MUSTER_COMMAND_ADD_LINK = 32,
    MUSTER_COMMAND_REMOVE_LINK = 33
};

/* What a command names. A number that it does not name is -1. An agent may be named by MUSTER_TAGGED; a name
 * above those is of one that an earlier command of the same bytes spawns. */
typedef struct muster_command_info {
    uint32_t size;
    muster_command_kind kind;
    const muster_agent* agents; /* An order also goes to all who match its `squad` and `team`. */
    size_t agent_count;
    const char* squad;  /* Of an order or a new agent, or null. */
    muster_agent other; /* An attack's target, an instigator, or MUSTER_NO_AGENT. */
    int32_t team;       /* Any team that it names, or the first of an alliance. */
    int32_t archetype;
    int32_t gate; /* To open, to shut or to attack. */
    int32_t spawner;
    int32_t viewer;
    const muster_agent* targets; /* Those of muster_set_targets. */
    size_t target_count;
    int32_t other_team; /* The second of an alliance. */
    int32_t variable;
    muster_tag tag; /* A new agent's. */
    int32_t reserved;
    int32_t link; /* To add or to remove. */
    int32_t reserved_2;
} muster_command_info;

/* For a server that decides what a player may do. The first reads and checks bytes as muster_add_commands
 * does, but queues nothing. The second describes one command of the latest list, by its index from 0. */
MUSTER_API muster_result muster_list_commands(muster_sim sim, const void* bytes, size_t size, size_t* count);
MUSTER_API muster_result muster_get_listed_command(muster_sim sim, size_t index, muster_command_info* info);

/* The hash that the editor and `muster run` show for this tick. Only between ticks. */
MUSTER_API muster_result muster_get_hash(muster_sim sim, uint64_t* hash);

/* Only between ticks. It is a copy in memory, and does not hold the queued commands. */
MUSTER_API muster_result muster_save_state(muster_sim sim, muster_state* state);

/* Takes a state of any simulation with the same pack handle, math and seed. Drops the queued commands, and a
 * tick that has begun. A recording goes back with it, so then the state must be of this run's own past. */
MUSTER_API muster_result muster_restore_state(muster_sim sim, muster_state state);

MUSTER_API muster_result muster_destroy_state(muster_state state);

/* ---- Recordings ----
 *
 * A recording is made and written by a thread of Muster's own, so a step never waits for the disk. If the
 * disk falls far behind, frames are left out, but never commands or hashes. A pack or a save is never
 * replaced. */

/* Between any two ticks. The editor opens the file, and a crash loses less than a second of it. If `path`
 * exists, the recording grows as `path`.part, and replaces it when it is finished. */
MUSTER_API muster_result muster_start_recording(muster_sim sim, const char* path);

/* The same with no frames, and no keyframes but for its start. It is far smaller, but is shown only by
 * running it again. */
MUSTER_API muster_result muster_start_recording_commands(muster_sim sim, const char* path);

/* Waits for the disk. A full disk or a limit of the format ends a recording but never a step, and is reported
 * here. The file then opens up to where it ended. */
MUSTER_API muster_result muster_finish_recording(muster_sim sim);

/* Between ticks. From now on, at least the last `seconds` are kept in memory as a recording: up to 600, or 0
 * for none. Restoring a state from outside that stretch starts it afresh. */
MUSTER_API muster_result muster_keep_recent(muster_sim sim, double seconds);

/* For when a bug is seen. It returns at once, and the file appears whole, with all that was kept up to now.
 */
MUSTER_API muster_result muster_write_recent(muster_sim sim, const char* path);

/* Waits until those files are written, and reports the first that could not be. Destroying waits too. */
MUSTER_API muster_result muster_finish_writing_recent(muster_sim sim);

/* ---- Attaching the editor ---- */

typedef struct muster_listen_def {
    uint32_t size;
    int32_t port;              /* 0 takes any that is free. */
    const char* token;         /* A secret of 8 to 256 bytes, which the editor must give. */
    const char* address;       /* Numeric. By default 127.0.0.1. Nothing that is sent is encrypted. */
    muster_bool allow_control; /* An editor may pause, step and change fields: see muster_poll_editor. */
    int32_t reserved;
} muster_listen_def;

/* Between ticks. Lets editors attach, follow the game and scrub back over its recent ticks, which are a
 * minute unless muster_keep_recent chose. A step does the same work whoever is attached. `port` may be null.
 */
MUSTER_API muster_result muster_listen(muster_sim sim, const muster_listen_def* def, int32_t* port);
MUSTER_API muster_result muster_stop_listening(muster_sim sim);

/* A game that allows control calls this once before each tick, and leaves the tick out if it is `held`. It
 * queues the fields that an editor has changed, as commands. A hold ends when its editor goes, or is silent
 * for 5 s. */
MUSTER_API muster_result muster_poll_editor(muster_sim sim, muster_bool* held);

/* ---- Saved games ---- */

typedef int32_t muster_save_content;
enum {
    MUSTER_SAVE_STATE_ONLY = 0,
    MUSTER_SAVE_WITH_PACK = 1 /* The editor and `muster run` open such bytes as a file. */
};

/* A state as up to 2 GiB that any machine, and any later Muster, can load. It may run on another thread while
 * the simulation steps. The bytes belong to the state, and last until it is destroyed. */
MUSTER_API muster_result muster_state_to_bytes(muster_state state, muster_save_content content,
                                               const void** bytes, size_t* size);

/* Takes those bytes, or a file of `muster run --save` or the editor. They are not needed afterwards. The pack
 * must have the same content as the one that was played. The bytes need not be trusted: they are refused with
 * MUSTER_ERROR_DATA unless they are safe to step. */
MUSTER_API muster_result muster_state_from_bytes(muster_pack pack, const void* bytes, size_t size,
                                                 muster_state* state);

/* A simulation at the state's tick, with its math and seed. `def` leaves those two at their defaults, or
 * gives the same. No agent is reported as APPEARED: read them all. */
MUSTER_API muster_result muster_create_sim_from_state(muster_state state, const muster_sim_def* def,
                                                      muster_sim* sim);

/* ---- Reading ----
 *
 * Nothing here changes a run. The arrays of transforms, agents, details, variables and render levels all list
 * the living and the dying in order of id, so that one index serves them all. */

typedef struct muster_transform {
    muster_vec3 position;
    float rotation[4]; /* A quaternion (x, y, z, w) of yaw and tilt, for a model that faces +X with Z up. */
    float yaw;
    muster_agent agent;
} muster_transform;

/* `alpha` runs from 0, the tick before, to 1, the last tick. */
MUSTER_API muster_result muster_read_transforms(muster_sim sim, double alpha,
                                                const muster_transform** transforms, size_t* count);

/* As in that engine's export, for a model that faces the engine's own forward. */
typedef int32_t muster_axes;
enum {
    MUSTER_AXES_MUSTER = 0,
    MUSTER_AXES_UNREAL = 1, /* (100x, -100y, 100z), facing +X. */
    MUSTER_AXES_UNITY = 2,  /* (x, z, y), facing +Z. */
    MUSTER_AXES_GODOT = 3   /* (x, z, -y), facing -Z. */
};

/* Where transforms go in a game's own memory. A null pointer leaves that part out. */
typedef struct muster_transform_buffer {
    uint32_t size;
    muster_axes axes;
    float* positions;     /* Three for each agent. */
    float* rotations;     /* Four: a quaternion (x, y, z, w). */
    muster_agent* agents; /* One. */
    size_t stride;        /* The bytes from one agent to the next, in all three. 0 packs each by itself. */
    size_t capacity;      /* In agents. It is an error if that is less than the status's `agent_count`. */
    muster_vec3 origin;   /* Taken off each position first, so that floats stay precise far from zero. */
} muster_transform_buffer;

/* The quickest way to draw. `count` gets how many it wrote. */
MUSTER_API muster_result muster_write_transforms(muster_sim sim, double alpha,
                                                 const muster_transform_buffer* buffer, size_t* count);

typedef int32_t muster_behavior;
enum {
    MUSTER_BEHAVIOR_IDLE = 0,
    MUSTER_BEHAVIOR_TRAVEL = 1,
    MUSTER_BEHAVIOR_RETURN = 2,
    MUSTER_BEHAVIOR_STOP = 3,
    MUSTER_BEHAVIOR_APPEAR = 4,
    MUSTER_BEHAVIOR_SLEEP = 5,
    MUSTER_BEHAVIOR_PATROL = 6,
    MUSTER_BEHAVIOR_HOLD = 7,
    MUSTER_BEHAVIOR_DIE = 8,
    MUSTER_BEHAVIOR_FORMATION = 9,
    MUSTER_BEHAVIOR_REINFORCE = 10,
    MUSTER_BEHAVIOR_CHASE = 11,
    MUSTER_BEHAVIOR_ATTACK = 12,
    MUSTER_BEHAVIOR_STEERED = 13,
    MUSTER_BEHAVIOR_CHARGE = 14,
    MUSTER_BEHAVIOR_HEAL = 15,
    MUSTER_BEHAVIOR_ROUT = 16
};

typedef int32_t muster_attack_phase;
enum {
    MUSTER_ATTACK_NONE = 0,
    MUSTER_ATTACK_WIND_UP = 1,
    MUSTER_ATTACK_SWING = 2,
    MUSTER_ATTACK_FOLLOW_THROUGH = 3,
    MUSTER_ATTACK_COOLDOWN = 4,
    MUSTER_ATTACK_AIM_FAILED = 5
};

typedef struct muster_agent_info {
    muster_vec3 position;
    muster_vec3 velocity;
    muster_vec3 goal;
    muster_bool has_goal;
    muster_bool moving; /* It has not arrived. */
    muster_agent agent;
    muster_agent target; /* Or MUSTER_NO_AGENT. */
    int32_t archetype;
    int32_t team;
    muster_behavior behavior;
    muster_attack_phase attack_phase;
    float progress; /* From 0 to 1: through its attack phase, or through appearing or dying. */
    float health;   /* The share that is left. */
    float pressure; /* From 0, free, to 1, crushed. */
    float radius;   /* For a structure, that of the circle round its footprint. */
    float height;
    int32_t logic_level;
} muster_agent_info;

MUSTER_API muster_result muster_read_agents(muster_sim sim, const muster_agent_info** agents, size_t* count);
MUSTER_API muster_result muster_get_agent(muster_sim sim, muster_agent agent, muster_agent_info* info);

typedef struct muster_agent_details {
    double hit_points;
    double max_hit_points;
    muster_agent agent;
    muster_tag tag;
    float scale;
    muster_bool stunned;
    muster_control control; /* A puppet's is external. */
    muster_bool is_structure;
    float morale;   /* From 0, where it routs, to 1. Always 1 if its archetype has none. */
    int32_t attack; /* The one that it uses, or last did: 0, or 1 for its second attack. */
} muster_agent_details;

MUSTER_API muster_result muster_read_details(muster_sim sim, const muster_agent_details** details,
                                             size_t* count);
MUSTER_API muster_result muster_get_details(muster_sim sim, muster_agent agent,
                                            muster_agent_details* details);

/* Each variable has an array of its own. */
MUSTER_API muster_result muster_read_variable(muster_sim sim, int32_t variable, const double** values,
                                              size_t* count);
MUSTER_API muster_result muster_get_variable(muster_sim sim, int32_t variable, muster_agent agent,
                                             double* value);

typedef int32_t muster_event_kind;
enum {
    MUSTER_EVENT_APPEARED = 0,
    MUSTER_EVENT_STARTED = 1,
    MUSTER_EVENT_ARRIVED = 2,
    MUSTER_EVENT_RETURNED = 3,
    MUSTER_EVENT_LAUNCHED = 4,
    MUSTER_EVENT_LANDED = 5,
    MUSTER_EVENT_LOST = 6, /* Fell out of the world. */
    MUSTER_EVENT_WOKE = 7,
    MUSTER_EVENT_PATROLLED = 8,
    MUSTER_EVENT_CHASED = 9, /* Set off after `other`. */
    MUSTER_EVENT_AIM_FAILED = 10,
    MUSTER_EVENT_STRUCK = 11,   /* Its blow fell, or its projectile left. */
    MUSTER_EVENT_HIT = 12,      /* Lost `amount` hit points to `other`. */
    MUSTER_EVENT_DIED = 13,     /* Was killed by `other`. Its body stays until it has VANISHED. */
    MUSTER_EVENT_BLAST = 14,    /* Its blow burst over a radius of `amount`. A command's may have no agent. */
    MUSTER_EVENT_HIT_GATE = 15, /* Its blow took `amount` from a gate. */
    MUSTER_EVENT_FELLED_GATE = 16,
    MUSTER_EVENT_VANISHED = 17,
    MUSTER_EVENT_DIVERGED = 18, /* A client's hash was not the server's. It has no agent. */
    MUSTER_EVENT_HEALED = 19,   /* Gained `amount` hit points, from `other` if that is a healer. */
    MUSTER_EVENT_CHARGED = 20,  /* Rode into `other`, with a momentum of `amount` thousand kg m/s. */
    MUSTER_EVENT_ROUTED = 21,
    MUSTER_EVENT_RALLIED = 22
};

typedef struct muster_event {
    muster_vec3 position; /* Zero if its agent is gone. */
    float amount;
    muster_event_kind kind;
    muster_agent agent;
    muster_agent other; /* Or MUSTER_NO_AGENT. */
} muster_event;

/* The last tick's, in order of agent. There are none just after a restore. */
MUSTER_API muster_result muster_read_events(muster_sim sim, const muster_event** events, size_t* count);

typedef struct muster_tagged_event {
    muster_event event;
    muster_tag tag; /* Of `event.agent`, even if that has just gone. */
    muster_tag other_tag;
    int32_t archetype; /* Of `event.agent`, or -1 if that is gone. */
    int32_t team;      /* The same. */
    int32_t gate;      /* That was hit or felled, or -1. */
    int32_t reserved;
} muster_tagged_event;

/* The same events, with what a game needs to act on them. */
MUSTER_API muster_result muster_read_tagged_events(muster_sim sim, const muster_tagged_event** events,
                                                   size_t* count);

typedef struct muster_team_info {
    int32_t team;
    uint32_t alive;
    uint32_t dead;
} muster_team_info;

typedef struct muster_gate_info {
    muster_bool open; /* To all. */
    float health;     /* The share that is left; 1 if it cannot be attacked. */
} muster_gate_info;

typedef struct muster_projectile {
    muster_vec3 position;
    muster_vec3 velocity;
    int32_t archetype; /* Of whoever shot it. */
    int32_t team;
} muster_projectile;

MUSTER_API muster_result muster_read_teams(muster_sim sim, const muster_team_info** teams, size_t* count);
MUSTER_API muster_result muster_read_gates(muster_sim sim, const muster_gate_info** gates, size_t* count);
/* Both are 0 if it cannot be attacked. */
MUSTER_API muster_result muster_get_gate_hit_points(muster_sim sim, int32_t gate, double* hit_points,
                                                    double* maximum);
/* Whether the gate lets that team through. */
MUSTER_API muster_result muster_gate_admits(muster_sim sim, int32_t gate, int32_t team, muster_bool* admits);
MUSTER_API muster_result muster_read_projectiles(muster_sim sim, const muster_projectile** projectiles,
                                                 size_t* count);

typedef struct muster_camera_def {
    uint32_t size;
    int32_t view; /* From 0 to 15. Each view remembers its last levels, so that they do not flicker. */
    muster_vec3 position;
    double field_of_view; /* From the bottom to the top, below 180. 0 is 60. */
    double ortho_height;  /* For a camera with no perspective: the metres from the bottom to the top. */
} muster_camera_def;

#define MUSTER_RENDER_HIDDEN 5

typedef struct muster_render_lod {
    muster_agent agent;
    float screen_size; /* The share of the view's height that it fills. */
    uint8_t level;     /* From 0, the nearest, to 4; or MUSTER_RENDER_HIDDEN, with the next three 0. */
    uint8_t is_actor;  /* A jointed figure of its own, and not an instance. */
    uint8_t mesh;
    uint8_t blend; /* How many poses to mix. */
} muster_render_lod;

/* By size alone: culling is left to the engine. */
MUSTER_API muster_result muster_read_render_lods(muster_sim sim, const muster_camera_def* camera,
                                                 const muster_render_lod** lods, size_t* count);

/* ---- Queries ----
 *
 * They answer for the last finished tick, and change no run. They use the fixed-point map, so lockstep peers
 * that ask the same thing at the same tick get the same answer. */

/* The living whose bodies or footprints touch an upright cylinder or a box, in order of id. */
MUSTER_API muster_result muster_query_cylinder(muster_sim sim, muster_vec3 base, double radius, double height,
                                               const muster_agent** agents, size_t* count);
MUSTER_API muster_result muster_query_box(muster_sim sim, muster_vec3 low, muster_vec3 high,
                                          const muster_agent** agents, size_t* count);

typedef int32_t muster_hit_kind;
enum {
    MUSTER_HIT_NOTHING = 0,
    MUSTER_HIT_MAP = 1,
    MUSTER_HIT_GATE = 2,  /* One that is shut. */
    MUSTER_HIT_AGENT = 4, /* A living one: an upright cylinder, or a structure's box. */
    MUSTER_HIT_ANY = 7
};

typedef struct muster_hit {
    muster_vec3 position;
    muster_vec3 normal;
    double fraction; /* Of the way; 1 for MUSTER_HIT_NOTHING. */
    muster_hit_kind kind;
    uint32_t id; /* Of the agent or the gate. */
} muster_hit;

/* The first hit among `kinds`, which are or-ed together. An agent that the ray starts in is passed over. */
MUSTER_API muster_result muster_cast_ray(muster_sim sim, muster_vec3 from, muster_vec3 to,
                                         muster_hit_kind kinds, muster_hit* hit);

/* A journey that an agent of that archetype and team might make. */
typedef struct muster_route_def {
    uint32_t size;
    int32_t archetype;
    muster_vec3 from;
    muster_vec3 to;
    int32_t team;
    muster_bool breaches; /* It breaks through what is quicker to break, as one on an attack-move does. */
} muster_route_def;

typedef struct muster_path {
    uint32_t size;
    muster_bool reached;       /* If not, it ends at the nearest place, or at what it would break. */
    const muster_vec3* points; /* From the start. There are none if the archetype fits nowhere. */
    size_t point_count;
    double length;
    muster_agent structure; /* The structure that it would break, or that shuts it out; or MUSTER_NO_AGENT. */
    int32_t gate;           /* The same for a gate; or -1. */
} muster_path;

/* The way that such an agent would go. The first call for an archetype that no agent has may take as long as
 * many ticks. */
MUSTER_API muster_result muster_find_path(muster_sim sim, const muster_route_def* def, muster_path* path);

/* It takes no search, so it is cheap enough for every frame. With `breaches`, what it can break is no bar. */
MUSTER_API muster_result muster_can_reach(muster_sim sim, const muster_route_def* def,
                                          muster_bool* reachable);

/* The height of the surface nearest the point's z. Off the map, or over a void, it is MUSTER_ERROR_NOT_FOUND.
 */
MUSTER_API muster_result muster_get_ground_height(muster_sim sim, muster_vec3 point, double* height);

/* The nearest place where such an agent fits and may walk. If it fits nowhere, it is MUSTER_ERROR_NOT_FOUND.
 */
MUSTER_API muster_result muster_find_walkable(muster_sim sim, int32_t archetype, int32_t team,
                                              muster_vec3 point, muster_vec3* nearest);

/* A structure that a player might build. muster_spawn_agent builds it, whether it fits or not. */
typedef struct muster_site {
    muster_vec3 position;
    double yaw;
    int32_t archetype;
    int32_t team;
} muster_site;

typedef int32_t muster_fit_kind;
enum {
    MUSTER_FIT_OK = 0, /* Agents are no bar: they are put out beside it. */
    MUSTER_FIT_OFF_MAP = 1,
    MUSTER_FIT_BAD_GROUND = 2, /* Too steep, broken, forbidden or low-roofed. */
    MUSTER_FIT_WALL = 3,
    MUSTER_FIT_STRUCTURE = 4,
    MUSTER_FIT_GATE = 5 /* Open or shut. */
};

typedef struct muster_fit {
    muster_fit_kind kind;
    uint32_t id; /* Of the structure or the gate. */
} muster_fit;

/* It may lie flush against others. */
MUSTER_API muster_result muster_check_site(muster_sim sim, const muster_site* site, muster_fit* fit);

/* Whether that journey can be made now, and could not be once all of these stood. */
MUSTER_API muster_result muster_would_cut_off(muster_sim sim, const muster_site* sites, size_t count,
                                              const muster_route_def* def, muster_bool* cut_off);

/* ---- Defaults ----
 *
 * These are compiled into the caller, so that each `size` is that of the header it was built with. */

#define MUSTER_DEFAULT(name)                                                                                 \
    static inline muster_##name muster_default_##name(void) {                                                \
        muster_##name value;                                                                                 \
        memset(&value, 0, sizeof value);                                                                     \
        value.size = sizeof value;                                                                           \
        return value;                                                                                        \
    }

MUSTER_DEFAULT(pack_info)        /* muster_default_pack_info() */
MUSTER_DEFAULT(sim_def)          /* muster_default_sim_def() */
MUSTER_DEFAULT(listen_def)       /* muster_default_listen_def() */
MUSTER_DEFAULT(status)           /* muster_default_status() */
MUSTER_DEFAULT(agent_def)        /* muster_default_agent_def() */
MUSTER_DEFAULT(order_def)        /* muster_default_order_def() */
MUSTER_DEFAULT(camera_def)       /* muster_default_camera_def() */
MUSTER_DEFAULT(archetype_info)   /* muster_default_archetype_info() */
MUSTER_DEFAULT(route_def)        /* muster_default_route_def() */
MUSTER_DEFAULT(path)             /* muster_default_path() */
MUSTER_DEFAULT(command_info)     /* muster_default_command_info() */
MUSTER_DEFAULT(team_style)       /* muster_default_team_style() */
MUSTER_DEFAULT(blast_def)        /* muster_default_blast_def() */
MUSTER_DEFAULT(link_def)         /* muster_default_link_def() */
MUSTER_DEFAULT(modifier_def)     /* muster_default_modifier_def() */
MUSTER_DEFAULT(steer_def)        /* muster_default_steer_def() */
MUSTER_DEFAULT(transform_buffer) /* muster_default_transform_buffer() */

#undef MUSTER_DEFAULT

#ifdef __cplusplus
}
#endif

/* NOLINTEND */
