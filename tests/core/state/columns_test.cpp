// Described state as columns, and what a later version makes of them.
#include "core/base/input_error.h"
#include "core/math/ids.h"
#include "core/state/column_reader.h"
#include "core/state/column_writer.h"
#include "core/state/state_walk.h"
#include "tests/core/refusal.h"
#include "tests/scenes/stored_columns.h"
#include "tests/suite.h"

#include <QRegularExpression>
#include <QTest>
#include <map>

using namespace muster;
using namespace muster::scenes;

namespace {

enum class Mood : std::uint8_t { Calm, Rowdy };

constexpr std::string_view enumName(Mood mood) {
    return std::array<std::string_view, 3>{"calm", "rowdy", ""}[indexOf(mood)];
}

struct Inn {
    std::int32_t guests = 0;
    Mood mood = Mood::Calm;
    std::map<std::int32_t, std::int32_t> bills{};

    static constexpr void describeState(auto& field) {
        field(&Inn::guests, "guests");
        field(&Inn::mood, "mood");
        field(&Inn::bills, "bills");
    }
};

enum class LaterMood : std::uint8_t { Rowdy, Empty, Calm };

constexpr std::string_view enumName(LaterMood mood) {
    return std::array<std::string_view, 4>{"rowdy", "empty", "calm", ""}[indexOf(mood)];
}

/// Its fields have moved, one has grown, one is new, and its choices have other numbers.
struct LaterInn {
    std::map<std::int32_t, std::int32_t> bills{};
    std::int32_t stars = 3;
    LaterMood mood = LaterMood::Calm;
    std::int64_t guests = 0;

    static constexpr void describeState(auto& field) {
        field(&LaterInn::bills, "bills");
        field(&LaterInn::stars, "stars");
        field(&LaterInn::mood, "mood");
        field(&LaterInn::guests, "guests");
    }
};

std::string columnsOf(const auto& inn) {
    ColumnWriter writer;
    writer.add("inn", inn);
    return writer.bytes();
}

template <typename Type>
Type readBack(const std::string& bytes) {
    ColumnReader reader(bytes);
    const auto inn = reader.read<Type>("inn");
    reader.finish();
    return inn;
}

template <typename Type>
QString refusalOf(const std::string& bytes) {
    return tests::refusalFrom([&] { readBack<Type>(bytes); });
}

} // namespace

class ColumnsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void storesEachFieldUnderItsPath() {
        const std::vector<StoredColumn> columns =
            splitColumns(columnsOf(Inn{.guests = 258, .mood = Mood::Rowdy, .bills = {{7, 70}, {9, 90}}}));
        std::map<std::string, std::vector<std::uint64_t>> values;
        for (const StoredColumn& column : columns) {
            values[column.name] = column.values;
        }
        using Values = std::vector<std::uint64_t>;
        QCOMPARE(values.size(), 5U);
        QCOMPARE(values["inn.guests"], Values{258});
        QCOMPARE(values["inn.mood"], Values{1});
        QCOMPARE(values["inn.bills#"], Values{2});
        QCOMPARE(values["inn.bills.key"], (Values{7, 9}));
        QCOMPARE(values["inn.bills.value"], (Values{70, 90}));
    }

    void aLaterVersionReadsByNameAndDefaultsTheRest() {
        const auto inn =
            readBack<LaterInn>(columnsOf(Inn{.guests = 258, .mood = Mood::Rowdy, .bills = {{7, 70}}}));
        QCOMPARE(inn.guests, 258);
        QCOMPARE(inn.mood, LaterMood::Rowdy);
        QCOMPARE(inn.bills.at(7), 70);
        QCOMPARE(inn.stars, 3);
    }

    void anEarlierVersionRefusesWhatItWouldLose() {
        QVERIFY(
            refusalOf<Inn>(columnsOf(LaterInn{})).contains(QRegularExpression("inn.stars.*newer Muster")));
        QVERIFY(refusalOf<Inn>(columnsOf(LaterInn{.mood = LaterMood::Empty})).contains("inn.mood"));
        QVERIFY(refusalOf<Inn>(columnsOf(LaterInn{.guests = std::int64_t{1} << 40U})).contains("inn.guests"));
    }

    void everyCutIsRefusedOrLosesWholeColumns() {
        const std::string bytes = columnsOf(Inn{.bills = {{7, 70}}});
        int accepted = 0;
        for (std::size_t size = 0; size < bytes.size(); ++size) {
            accepted += refusalOf<Inn>(bytes.substr(0, size)).isEmpty() ? 1 : 0;
        }
        QCOMPARE_LE(accepted, 5);
    }

    void aHugeCountIsRefusedBeforeAnythingIsAllocated() {
        std::vector<StoredColumn> columns = splitColumns(columnsOf(Inn{}));
        std::ranges::find(columns, "inn.bills#", &StoredColumn::name)->values = {4'000'000'000};
        QVERIFY(refusalOf<Inn>(joinColumns(columns)).contains("inn.bills"));
    }

    void theHashAndTheDiffCoverEveryField() {
        const Inn base{.bills = {{7, 70}}};
        const std::map<std::string, Inn> changed{{"inn.guests", {.guests = 1, .bills = base.bills}},
                                                 {"inn.mood", {.mood = Mood::Rowdy, .bills = base.bills}},
                                                 {"inn.bills.count", {}}};
        for (const auto& [path, inn] : changed) {
            QVERIFY(hashState(StateView::of("inn", inn), {}) != hashState(StateView::of("inn", base), {}));
            QCOMPARE(firstDifference(StateView::of("inn", inn), StateView::of("inn", base)).value().path,
                     path);
        }
    }
};

const muster::tests::Suite columnsSuite(muster::tests::run<ColumnsTest>);
#include "columns_test.moc"
