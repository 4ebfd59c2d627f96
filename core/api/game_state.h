// The packs and states that a game holds. Neither changes once made, so any thread may use them.
#pragma once

#include "core/api/thread_lease.h"
#include "core/save/save.h"

#include <mutex>

namespace muster::api {

/// Every simulation and state holds its pack, so the pack's lease covers their threads.
class LoadedPack : private ThreadLease, public Battle {
public:
    explicit LoadedPack(Battle battle) : Battle(std::move(battle)) {}

    /// Worked out once, when it is first wanted.
    Hash contentHash() const;

private:
    mutable std::mutex mutex_;
    mutable std::optional<Hash> contentHash_;
};

/// Names one computing of one tick. A tick that is computed again after a rollback gets another.
enum class Stamp : std::uint64_t {};

class GameState {
public:
    GameState(std::shared_ptr<const LoadedPack> ofPack, SavedGame saved, Stamp ofTick)
        : pack(std::move(ofPack)), game(std::move(saved)), stamp(ofTick) {}

    /// Made once, when they are first wanted, and kept for as long as the state is.
    const std::string& bytes(SaveContent content) const;

    const std::shared_ptr<const LoadedPack> pack;
    const SavedGame game;
    const Stamp stamp;

private:
    mutable std::mutex mutex_;
    mutable std::string stateOnly_;
    mutable std::string withBattle_;
};

} // namespace muster::api
