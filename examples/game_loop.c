/* A game's loop: the display runs at 144 Hz, and the battle at its own tick rate.
 *
 *     game_loop PACK TICKS [float|fixed]
 *
 * It ends on the hash that the editor shows for that tick. */
#include <muster/muster.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

/* An example has nothing better to do about an error than to show it. */
static void check(muster_result result) {
    if (result != MUSTER_OK) {
        fprintf(stderr, "%s\n", muster_last_error());
        exit(2);
    }
}

/* Where an engine would fill its instance buffers. Returns how many agents are large enough to draw. */
static size_t draw(muster_sim sim, double alpha, const muster_camera_def* camera) {
    const muster_transform* transforms;
    const muster_render_lod* lods;
    size_t count, drawn = 0;
    check(muster_read_transforms(sim, alpha, &transforms, &count));
    check(muster_read_render_lods(sim, camera, &lods, &count));
    for (size_t i = 0; i < count; ++i) {
        /* Mesh lods[i].mesh goes at transforms[i].position, turned by transforms[i].rotation. */
        drawn += lods[i].level != MUSTER_RENDER_HIDDEN;
    }
    return drawn;
}

/* Where it would play sounds and effects. Returns how many blows landed. */
static size_t play_events(muster_sim sim) {
    const muster_event* events;
    size_t count, hits = 0;
    check(muster_read_events(sim, &events, &count));
    for (size_t i = 0; i < count; ++i) {
        hits += events[i].kind == MUSTER_EVENT_HIT;
    }
    return hits;
}

int main(int argc, char** argv) {
    if (argc < 3) {
        fprintf(stderr, "usage: game_loop PACK TICKS [float|fixed]\n");
        return 2;
    }
    const int last_tick = atoi(argv[2]);

    muster_pack pack;
    muster_pack_info info = muster_default_pack_info();
    check(muster_load_pack(argv[1], &pack));
    check(muster_get_pack_info(pack, &info));

    muster_sim sim;
    muster_sim_def def = muster_default_sim_def();
    if (argc > 3) {
        def.math = strcmp(argv[3], "fixed") == 0 ? MUSTER_MATH_FIXED : MUSTER_MATH_FLOAT;
    }
    check(muster_create_sim(pack, &def, &sim));

    muster_camera_def camera = muster_default_camera_def();
    camera.position = (muster_vec3){(info.min_x + info.max_x) / 2, info.min_y, 40};

    const double frame_seconds = 1.0 / 144;
    double alpha = 0; /* How much of the next tick's time has passed. */
    size_t drawn = 0, hits = 0;
    muster_status status = muster_default_status();
    while (status.tick < last_tick) {
        alpha += frame_seconds * info.tick_rate;
        /* Each third of a tick's time pays for one sub-tick, so that no frame takes a whole tick's work. */
        while (alpha >= (status.subtick + 1) / 3.0 && status.tick < last_tick) {
            check(muster_step_subtick(sim));
            check(muster_get_status(sim, &status));
            if (status.subtick == 0) {
                alpha -= 1;
                hits += play_events(sim);
            }
        }
        drawn = draw(sim, alpha < 1 ? alpha : 1, &camera);
    }

    uint64_t hash;
    check(muster_get_hash(sim, &hash));
    printf("%zu agents drawn, %zu blows landed\n", drawn, hits);
    printf("tick %d hash %016" PRIx64 "\n", status.tick, hash);
    check(muster_destroy_sim(sim));
    check(muster_destroy_pack(pack));
    return 0;
}
