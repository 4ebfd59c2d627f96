// The chunks whose entities have certain parts, table by table in a fixed order. Iterating allocates nothing.
//
//   using Walkers = Query<Motion, const Body, Optional<const Path>, Shared<Settings>, None<Asleep>>;
//   for (const Walkers::Chunk chunk : Walkers(registry)) {
//       std::span<Motion> motions = chunk.get<Motion>();
//       std::span<const Path> paths = chunk.get<Path>(); // empty where the table has none
//       const Settings& settings = chunk.get<Shared<Settings>>();
//   }
#pragma once

#include "core/ecs/registry.h"
#include "core/ecs/terms.h"

#include <iterator>

namespace muster::ecs {

template <typename... Terms>
class QueryChunk {
public:
    QueryChunk(RawChunk chunk, std::size_t firstRow) : chunk_(chunk), firstRow_(firstRow) {}

    [[nodiscard]] std::span<const Entity> entities() const { return chunk_.entities(); }
    [[nodiscard]] std::size_t size() const { return entities().size(); }

    /// How many of the query's entities come before this chunk: where its rows go in a flat array.
    [[nodiscard]] std::size_t firstRow() const { return firstRow_; }

    /// Every part of the first entity, for a caller that steps through the chunk with a row (row.h).
    [[nodiscard]] EntityView front() const
        requires(detail::Term<Terms>::writes || ...)
    {
        return {chunk_, 0};
    }

    template <Part P>
    [[nodiscard]] bool has() const {
        return chunk_.has<P>();
    }

    /// A fragment as a span. A chunk or shared fragment as a reference or, if it is optional, a pointer.
    template <Part P>
    [[nodiscard]] decltype(auto) get() const {
        using Term = detail::TermFor<P, Terms...>::Type;
        static_assert(!std::is_void_v<Term>, "the query does not ask for this part");
        auto* first = chunk_.find<typename Term::Declared>();
        if constexpr (PartTraits<P>::kind == PartKind::Fragment) {
            return std::span(first, first ? size() : 0);
        } else if constexpr (Term::optional) {
            return first;
        } else {
            return *first;
        }
    }

private:
    RawChunk chunk_;
    std::size_t firstRow_;
};

template <typename... Terms>
class Query {
public:
    using Chunk = QueryChunk<Terms...>;
    static constexpr bool writes = (detail::Term<Terms>::writes || ...);

    class Iterator {
    public:
        explicit Iterator(std::span<const Table> tables) : tables_(tables) { skipToMatch(); }

        Chunk operator*() const { return {tables_.front().chunk(chunk_), firstRow_}; }
        bool operator==(std::default_sentinel_t /*end*/) const { return tables_.empty(); }

        Iterator& operator++() {
            firstRow_ += (**this).size();
            if (++chunk_ == tables_.front().chunkCount()) {
                chunk_ = 0;
                tables_ = tables_.subspan(1);
                skipToMatch();
            }
            return *this;
        }

    private:
        void skipToMatch() {
            while (!tables_.empty() && !matches(tables_.front())) {
                tables_ = tables_.subspan(1);
            }
        }

        std::span<const Table> tables_;
        std::size_t chunk_ = 0;
        std::size_t firstRow_ = 0;
    };

    /// A query stays valid through structural changes. Its iterators and chunks do not.
    explicit Query(std::conditional_t<writes, Registry, const Registry>& registry) : registry_(&registry) {}

    [[nodiscard]] Iterator begin() const { return Iterator(registry_->tables()); }
    [[nodiscard]] std::default_sentinel_t end() const { return {}; }

    /// Replaces the contents of `chunks`, for a caller that shares them among threads and keeps the vector.
    void list(std::vector<Chunk>& chunks) const {
        chunks.clear();
        for (const Chunk chunk : *this) {
            chunks.push_back(chunk);
        }
    }

    /// The same chunks in that many bands, each of which takes the next share of every table.
    void listInBands(std::vector<Chunk>& chunks, std::size_t bands) const {
        std::vector<std::pair<const Table*, std::size_t>> tables;
        std::size_t rows = 0;
        for (const Table& table : registry_->tables()) {
            if (matches(table)) {
                tables.emplace_back(&table, std::exchange(rows, rows + table.size()));
            }
        }
        chunks.clear();
        for (std::size_t band = 0; band < bands; ++band) {
            for (const auto& [table, firstRow] : tables) {
                const std::size_t all = table->chunkCount();
                for (std::size_t index = all * band / bands; index < all * (band + 1) / bands; ++index) {
                    chunks.emplace_back(table->chunk(index),
                                        firstRow + index * table->layout().rowsPerChunk());
                }
            }
        }
    }

    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        for (const Table& table : registry_->tables()) {
            total += matches(table) ? table.size() : 0;
        }
        return total;
    }

private:
    static bool matches(const Table& table) {
        return table.size() > 0 && (detail::Term<Terms>::accepts(table.layout().parts()) && ...);
    }

    const Registry* registry_;
};

} // namespace muster::ecs
