// muster.h: states as bytes.
#include "core/api/objects.h"

using namespace muster;
using namespace muster::api;

muster_result muster_state_to_bytes(muster_state state, muster_save_content content, const void** bytes,
                                    size_t* size) {
    return guarded([&] {
        const void*& first = required(bytes, "bytes");
        size_t& count = required(size, "size");
        const bool withPack = within(content, 0, MUSTER_SAVE_WITH_PACK, "content") == MUSTER_SAVE_WITH_PACK;
        const std::string& saved =
            objects().states.at(state)->bytes(withPack ? SaveContent::WithBattle : SaveContent::StateOnly);
        first = saved.data();
        count = saved.size();
    });
}

muster_result muster_state_from_bytes(muster_pack pack, const void* bytes, size_t size, muster_state* state) {
    return guarded([&] {
        muster_state& out = required(state, "state");
        const std::span text = arrayOf(static_cast<const char*>(bytes), size, saveByteLimit, "bytes");
        const std::shared_ptr<const LoadedPack> loaded = objects().packs.at(pack);
        SavedGame game = parseSaveOf(loaded, loaded->contentHash(), {text.data(), text.size()});
        out = objects().states.add(std::make_shared<GameState>(loaded, std::move(game), Stamp{nextSerial()}));
    });
}
