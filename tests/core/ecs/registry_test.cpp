// Entities, their parts, queries, copies and hashes.
#include "core/ecs/deferred.h"
#include "core/ecs/observers.h"
#include "core/ecs/subscribers.h"
#include "core/state/state_walk.h"
#include "tests/core/ecs/parts.h"
#include "tests/suite.h"

#include <QTest>

#include <map>
#include <optional>
#include <random>

using namespace muster;
using namespace muster::ecs;
using namespace muster::ecs::test;

namespace {

using Entities = std::vector<Entity>;

/// Makes the same random changes to a registry and to a plain map.
class Model {
public:
    explicit Model(unsigned seed) : random_(seed) {}

    void change() {
        const int value = below(1000);
        if (records_.empty() || below(4) == 0) {
            const Entity entity = registry_.create(Prototype(Health{value}, Cargo{}));
            records_[entity].health = value;
            return;
        }
        auto& [entity, record] = *std::next(records_.begin(), below(records_.size()));
        switch (below(7)) {
        case 0:
            dead_.push_back(entity);
            registry_.destroy(entity);
            records_.erase(dead_.back());
            break;
        case 1:
            QCOMPARE(registry_.add(entity, Health{value}), !std::exchange(record.health, value).has_value());
            break;
        case 2:
            QCOMPARE(registry_.remove<Health>(entity), std::exchange(record.health, {}).has_value());
            break;
        case 3:
            QCOMPARE(registry_.add<Asleep>(entity), !std::exchange(record.asleep, true));
            break;
        case 4:
            QCOMPARE(registry_.remove<Asleep>(entity), std::exchange(record.asleep, false));
            break;
        case 5:
            record.motto = std::to_string(value % 3);
            registry_.add(entity, Shared{Banner{record.motto}});
            break;
        default:
            spare_ = registry_;
            std::swap(spare_, registry_);
            QCOMPARE(registry_.hash(), spare_.hash());
        }
    }

    void check() const {
        std::map<Entity, Record> viewed;
        for (const Entity entity : entitiesOf(Query<>(registry_))) {
            const ConstEntityView view = registry_.view(entity);
            const auto* health = view.find<Health>();
            const auto* banner = view.find<Shared<Banner>>();
            viewed[entity] = {.health = health ? std::optional(health->points) : std::nullopt,
                              .asleep = view.has<Asleep>(),
                              .motto = banner ? banner->motto : ""};
        }
        QVERIFY(viewed == records_);
        QCOMPARE(registry_.size(), records_.size());
        QVERIFY(std::ranges::none_of(dead_, [&](Entity entity) { return registry_.contains(entity); }));
        const auto awake = std::ranges::count_if(
            records_, [](const auto& entry) { return entry.second.health && !entry.second.asleep; });
        QCOMPARE((Query<const Health, None<Asleep>>(registry_).count()), static_cast<std::size_t>(awake));
    }

private:
    struct Record {
        std::optional<int> health;
        bool asleep = false;
        std::string motto;
        bool operator==(const Record&) const = default;
    };

    int below(std::size_t limit) { return static_cast<int>(random_() % limit); }

    std::mt19937 random_;
    Registry registry_;
    Registry spare_;
    std::map<Entity, Record> records_;
    Entities dead_;
};

/// Each instance is a new type, with a later PartId than those used before it.
template <int Instance>
struct Left {
    static constexpr std::string_view ecsName = "left";
    int value = 1;

    static constexpr void describeState(auto& field) { field(&Left::value, "value"); }
};

template <int Instance>
struct Right {
    static constexpr std::string_view ecsName = "right";
    int value = 2;

    static constexpr void describeState(auto& field) { field(&Right::value, "value"); }
};

template <typename... Parts>
Hash hashOfOne(Parts... parts) {
    Registry registry;
    registry.create(Prototype(std::move(parts)...));
    return registry.hash();
}

} // namespace

class RegistryTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refusesAStaleHandle() {
        Registry registry;
        const Entity first = registry.create(Prototype(Health{}));
        registry.destroy(first);
        QVERIFY(!registry.contains(first));
        const Entity second = registry.create(Prototype(Health{}));
        QCOMPARE(second.index, first.index);
        for (const Entity stale : {first, Entity{}, Entity{.index = 9, .serial = 1}}) {
            QVERIFY_THROWS_EXCEPTION(StaleEntity, std::ignore = registry.view(stale));
            QVERIFY_THROWS_EXCEPTION(StaleEntity, registry.destroy(stale));
            QVERIFY_THROWS_EXCEPTION(StaleEntity, registry.add<Asleep>(stale));
            QVERIFY_THROWS_EXCEPTION(StaleEntity, registry.remove<Health>(stale));
        }
        QVERIFY(registry.contains(second));
    }

    void fillsAGapWithTheLastRow() {
        Registry registry;
        const Entities all = registry.create(Prototype(Health{}), 4);
        registry.view(all[3]).get<Health>().points = 3;
        registry.destroy(all[1]);
        QCOMPARE(entitiesOf(Query<>(registry)), (Entities{all[0], all[3], all[2]}));
        QCOMPARE(registry.view(all[3]).get<Health>().points, 3);
    }

    void addingAPresentFragmentMovesNothing() {
        Registry registry;
        const Entities all = registry.create(Prototype(Health{}, Shared{Banner{"on"}}), 2);
        const Health* health = registry.view(all[0]).find<Health>();
        QVERIFY(!registry.add(all[0], Health{5}));
        QVERIFY(!registry.add(all[0], Shared{Banner{"on"}}));
        QCOMPARE(registry.view(all[0]).find<Health>(), health);
        QCOMPARE(health->points, 5);
    }

    void observersHearOfRealChangesInOrder() {
        Observers<QString> observers;
        observers.onAdded<Health>([](QString& log, Entity /*entity*/) { log += "+ "; });
        observers.onRemoved<Health>([](QString& log, Entity /*entity*/, const Health& last) {
            log += QString::number(last.points) + ' ';
        });
        Registry registry;
        observers.attach(registry);
        const Entity entity = registry.create(Prototype(Health{1}), 1).front();
        registry.add(entity, Health{2});
        registry.add<Asleep>(entity);
        registry.remove<Health>(entity);
        registry.remove<Health>(entity);
        registry.add(entity, Health{3});
        registry.destroy(entity);
        QString log;
        observers.notify(registry, log);
        observers.notify(registry, log);
        QCOMPARE(log, "+ 2 + 3 ");
    }

    void signalReachesEachLivingEntityOnceWhenDue() {
        Registry registry;
        const std::vector<Entity> entities = registry.create(Prototype(Health{}), 3);
        Signals signals;
        for (const Entity entity : {entities[2], entities[1], entities[0], entities[2]}) {
            signals.raise<Burning>(entity, 5);
        }
        registry.destroy(entities[1]);
        QVERIFY(signals.take<Burning>(registry, 4).empty());
        QVERIFY(signals.take<Asleep>(registry, 5).empty());
        QVERIFY(signals.take<Burning>(registry, 5) == (std::vector{entities[0], entities[2]}));
        QCOMPARE(heapBytesOf(StateView::of("signals", signals)), 0);
    }

    void storesEqualSharedValuesOnce() {
        Registry registry;
        const auto bannerOf = [&](const char* motto) {
            return registry.view(registry.create(Prototype(Shared{Banner{motto}}))).find<Shared<Banner>>();
        };
        const Banner* first = bannerOf("hold");
        QCOMPARE(bannerOf("charge")->motto, "charge");
        QCOMPARE(bannerOf("hold"), first);
    }

    void keepsInstancesOfATemplateApart() {
        Registry registry;
        const Entity whole = registry.create(Prototype(Position<int>{1, 2}));
        const Entity real = registry.create(Prototype(Position<float>{3, 4}));
        QCOMPARE(entitiesOf(Query<Position<float>>(registry)), Entities{real});
        QVERIFY_THROWS_EXCEPTION(std::logic_error, std::ignore = registry.view(whole).get<Position<float>>());
        QVERIFY_THROWS_EXCEPTION(std::logic_error, registry.add<Position<float>>(whole));
        QCOMPARE(registry.view(whole).get<Place>().y, 2);
    }

    void refusesAnEntityLargerThanAChunk() {
        Registry registry;
        const Prototype giant(Position<std::array<int, chunkBytes / 8>>{});
        QVERIFY_THROWS_EXCEPTION(std::logic_error, registry.create(giant));
        QCOMPARE(registry.size(), 0U);
    }

    void queriesChooseByAllAndNone() {
        Registry registry;
        const Entity plain = registry.create(Prototype(Health{}));
        const Entity asleep = registry.create(Prototype(Health{}, Asleep{}));
        const Entity both = registry.create(Prototype(Health{}, Asleep{}, Burning{}));
        const Entity fire = registry.create(Prototype(Burning{}));
        QCOMPARE(entitiesOf(Query<Health>(registry)), (Entities{plain, asleep, both}));
        QCOMPARE(entitiesOf(Query<All<Asleep, Burning>>(registry)), Entities{both});
        QCOMPARE(entitiesOf(Query<None<Asleep, Burning>>(registry)), Entities{plain});
        QCOMPARE(entitiesOf(Query<Burning, None<Health>>(registry)), Entities{fire});
    }

    void chunksHandOutWhatTheQueryDeclares() {
        using Units = Query<Place, Optional<const Health>, Shared<Banner>, Optional<PerChunk<Countdown>>>;
        static_assert(!std::is_constructible_v<Units, const Registry&>);
        static_assert(std::is_constructible_v<Query<const Place, Asleep, Shared<Banner>>, const Registry&>);
        Registry registry;
        const Entity hale = registry.create(Prototype(Place{}, Health{9}, Shared{Banner{"a"}}));
        registry.create(Prototype(Place{}, Shared{Banner{"b"}}, PerChunk<Countdown>{}));
        std::vector<Units::Chunk> chunks;
        Units(registry).list(chunks);
        QCOMPARE(chunks.size(), 2U);
        static_assert(std::is_same_v<decltype(chunks[0].get<Health>()), std::span<const Health>>);
        chunks[0].get<Place>()[0].x = chunks[0].get<Health>()[0].points;
        QCOMPARE(registry.view(hale).get<Place>().x, 9);
        QVERIFY(!chunks[0].get<PerChunk<Countdown>>());
        QVERIFY(chunks[1].get<Health>().empty());
        QCOMPARE(chunks[1].get<Shared<Banner>>().motto, "b");
        QCOMPARE(chunks[1].get<PerChunk<Countdown>>()->ticks, 7);
    }

    void bandsTakeTheirShareOfEveryTable() {
        Registry registry;
        // Four chunks of eight rows, and then two.
        const Entities awake = registry.create(Prototype(Cargo{}), 32);
        const Entities asleep = registry.create(Prototype(Cargo{}, Asleep{}), 11);
        std::vector<Query<Cargo>::Chunk> chunks;
        Query<Cargo>(registry).listInBands(chunks, 2);
        std::vector<std::size_t> firstRows;
        for (const auto& chunk : chunks) {
            const std::size_t row = firstRows.emplace_back(chunk.firstRow());
            QVERIFY(chunk.entities().front() == (row < 32 ? awake[row] : asleep[row - 32]));
        }
        QCOMPARE(firstRows, (std::vector<std::size_t>{0, 8, 32, 16, 24, 40}));
    }

    void eachChunkHasItsOwnChunkFragment() {
        Registry registry;
        // Eight rows of 4,008 bytes fit in 32 KiB.
        const Entities all = registry.create(Prototype(Cargo{}, PerChunk<Countdown>{}), 20);
        for (const auto chunk : Query<PerChunk<Countdown>>(registry)) {
            chunk.get<PerChunk<Countdown>>().ticks += static_cast<int>(chunk.firstRow());
        }
        for (int row = 0; row < 20; ++row) {
            QCOMPARE(registry.view(all[row]).get<PerChunk<Countdown>>().ticks, 7 + (row / 8 * 8));
        }
    }

    void aChunkFragmentIsResetWhenARowEntersItsChunk() {
        Registry registry;
        const Prototype cargo(Cargo{}, PerChunk<Countdown>{});
        const Entities all = registry.create(cargo, 20);
        const auto ticksOf = [&](int row) -> int& {
            return registry.view(all[row]).get<PerChunk<Countdown>>().ticks;
        };
        ticksOf(0) = ticksOf(8) = ticksOf(16) = 0;
        registry.destroy(all[1]);
        QCOMPARE((QList{ticksOf(0), ticksOf(8), ticksOf(16)}), (QList{7, 0, 0}));
        registry.create(cargo);
        QCOMPARE((QList{ticksOf(8), ticksOf(16)}), (QList{0, 7}));
    }

    void subscribersHearOfDueSignalsWhileTheEntityExists() {
        Registry registry;
        const Entities all = registry.create(Prototype(Health{}), 3);
        Signals signals;
        signals.raise<Burning>(all[2], 1);
        signals.raise<Burning>(all[0], 2);
        signals.raise<Burning>(all[1], 3);
        Subscribers<std::string> subscribers;
        subscribers.subscribe<Burning>([&](std::string& log, Entity entity) {
            log += 'a' + std::to_string(entity.index);
            if (entity == all[0]) {
                registry.destroy(entity);
            }
        });
        subscribers.subscribe<Burning>(
            [](std::string& log, Entity entity) { log += 'b' + std::to_string(entity.index); });
        std::string log;
        subscribers.deliver(signals, registry, 2, log);
        subscribers.deliver(signals, registry, 2, log);
        QCOMPARE(log, "a0a2b2");
    }

    void aCopyGoesOnLikeTheOriginal() {
        Registry original;
        const Entities all = original.create(Prototype(Health{}), 10);
        original.destroy(all[4]);
        Registry copy = original;
        QCOMPARE(copy.create(Prototype(Place{}), 3), original.create(Prototype(Place{}), 3));
        QCOMPARE(copy.hash(), original.hash());
        copy.view(all[0]).get<Health>().points = 1;
        QCOMPARE(original.view(all[0]).get<Health>().points, 100);
        QVERIFY(copy.hash() != original.hash());
    }

    void assignmentReusesChunks() {
        Registry source;
        const Entity first = source.create(Prototype(Cargo{}));
        Registry target = source;
        const Cargo* before = target.view(first).find<Cargo>();
        source.create(Prototype(Cargo{}), 50);
        source.create(Prototype(Health{}));
        target = source;
        QCOMPARE(target.view(first).find<Cargo>(), before);
        QCOMPARE(target.hash(), source.hash());
    }

    void memoryFollowsTheLiving() {
        Registry registry;
        const auto wave = [&] {
            const Entities all = registry.create(Prototype(Place{}), 100'000);
            const std::size_t peak = registry.bytes();
            std::ranges::for_each(all, [&](Entity entity) { registry.destroy(entity); });
            return peak;
        };
        const std::size_t peak = wave();
        const std::size_t rows = 100'000 * (sizeof(Entity) + sizeof(Place));
        QVERIFY(peak > rows && peak < rows * 5 / 2);
        QVERIFY(registry.bytes() <= peak - rows);
        QCOMPARE(wave(), peak);
    }

    void hashIgnoresTheOrderOfFirstUse() {
        QVERIFY(partType<Left<0>>().id < partType<Right<1>>().id);
        const Hash leftFirst = hashOfOne(Left<0>{}, Right<0>{});
        QCOMPARE(hashOfOne(Right<1>{}, Left<1>{}), leftFirst);
    }

    void hashIgnoresUnusedRows() {
        const auto afterRemoving = [](int points) {
            Registry registry;
            registry.create(Prototype(Health{}));
            registry.destroy(registry.create(Prototype(Health{points})));
            return registry.hash();
        };
        QCOMPARE(afterRemoving(1), afterRemoving(2));
        QCOMPARE(afterRemoving(1), hashOfOne(Health{}));
    }

    void hashSeesEveryKindOfPart() {
        QVERIFY(hashOfOne(Left<0>{1}, Right<0>{2}) != hashOfOne(Left<0>{2}, Right<0>{1}));
        QVERIFY(hashOfOne(Asleep{}) != hashOfOne(Burning{}));
        QVERIFY(hashOfOne(Shared{Banner{"a"}}) != hashOfOne());
        Registry registry;
        registry.view(registry.create(Prototype(PerChunk<Countdown>{}))).get<PerChunk<Countdown>>().ticks = 0;
        QVERIFY(registry.hash() != hashOfOne(PerChunk<Countdown>{}));
    }

    void deferredChangesRunInOrderOfIssuer() {
        for (const bool swapped : {false, true}) {
            Registry registry;
            const Entities all = registry.create(Prototype(Health{}, Asleep{}), 4);
            Deferred one;
            Deferred other;
            one.remove<Asleep>(Issuer{2}, all[0]);
            one.remove<Asleep>(Issuer{2}, all[2]);
            one.destroy(Issuer{2}, all[1]);
            other.remove<Asleep>(Issuer{1}, all[3]);
            other.destroy(Issuer{1}, all[1]);
            if (swapped) {
                std::swap(one, other);
            }
            one.merge(other);
            one.apply(registry);
            QVERIFY(one.empty() && other.empty());
            QCOMPARE(registry.size(), 3U);
            // A table's rows are in the order in which they came.
            QCOMPARE(entitiesOf(Query<Health, None<Asleep>>(registry)), (Entities{all[3], all[0], all[2]}));
        }
    }

    void agreesWithAPlainModel() {
        for (unsigned seed = 0; seed < 5; ++seed) {
            Model model(seed);
            for (int step = 0; step < 1000 && !QTest::currentTestFailed(); ++step) {
                model.change();
                model.check();
            }
        }
    }
};

const tests::Suite registrySuite(tests::run<RegistryTest>);
#include "registry_test.moc"
