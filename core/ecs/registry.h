// All entities of a simulation. A slot for each handle index says which row of which table holds the entity.
//
// A registry is a value: a copy is a keyframe, and goes on to give the same handles and the same order of
// iteration as the original. Creating, destroying, adding, removing and assigning are structural changes,
// which end the life of views, chunks and pointers to fragments. Between them, threads may work on different
// rows.
#pragma once

#include "core/ecs/journal.h"
#include "core/ecs/prototype.h"
#include "core/ecs/view.h"

#include <functional>
#include <limits>
#include <map>
#include <span>
#include <vector>

namespace muster {
class ColumnReader;
class ColumnWriter;
} // namespace muster

namespace muster::ecs {

struct PartCatalog;

/// Called on any thread with a chunk that has just been read, and so is in the cache.
using ChunkVisitor = std::function<void(RawChunk)>;

/// Every function that takes a handle, except `contains`, throws StaleEntity for a stale one.
class Registry {
public:
    Entity create(const Prototype& prototype);
    std::vector<Entity> create(const Prototype& prototype, std::size_t count);
    void destroy(Entity entity);

    /// Returns whether the part is new. If it is not, it takes the new value, which for a fragment moves
    /// nothing, and no observer hears of it.
    template <Part P>
    bool add(Entity entity, P part = {}) {
        return add(entity, AnyPart::of(std::move(part)));
    }
    bool add(Entity entity, const AnyPart& part);

    /// Returns whether the entity had the part.
    template <Part P>
    bool remove(Entity entity) {
        return remove(entity, partType<P>());
    }
    bool remove(Entity entity, const PartType& type);

    /// Gives the entity the prototype's parts in place of its own, less those of its own that are `kept`. A
    /// fragment that it has already keeps its value.
    void reshape(Entity entity, const Prototype& prototype, std::span<const PartType* const> kept);
    /// Row `first + n` of one of `tables()` takes the entity of row `sources[n]`. `first` must start a chunk.
    /// Threads may do this at once, for different chunks.
    void reorderRows(std::size_t table, Table::Row first, std::span<const Table::Row> sources);
    /// Gives each table the shared values that the catalog has for its group. No entity moves.
    void replaceSharedValues(const PartCatalog& catalog);

    [[nodiscard]] bool contains(Entity entity) const {
        return entity.index < slots_.size() && slots_[entity.index].serial == entity.serial &&
               slots_[entity.index].table != none;
    }

    /// Its fragments and tags, in order of name. A tag shows as a bool that is true.
    [[nodiscard]] std::vector<StateView> fragmentsOf(Entity entity) const;

    [[nodiscard]] EntityView view(Entity entity) { return viewOf<EntityView>(entity); }
    [[nodiscard]] ConstEntityView view(Entity entity) const { return viewOf<ConstEntityView>(entity); }

    /// Starts to load what `view` reads first. The handle may be stale.
    MUSTER_ALWAYS_INLINE void prefetch(Entity entity) const {
        prefetchRow(entity.index, std::tuple(slots_.data()));
    }

    [[nodiscard]] std::size_t size() const { return size_; }
    /// No handle's index is as high as this.
    [[nodiscard]] std::size_t indexCount() const { return slots_.size(); }

    /// For `Observers`.
    void watch(const PartType& type, Transition transition) {
        watched_[indexOf(transition)].set(indexOf(type.id));
    }
    [[nodiscard]] Journal takeJournal() { return std::exchange(journal_, {}); }

    /// In the order in which they were first needed.
    [[nodiscard]] std::span<const Table> tables() const { return tables_.all; }

    /// Its observers must have been notified.
    void write(ColumnWriter& writer, const PartCatalog& catalog) const;
    /// The registry that was written, with the catalog's shared values. Nothing in it is watched. Throws
    /// InputError, with no file.
    static Registry read(ColumnReader& reader, const PartCatalog& catalog);

    /// The memory that this copy holds, without the layouts and shared values that all copies share.
    [[nodiscard]] std::size_t bytes() const;

    /// Covers the handles, parts and fragments of the live entities, in order of iteration. Each chunk is
    /// passed to `alsoVisit`, if there is one.
    [[nodiscard]] Hash hash(Hash seed = {}, const ChunkVisitor& alsoVisit = {}) const;

private:
    using TableIndex = std::uint32_t;
    static constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

    /// A free slot has no table, and its row is the next free slot.
    struct Slot {
        std::uint32_t serial = 0;
        TableIndex table = none;
        Table::Row row = none;
    };

    /// A plain vector throws its elements away when it is assigned a longer one, and their chunks with them.
    struct Tables {
        std::vector<Table> all;

        Tables() = default;
        Tables(const Tables&) = default;
        Tables(Tables&&) noexcept = default;
        Tables& operator=(const Tables& other);
        Tables& operator=(Tables&&) noexcept = default;
        ~Tables() = default;
    };

    [[nodiscard]] const Slot& slotOf(Entity entity) const {
        if (!contains(entity)) {
            throw StaleEntity(entity);
        }
        return slots_[entity.index];
    }

    template <typename View>
    [[nodiscard]] View viewOf(Entity entity) const {
        const Slot& slot = slotOf(entity);
        const Table& table = tables_.all[slot.table];
        const Table::Row full = table.layout().rowsPerChunk();
        return {table.chunk(slot.row / full), slot.row % full};
    }

    void createInto(const Prototype& prototype, std::span<Entity> entities);
    Entity takeSlot();
    Column columnFor(const AnyPart& part);
    TableIndex tableFor(Signature signature);
    void move(Entity entity, TableIndex destination);
    void removeRow(const Slot& slot);
    void note(Entity entity, const PartType& type, Transition transition);
    void readRows(ColumnReader& reader, Table& table, Table::Row rows);
    void rebuildSlots(std::span<const Entity> free);

    std::vector<Slot> slots_;
    std::uint32_t firstFree_ = none;
    std::size_t size_ = 0;
    Tables tables_;
    std::multimap<Hash, TableIndex> tablesBySignature_;
    std::vector<AnyPart> sharedValues_;
    std::array<PartSet, 2> watched_;
    Journal journal_;
};

} // namespace muster::ecs
