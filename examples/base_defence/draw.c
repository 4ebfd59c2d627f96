/* Draws the battle from above, the preview of the tool in hand, and the panel. It changes nothing. */
#include "game.h"

#include <SDL.h>

enum { FLASH_TICKS = 10, MESSAGE_TICKS = 90, DOT = 2, LETTER = 4 * DOT, LINE = 22, MARGIN = 10, BAR = 160 };
enum { GRASS = 0x26331f, YARD = 0x34422a, PANEL = 0x14161a, WHITE = 0xf0f0e8, GREY = 0x98a0a8, BLACK = 0 };
enum { GREEN = 0x60e070, AMBER = 0xffc040, RED = 0xf04838, FIRE = 0xff8820, SOLID = 255, FAINT = 130 };
static const int UNIT_COLORS[UNIT_KINDS] = {0x5878c8, 0xa8a8a0, 0x70a8e0, 0x80e0ff,
                                            0xc85848, 0xe8a060, 0xc060e0};

static void set_color(const game_view* view, int rgb, int opacity) {
    SDL_SetRenderDrawColor(view->renderer, (Uint8)(rgb >> 16), (Uint8)(rgb >> 8), (Uint8)rgb, (Uint8)opacity);
}

static void fill_pixels(const game_view* view, double x, double y, double width, double height) {
    SDL_RenderFillRectF(view->renderer, &(SDL_FRect){(float)x, (float)y, (float)width, (float)height});
}

/* In metres, about its centre. The map's y runs up, and the window's down. */
static void fill(const game_view* view, const game* g, double x, double y, double width, double height) {
    fill_pixels(view, (x - width / 2 - g->map.min_x) * PIXELS_PER_METRE,
                (g->map.max_y - y - height / 2) * PIXELS_PER_METRE, width * PIXELS_PER_METRE,
                height * PIXELS_PER_METRE);
}

static void fill_circle(const game_view* view, const game* g, double x, double y, double radius) {
    const int rows = (int)(radius * PIXELS_PER_METRE);
    for (int row = -rows; row <= rows; ++row) {
        const double half = SDL_sqrt(rows * rows - row * row);
        fill_pixels(view, (x - g->map.min_x) * PIXELS_PER_METRE - half,
                    SDL_floor((g->map.max_y - y) * PIXELS_PER_METRE) + row, 2 * half, 1);
    }
}

/* Each glyph is five rows of three dots, an octal digit for each row. Returns where the text ends. */
static int print(const game_view* view, int x, int y, int color, const char* text) {
    static const char letters[] = "0123456789abcdefghijklmnopqrstuvwxyz/:,+";
    static const int glyphs[] = {075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
                                 075757, 075717, 025755, 065656, 034443, 065556, 074647, 074644,
                                 034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
                                 025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
                                 055775, 055255, 055222, 071247, 011244, 002020, 000024, 002720};
    set_color(view, PANEL, *text != '\0' ? SOLID : 0);
    fill_pixels(view, x - DOT, y - DOT, (double)strlen(text) * LETTER + DOT, 7 * DOT);
    set_color(view, color, SOLID);
    for (; *text != '\0'; ++text, x += LETTER) {
        const char* letter = strchr(letters, *text);
        for (int dot = 0; letter != NULL && dot < 15; ++dot) {
            if (glyphs[letter - letters] >> (14 - dot) & 1) {
                fill_pixels(view, x + dot % 3 * DOT, y + dot / 3 * DOT, DOT, DOT);
            }
        }
    }
    return x;
}

static muster_archetype_info shape_of(const game* g, int32_t archetype) {
    muster_archetype_info shape = muster_default_archetype_info();
    check(muster_get_archetype_info(g->pack, archetype, &shape));
    return shape;
}

static bool is_selected(const game_view* view, muster_agent agent) {
    for (int i = 0; i < view->order.count; ++i) {
        if (view->order.soldiers[i] == agent) {
            return true;
        }
    }
    return false;
}

