// Archetypes and gates are counted in two ways. An *id* is a place in order of name. It is all that a run
// sees, so the order of a file's keys cannot change the run. A *number* is a place in the file. Games, stored
// commands and exports use numbers, which stay the same when something is added or renamed.
#pragma once

#include "core/math/ids.h"

#include <vector>

namespace muster {

enum class GateId : std::uint16_t;
struct Scenario;

/// For one list. An item that is appended has its id for its number, and so has one that does not exist.
template <typename Id>
class Numbering {
public:
    Numbering() = default;
    /// `ids` has each id from 0 up once, in the file's order.
    explicit Numbering(std::vector<Id> ids);

    Id idOf(std::size_t number) const {
        return number < ids_.size() ? ids_[number] : static_cast<Id>(number);
    }
    int numberOf(Id id) const { return indexOf(id) < numbers_.size() ? numbers_[indexOf(id)] : indexOf(id); }

    /// The ids of a list of `count` items, in the file's order.
    std::vector<Id> inFileOrder(std::size_t count) const;

    /// For an item that leaves the list. Later ids and later numbers each move down by one.
    void erase(Id id);

    bool operator==(const Numbering&) const = default;

private:
    /// Both end at the last item whose id and number differ.
    std::vector<Id> ids_;
    std::vector<int> numbers_;
};

struct FileNumbers {
    Numbering<ArchetypeId> archetypes;
    Numbering<GateId> gates;

    bool operator==(const FileNumbers&) const = default;
};

/// Puts archetypes and gates in order of name, as a run needs them. Each keeps its number. A baked world
/// holds gates' ids, so bake afterwards.
void sortByName(Scenario& scenario);

/// Puts them in the file's order, so that ids are numbers. Such a scenario is for writing out.
void sortByNumber(Scenario& scenario);

} // namespace muster
