#include "core/api/game_state.h"

#include "core/save/content_hash.h"

namespace muster::api {

Hash LoadedPack::contentHash() const {
    const std::scoped_lock lock(mutex_);
    if (!contentHash_) {
        contentHash_ = contentHashOf(*this);
    }
    return *contentHash_;
}

const std::string& GameState::bytes(SaveContent content) const {
    const std::scoped_lock lock(mutex_);
    std::string& kept = content == SaveContent::WithBattle ? withBattle_ : stateOnly_;
    if (kept.empty()) {
        kept = saveBytes(game, pack->contentHash(), content);
    }
    return kept;
}

} // namespace muster::api