static void draw_agents(const game_view* view, const game* g, double alpha) {
    const muster_transform* poses;
    const muster_agent_info* agents;
    size_t count;
    check(muster_read_transforms(g->sim, alpha, &poses, &count));
    check(muster_read_agents(g->sim, &agents, &count));
    /* One kind at a time, so that SDL can batch them. */
    for (int unit = 0; unit < UNIT_KINDS; ++unit) {
        const muster_archetype_info shape = shape_of(g, g->archetypes[unit]);
        const double size = shape.is_structure ? shape.size_x - 0.2 : 2 * shape.radius;
        for (size_t i = 0; i < count; ++i) {
            if (agents[i].archetype != g->archetypes[unit]) {
                continue;
            }
            const muster_vec3 at = poses[i].position;
            const bool selected = unit == SOLDIER && is_selected(view, agents[i].agent);
            set_color(view, selected ? WHITE : UNIT_COLORS[unit],
                      agents[i].behavior == MUSTER_BEHAVIOR_DIE ? FAINT / 2 : SOLID);
            fill(view, g, at.x, at.y, size, size);
            if (shape.is_structure && agents[i].health < 1) {
                const double lost = size * (1 - agents[i].health); /* Damage darkens it from the top. */
                set_color(view, BLACK, FAINT);
                fill(view, g, at.x, at.y + (size - lost) / 2, size, lost);
            }
        }
    }
}

/* Events last for a tick, so the view remembers those that it shows for longer. */
void add_flashes(game_view* view, const game* g) {
    const muster_event* events;
    size_t count;
    check(muster_read_events(g->sim, &events, &count));
    for (size_t i = 0; i < count; ++i) {
        if (events[i].kind == MUSTER_EVENT_BLAST) {
            view->flashes[view->flash_count++ % MAX_FLASHES] =
                (struct flash){events[i].position, events[i].amount, g->tick};
        }
    }
}

static void draw_fire(const game_view* view, const game* g) {
    const muster_projectile* shots;
    size_t count;
    check(muster_read_projectiles(g->sim, &shots, &count));
    set_color(view, AMBER, SOLID);
    for (size_t i = 0; i < count; ++i) {
        fill(view, g, shots[i].position.x, shots[i].position.y, 0.5, 0.5);
    }
    for (unsigned i = 0; i < view->flash_count && i < MAX_FLASHES; ++i) {
        const struct flash* flash = &view->flashes[i];
        const int ticks_left = flash->tick + FLASH_TICKS - g->tick;
        if (ticks_left > 0) {
            set_color(view, FIRE, SOLID * ticks_left / (FLASH_TICKS + 1));
            fill_circle(view, g, flash->position.x, flash->position.y, flash->radius);
        }
    }
}

/* The horde breaks through walls, but soldiers never break their own. So sealing the base gets a warning. */
static bool would_shut_in(const game* g, const muster_site* sites, size_t count) {
    muster_route_def way_out = muster_default_route_def();
    muster_bool cut_off;
    way_out.archetype = g->archetypes[SOLDIER];
    way_out.team = DEFENDERS;
    way_out.from = (muster_vec3){0, KEEP_DOOR_Y, MUSTER_GROUND};
    way_out.to = (muster_vec3){2 * YARD_X, 0, MUSTER_GROUND};
    check(muster_would_cut_off(g->sim, sites, count, &way_out, &cut_off));
    return cut_off;
}

/* It asks the rules what a click would do, so the two cannot disagree. */
static void draw_preview(const game_view* view, const game* g) {
    const player_action action = action_at_mouse(view);
    const muster_vec2 a = view->drag_start, b = view->mouse;
    const bool refused = refusal_of(g, &action) != NULL;
    bool shuts_in = false;
    set_color(view, refused ? RED : GREEN, FAINT);
    if (action.kind == ORDER) {
        set_color(view, WHITE, view->dragging ? FAINT / 3 : 0);
        fill(view, g, (a.x + b.x) / 2, (a.y + b.y) / 2, SDL_fabs(a.x - b.x), SDL_fabs(a.y - b.y));
        return;
    } else if (action.kind == FIREBALL) {
        set_color(view, refused ? GREY : FIRE, FAINT / 2);
        fill_circle(view, g, action.x, action.y, FIREBALL_RADIUS);
    } else if (action.kind == SELL) {
        fill(view, g, action.x, action.y, GRID, GRID);
    } else {
        const muster_archetype_info shape =
            shape_of(g, g->archetypes[action.kind == BUILD_WALL ? WALL : TOWER]);
        muster_site sites[MAX_SITES];
        const size_t count = free_sites(g, &action, sites);
        shuts_in = count > 0 && would_shut_in(g, sites, count);
        set_color(view, WHITE, shape.range > 0 ? FAINT / 8 : 0);
        fill_circle(view, g, action.x, action.y, shape.range + shape.size_x / 2);
        set_color(view, refused ? RED : shuts_in ? AMBER : GREEN, FAINT);
        for (size_t i = 0; i < count; ++i) {
            fill(view, g, sites[i].position.x, sites[i].position.y, shape.size_x, shape.size_y);
        }
        if (count == 0) {
            fill(view, g, action.x, action.y, shape.size_x, shape.size_y);
        }
    }
    char label[64];
    const int price = price_of(g, &action);
    SDL_snprintf(label, sizeof label, "%s%d%s", price < 0 ? "+" : "", SDL_abs(price),
                 shuts_in ? ", shuts your soldiers in" : "");
    print(view, (int)((b.x - g->map.min_x) * PIXELS_PER_METRE) + LINE,
          (int)((g->map.max_y - b.y) * PIXELS_PER_METRE) - LINE, refused ? RED : AMBER,
          price != 0 ? label : "");
}

