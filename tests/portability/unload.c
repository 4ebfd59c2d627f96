/* unload PACK HASH: loads muster.dll as an engine's editor does, plays 30 ticks on four threads and unloads it, again
 * and again. Each time the run must reach HASH, and the library and its threads must go. */
#include <muster/muster.h>

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>
#include <tlhelp32.h>
#include <xmmintrin.h>

#define EXPECT(condition) ((condition) ? (void)0 : (fprintf(stderr, "line %d: %s\n", __LINE__, #condition), exit(1)))
#define CALL(function, ...) \
    EXPECT(((__typeof__(&function))(void*)GetProcAddress(library, #function))(__VA_ARGS__) == MUSTER_OK)

static HMODULE library;
static muster_pack pack;
static uint64_t expected;
static HANDLE played, may_end;

static int count_threads(void) {
    const HANDLE snapshot = CreateToolhelp32Snapshot(TH32CS_SNAPTHREAD, 0);
    THREADENTRY32 thread = {.dwSize = sizeof thread};
    int count = 0;
    for (BOOL more = Thread32First(snapshot, &thread); more; more = Thread32Next(snapshot, &thread)) {
        count += thread.th32OwnerProcessID == GetCurrentProcessId();
    }
    CloseHandle(snapshot);
    return count;
}

static void load(const char* path) {
    library = LoadLibraryA("muster.dll");
    EXPECT(library != NULL);
    CALL(muster_load_pack, path, &pack);
}

/* With the float settings of a game that flushes denormals and rounds toward zero. */
static void play(void) {
    const unsigned settings = _MM_MASK_MASK | _MM_FLUSH_ZERO_ON | _MM_ROUND_TOWARD_ZERO;
    muster_sim_def def = muster_default_sim_def();
    muster_sim sim;
    uint64_t hash;
    def.threads = 4;
    _mm_setcsr(settings);
    CALL(muster_create_sim, pack, &def, &sim);
    CALL(muster_start_recording, sim, "unload.rec");
    for (int tick = 0; tick < 30; ++tick) {
        CALL(muster_step, sim);
    }
    CALL(muster_get_hash, sim, &hash);
    CALL(muster_destroy_sim, sim);
    EXPECT(hash == expected);
    EXPECT((_mm_getcsr() & ~_MM_EXCEPT_MASK) == settings);
}

static DWORD WINAPI play_and_wait(void* unused) {
    (void)unused;
    play();
    SetEvent(played);
    return WaitForSingleObject(may_end, INFINITE);
}

static HANDLE play_on_a_thread(void) {
    const HANDLE thread = CreateThread(NULL, 0, play_and_wait, NULL, 0, NULL);
    WaitForSingleObject(played, INFINITE);
    return thread;
}

static void end_thread(HANDLE thread) {
    SetEvent(may_end);
    WaitForSingleObject(thread, INFINITE);
}

/* Whether the library has gone. */
static int unload(void) {
    CALL(muster_destroy_pack, pack);
    EXPECT(FreeLibrary(library));
    return GetModuleHandleA("muster.dll") == NULL;
}

int main(int argc, char** argv) {
    EXPECT(argc == 3);
    expected = strtoull(argv[2], NULL, 16);
    played = CreateEventA(NULL, FALSE, FALSE, NULL);
    may_end = CreateEventA(NULL, FALSE, FALSE, NULL);
    const int threads = count_threads();

    for (int round = 0; round < 6; ++round) {
        load(argv[1]);
        round % 2 == 0 ? play() : end_thread(play_on_a_thread());
        EXPECT(count_threads() > threads);
        EXPECT(unload());
        EXPECT(count_threads() == threads);
    }

    /* While another thread that has stepped lives on, so do the library's. It stays, and goes the next time. */
    load(argv[1]);
    const HANDLE thread = play_on_a_thread();
    EXPECT(!unload());
    end_thread(thread);
    load(argv[1]);
    play();
    EXPECT(unload());
    EXPECT(count_threads() == threads);
    return 0;
}
