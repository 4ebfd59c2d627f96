#include "core/sim/labels.h"

namespace muster {

void TagTable::add(std::vector<Entry> entries) {
    std::ranges::sort(entries);
    std::ranges::inplace_merge(entries_, entries_.insert(entries_.end(), entries.begin(), entries.end()));
}

void TagTable::removeMissing(const AgentDirectory& agents) {
    // An older agent with the tag goes too, or it would get the name back.
    std::size_t kept = 0;
    for (std::size_t index = 0; index < entries_.size(); ++index) {
        const bool isNewest = index + 1 == entries_.size() || entries_[index + 1].tag != entries_[index].tag;
        if (isNewest && agents.at(entries_[index].agent) != ecs::Entity{}) {
            entries_[kept++] = entries_[index];
        }
    }
    entries_.resize(kept);
}

AgentId TagTable::agentWith(AgentTag tag) const {
    const auto after = std::ranges::upper_bound(entries_, tag, {}, &Entry::tag);
    return after != entries_.begin() && std::prev(after)->tag == tag ? std::prev(after)->agent : noAgent;
}

NoteId NoteLog::add(Entry entry) {
    if (entries_.empty() || entries_.back() != entry) {
        entries_.push_back(std::move(entry));
    }
    return static_cast<NoteId>(forgotten_ + entries_.size());
}

void NoteLog::forgetBefore(Tick tick) {
    const auto firstKept =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return entry.tick >= tick; });
    forgotten_ += static_cast<std::uint32_t>(firstKept - entries_.begin());
    entries_.erase(entries_.begin(), firstKept);
}

const NoteLog::Entry* NoteLog::find(NoteId id) const {
    const std::uint32_t index = indexOf(id) - forgotten_ - 1;
    return id != NoteId::None && index < entries_.size() ? &entries_[index] : nullptr;
}

} // namespace muster