/* Returns where the next thing in the panel goes. */
static int draw_bar(const game_view* view, int x, int y, const char* name, int color, double share) {
    x = print(view, x, y, WHITE, name) + LETTER;
    set_color(view, GREY, FAINT / 2);
    fill_pixels(view, x, y, BAR, 5 * DOT);
    set_color(view, color, SOLID);
    fill_pixels(view, x, y, BAR * SDL_min(share, 1), 5 * DOT);
    return x + BAR + 3 * LETTER;
}

static void draw_panel(const game_view* view, const game* g) {
    static const struct {
        int kind;
        const char* text;
    } keys[] = {{ORDER, "1:select"},
                {BUILD_WALL, "2:wall"},
                {BUILD_TOWER, "3:tower"},
                {SELL, "4:sell"},
                {FIREBALL, "5:fireball"},
                {RECRUIT, "r:recruit"},
                {UPGRADE, "u:faster towers"},
                {CALL_WAVE, "n:next wave"},
                {WAIT, "f5:save"},
                {WAIT, "f9:load"}};
    const int top = (int)(g->map.max_y - g->map.min_y) * PIXELS_PER_METRE, y = top + MARGIN;
    const int recharge = FIREBALL_SECONDS * g->map.tick_rate;
    char text[128];
    muster_agent_info keep;
    check(muster_get_agent(g->sim, MUSTER_TAGGED(KEEP_TAG), &keep));
    set_color(view, PANEL, SOLID);
    fill_pixels(view, 0, top, (g->map.max_x - g->map.min_x) * PIXELS_PER_METRE, PANEL_HEIGHT);

    SDL_snprintf(text, sizeof text, "gold %-7d", g->ledger[GOLD]);
    int x = draw_bar(view, print(view, MARGIN, y, AMBER, text), y, "keep", GREEN, keep.health);
    x = draw_bar(view, x, y, "fireball", FIRE, 1 - (double)(g->ledger[FIREBALL_TICK] - g->tick) / recharge);
    SDL_snprintf(text, sizeof text, "horde %-6u killed %-7u wave %d/%d", g->horde.alive, g->horde.dead,
                 g->ledger[WAVE], g->map.spawner_count);
    x = print(view, x, y, WHITE, text);
    SDL_snprintf(text, sizeof text, ", next in %d", ticks_to_wave(g) / g->map.tick_rate + 1);
    print(view, x, y, WHITE, g->ledger[WAVE] < g->map.spawner_count ? text : "");

    x = MARGIN;
    for (size_t i = 0; i < SDL_arraysize(keys); ++i) {
        const int kind = keys[i].kind;
        const int price =
            kind == RECRUIT || kind == UPGRADE ? price_of(g, &(player_action){.kind = kind}) : 0;
        SDL_snprintf(text, sizeof text, price > 0 ? "%s %d" : "%s", keys[i].text, price);
        x = print(view, x, y + LINE, kind == view->tool ? GREEN : GREY, text) + 3 * LETTER;
    }
    if (g->outcome != PLAYING) {
        print(view, MARGIN, y + 2 * LINE, g->outcome == WON ? GREEN : RED,
              g->outcome == WON ? "the horde is spent: you have won" : "the keep has fallen");
    } else if (view->message != NULL && g->tick < view->message_tick + MESSAGE_TICKS) {
        print(view, MARGIN, y + 2 * LINE, AMBER, view->message);
    } else {
        print(view, MARGIN, y + 2 * LINE, GREY,
              "hold the keep: drag to select or to lay a wall, right click to send soldiers");
    }
}

void draw(const game_view* view, const game* g, double alpha) {
    set_color(view, GRASS, SOLID);
    SDL_RenderClear(view->renderer);
    set_color(view, YARD, SOLID);
    fill(view, g, 0, 0, 2 * YARD_X, 2 * YARD_Y);
    draw_agents(view, g, alpha);
    draw_fire(view, g);
    draw_preview(view, g);
    draw_panel(view, g);
    SDL_RenderPresent(view->renderer);
}
