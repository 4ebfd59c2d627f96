/* The window: it turns the mouse and the keys into actions, and keeps the game to its tick rate. */
#include "game.h"

#define SDL_MAIN_HANDLED /* It stays a console program on Windows, for the sake of stdin and stdout. */
#include <SDL.h>

enum { FRAME_MILLISECONDS = 8 };

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

void open_view(game_view* view, const game* g) {
    const int width = (int)(g->map.max_x - g->map.min_x) * PIXELS_PER_METRE;
    const int height = (int)(g->map.max_y - g->map.min_y) * PIXELS_PER_METRE + PANEL_HEIGHT;
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(width, height, SDL_WINDOW_RESIZABLE,
                                                                     &view->window, &view->renderer) != 0) {
        fail(SDL_GetError());
    }
    SDL_SetWindowTitle(view->window, "Base defence");
    SDL_RenderSetLogicalSize(view->renderer, width, height);
    SDL_SetRenderDrawBlendMode(view->renderer, SDL_BLENDMODE_BLEND);
    view->tool = view->order.kind = ORDER;
    view->last_tick_time = now();
}

void close_view(game_view* view) {
    SDL_DestroyRenderer(view->renderer);
    SDL_DestroyWindow(view->window);
    SDL_Quit();
}

static void say(game_view* view, const game* g, const char* message) {
    view->message = message;
    view->message_tick = g->tick;
}

/* A wall fills a square of the grid, and a tower the four round a corner. */
static int snapped(double metres, int tool) {
    if (tool == BUILD_WALL || tool == SELL) {
        return (int)SDL_floor(metres / GRID) * GRID + GRID / 2;
    }
    const int step = tool == BUILD_TOWER ? GRID : 1;
    return (int)SDL_floor(metres / step + 0.5) * step;
}

player_action action_at_mouse(const game_view* view) {
    const int tool = view->tool;
    const muster_vec2 start = view->dragging && tool == BUILD_WALL ? view->drag_start : view->mouse;
    return (player_action){.kind = tool,
                           .x = snapped(start.x, tool),
                           .y = snapped(start.y, tool),
                           .end_x = snapped(view->mouse.x, tool),
                           .end_y = snapped(view->mouse.y, tool)};
}

static void select_soldiers(game_view* view, const game* g) {
    const muster_vec2 a = view->drag_start, b = view->mouse;
    const muster_vec3 low = {SDL_min(a.x, b.x), SDL_min(a.y, b.y), 0};
    const muster_vec3 high = {SDL_max(a.x, b.x), SDL_max(a.y, b.y), 1};
    const muster_agent* found;
    size_t count;
    check(muster_query_box(g->sim, low, high, &found, &count));
    view->order.count = 0;
    for (size_t i = 0; i < count && view->order.count < MAX_SELECTED; ++i) {
        muster_agent_info agent;
        check(muster_get_agent(g->sim, found[i], &agent));
        if (agent.archetype == g->archetypes[SOLDIER]) {
            view->order.soldiers[view->order.count++] = found[i];
        }
    }
}

static void load(game_view* view, game* g) {
    if (!view->may_load) {
        say(view, g, "no loading in lockstep or while recording");
    } else if (load_game(g, view->save_path)) {
        view->order.count = 0;
        view->flash_count = 0;
        say(view, g, "loaded");
    } else {
        say(view, g, "there is no save of this game to load");
    }
}

static void on_key(game_view* view, game* g, SDL_Keycode key, player_action* action) {
    static const int tools[] = {ORDER, BUILD_WALL, BUILD_TOWER, SELL, FIREBALL};
    if (key >= SDLK_1 && key <= SDLK_5) {
        view->tool = tools[key - SDLK_1];
    } else if (key == SDLK_ESCAPE) {
        view->tool = ORDER;
        view->dragging = false;
    } else if (key == SDLK_r || key == SDLK_u || key == SDLK_n) {
        action->kind = key == SDLK_r ? RECRUIT : key == SDLK_u ? UPGRADE : CALL_WAVE;
    } else if (key == SDLK_F5 && g->outcome == PLAYING) {
        say(view, g, save_game(g, view->save_path) ? "saved" : "cannot write the save");
    } else if (key == SDLK_F9) {
        load(view, g);
    }
}

static void on_event(game_view* view, game* g, const SDL_Event* event, player_action* action) {
    if (event->type == SDL_QUIT) {
        view->closed = true;
    } else if (event->type == SDL_KEYDOWN && !event->key.repeat) {
        on_key(view, g, event->key.keysym.sym, action);
    } else if (event->type == SDL_MOUSEMOTION) {
        view->mouse.x = g->map.min_x + (double)event->motion.x / PIXELS_PER_METRE;
        view->mouse.y = g->map.max_y - (double)event->motion.y / PIXELS_PER_METRE;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_LEFT) {
        view->dragging = true;
        view->drag_start = view->mouse;
    } else if (event->type == SDL_MOUSEBUTTONDOWN && event->button.button == SDL_BUTTON_RIGHT) {
        if (view->tool == ORDER) {
            *action = view->order;
            action->x = snapped(view->mouse.x, ORDER);
            action->y = snapped(view->mouse.y, ORDER);
        }
        view->tool = ORDER; /* With another tool in hand, the click only puts that down. */
        view->dragging = false;
    } else if (event->type == SDL_MOUSEBUTTONUP && view->dragging) {
        if (view->tool == ORDER) {
            select_soldiers(view, g);
        } else {
            *action = action_at_mouse(view);
        }
        view->dragging = false;
    }
}

/* Draws frames until the next tick is due. A turn has one action: later events wait in SDL's queue. */
player_action await_turn(game_view* view, game* g) {
    const double tick_seconds = 1.0 / g->map.tick_rate, due = view->last_tick_time + tick_seconds;
    player_action action = {.kind = WAIT};
    do {
        SDL_Event event;
        while (action.kind == WAIT && SDL_PollEvent(&event)) {
            on_event(view, g, &event, &action);
        }
        const double alpha = (now() - view->last_tick_time) / tick_seconds;
        draw(view, g, g->outcome == PLAYING && !view->held && alpha < 1 ? alpha : 1);
        if (now() < due) {
            SDL_Delay(FRAME_MILLISECONDS);
        }
    } while (now() < due);
    /* A machine that cannot keep up plays slowly, and does not race afterwards. */
    view->last_tick_time = SDL_max(due, now() - tick_seconds);

    const char* refusal = refusal_of(g, &action);
    if (refusal != NULL) {
        say(view, g, refusal);
    }
    return action;
}
