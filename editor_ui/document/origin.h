// Where the open battle came from.
#pragma once

#include "core/save/save.h"
#include "core/timeline/recording.h"

namespace muster::editor {

struct Origin {
    std::filesystem::path file;
    /// False for a pack, a recording, a save, a sample or a new scenario: Save then asks for a name.
    bool writable = true;
    /// What to read in place of `file`: a template, an autosave, or the scenario that a sweep varied.
    std::filesystem::path source{};
    /// The source holds edits that `file` lacks.
    bool unsaved = false;
    /// A recording's commands and hashes.
    std::shared_ptr<const ReplayLog> replay{};
    /// A save's state, with the battle that it belongs to.
    std::optional<SavedGame> save{};

    /// The file that the battle was read from, or was made from if it has none of its own.
    const std::filesystem::path& fileOnDisk() const { return writable || source.empty() ? file : source; }

    /// For a new scenario that is made from this one, such as a sweep's run. Save offers `name` in the same
    /// folder, and refuses to write over this one's file.
    Origin derived(const std::filesystem::path& name) const {
        return {.file = file.parent_path() / name, .writable = false, .source = fileOnDisk()};
    }

    /// Takes the run that a recording or a save holds. Either pointer may be null.
    void setRun(const Battle& battle, std::shared_ptr<const ReplayLog> log,
                std::shared_ptr<const SavedState> start) {
        replay = std::move(log);
        save = start ? std::optional(SavedGame{std::make_shared<const Battle>(battle), std::move(start)})
                     : std::nullopt;
    }
};

} // namespace muster::editor
