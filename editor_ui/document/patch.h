// The difference between two scenarios, which is all that a step of the history keeps.
#pragma once

#include "core/scenario/scenario.h"

#include <algorithm>
#include <span>

namespace muster::editor {

/// Holds either the changed items of a list that kept its length, or the stretch in which two lists differ.
template <typename Item>
class ListPatch {
public:
    ListPatch(const std::vector<Item>& before, std::vector<Item> after) {
        if (before.size() == after.size()) {
            for (std::size_t index = 0; index < after.size(); ++index) {
                if (before[index] != after[index]) {
                    indices_.push_back(index);
                    // Gathered in place, since a second list of 100,000 costs more than all the rest.
                    std::swap(after[indices_.size() - 1], after[index]);
                }
            }
            after.resize(indices_.size());
        } else {
            first_ = std::ranges::mismatch(before, after).in1 - before.begin();
            const auto tails =
                std::mismatch(before.rbegin(), before.rend() - first_, after.rbegin(), after.rend() - first_);
            replaced_ = before.rend() - tails.first - first_;
            after.erase(tails.second.base(), after.end());
            after.erase(after.begin(), after.begin() + first_);
        }
        items_ = std::move(after);
        items_.shrink_to_fit();
    }

    void swapWith(std::vector<Item>& list) {
        if (!indices_.empty()) {
            for (std::size_t item = 0; item < items_.size(); ++item) {
                std::swap(list[indices_[item]], items_[item]);
            }
            return;
        }
        const auto from = list.begin() + first_;
        std::vector<Item> taken(std::make_move_iterator(from), std::make_move_iterator(from + replaced_));
        list.insert(list.erase(from, from + replaced_), std::make_move_iterator(items_.begin()),
                    std::make_move_iterator(items_.end()));
        replaced_ = std::ssize(items_);
        items_ = std::move(taken);
    }

private:
    std::vector<Item> items_;
    std::vector<std::size_t> indices_;
    std::ptrdiff_t first_ = 0;
    std::ptrdiff_t replaced_ = 0;
};

class Patch {
public:
    Patch(const Scenario& before, Scenario after);

    /// Turns one scenario into the other, whichever it is given, so it is its own undo.
    void swapWith(Scenario& scenario);

private:
    /// The lists that can be long.
    ListPatch<Placement> agents_;
    ListPatch<AgentSet> agentSets_;
    ListPatch<Obstacle> obstacles_;
    ListPatch<SculptStroke> sculpting_;
    ListPatch<PaintStroke> painting_;
    ListPatch<Archetype> archetypes_;
    Scenario rest_;
};

} // namespace muster::editor
