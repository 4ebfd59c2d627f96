// What a run keeps of the tags and the notes that a game gives.
#pragma once

#include "core/agents/directory.h"
#include "core/agents/label.h"

namespace muster {

/// Finds agents by their tags. If several have had one, it names the newest.
class TagTable {
public:
    struct Entry {
        AgentTag tag{};
        AgentId agent{};

        auto operator<=>(const Entry&) const = default;

        static constexpr void describeState(auto& field) {
            field(&Entry::tag, "tag");
            field(&Entry::agent, "agent");
        }
    };

    /// They must be newer than all that it has.
    void add(std::vector<Entry> entries);
    void removeMissing(const AgentDirectory& agents);
    /// The id that a command's name for an agent stands for. It may be of one that is gone.
    AgentId resolve(AgentId name) const {
        return indexOf(name) < firstTaggedName ? name : agentWith(AgentTag{indexOf(name) - firstTaggedName});
    }

    static constexpr void describeState(auto& field) { field(&TagTable::entries_, "entries"); }

private:
    AgentId agentWith(AgentTag tag) const;

    /// Sorted.
    std::vector<Entry> entries_;
};

/// The notes of the last minute.
class NoteLog {
public:
    struct Entry {
        Tick tick = 0;
        /// Its place in `Command`.
        std::uint8_t command = 0;
        std::vector<char> text;

        bool operator==(const Entry&) const = default;

        static constexpr void describeState(auto& field) {
            field(&Entry::tick, "tick");
            field(&Entry::command, "command");
            field(&Entry::text, "text");
        }
    };

    NoteId add(Entry entry);
    void forgetBefore(Tick tick);
    /// Null if it is forgotten.
    const Entry* find(NoteId id) const;
    std::span<const Entry> entries() const { return entries_; }

    static constexpr void describeState(auto& field) {
        field(&NoteLog::forgotten_, "forgotten");
        field(&NoteLog::entries_, "entries");
    }

private:
    std::uint32_t forgotten_ = 0;
    std::vector<Entry> entries_;
};

} // namespace muster
