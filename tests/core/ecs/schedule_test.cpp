// The order in which processors run.
#include "core/ecs/schedule.h"
#include "tests/suite.h"

#include <QTest>
#include <stdexcept>

namespace {

enum class Phase : std::uint8_t { Think, Move };
enum class Data : std::uint8_t { Goals, Routes };

constexpr std::string_view enumName(Data data) {
    return std::array<std::string_view, 3>{"goals", "routes", ""}[static_cast<std::size_t>(data)];
}

using Plan = muster::ecs::Schedule<std::string, Phase, Data>;
using Names = std::vector<std::string>;

Plan::Entry logger(const std::string& name, Names after = {}, Phase phase = Phase::Think) {
    return {.name = name,
            .phase = phase,
            .run = [name](std::string& log) { log += name; },
            .after = std::move(after)};
}

Plan::Entry user(const std::string& name, muster::EnumSet<Data> reads, muster::EnumSet<Data> writes,
                 Names after = {}) {
    Plan::Entry entry = logger(name, std::move(after));
    entry.reads = reads;
    entry.writes = writes;
    return entry;
}

/// What ran in the two phases, or why nothing could.
QString outcome(std::vector<Plan::Entry> processors) {
    try {
        const Plan plan(std::move(processors));
        std::string log;
        plan.run(Phase::Think, log);
        log += '|';
        plan.run(Phase::Move, log);
        return QString::fromStdString(log);
    } catch (const std::logic_error& error) {
        return error.what();
    }
}

} // namespace

class ScheduleTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void keepsTheGivenOrderWhereItIsFree() {
        QCOMPARE(outcome({logger("c"), logger("m", {}, Phase::Move), logger("a"), logger("b")}), "cab|m");
        QCOMPARE(outcome({}), "|");
    }

    void obeysAfter() {
        QCOMPARE(outcome({logger("d", {"c"}), logger("b", {"a"}), logger("c", {"b"}), logger("a")}), "abcd|");
        QCOMPARE(outcome({logger("m", {"a"}, Phase::Move), logger("a")}), "a|m");
    }

    void aReaderFollowsTheWritersOfWhatItReads() {
        QCOMPARE(outcome({user("c", {Data::Routes}, {}), user("b", {Data::Goals}, {Data::Routes}),
                          user("a", {}, {Data::Goals})}),
                 "abc|");
    }

    void afterLetsAReaderSeeTheOldValue() {
        QCOMPARE(outcome({user("w", {}, {Data::Goals}, {"r"}), user("r", {Data::Goals}, {})}), "rw|");
    }

    void twoWritersNeedAnOrder() {
        QCOMPARE(outcome({user("a", {}, {Data::Goals}), user("b", {}, {Data::Goals})}),
                 "'a' and 'b' conflict over goals, and neither is after the other");
        QCOMPARE(
            outcome({user("a", {Data::Routes}, {Data::Goals}), user("b", {Data::Goals}, {Data::Routes})}),
            "'a' and 'b' conflict over goals, and neither is after the other");
        QCOMPARE(
            outcome({user("a", {}, {Data::Goals}, {"x"}), logger("x", {"b"}), user("b", {}, {Data::Goals})}),
            "bxa|");
    }

    void aRoleRunsOnlyItsOwnInTheSameOrder() {
        using enum muster::ecs::Role;
        std::vector processors{logger("z", {"s"}), logger("s", {"a"}), logger("a")};
        processors[1].roles = {Server};
        for (const auto role : {Server, Client, Standalone}) {
            std::string log;
            Plan(processors, role).run(Phase::Think, log);
            QCOMPARE(log, role == Server ? "asz" : "az");
        }
    }

    void namesOnlyTheProcessorsOfACycle() {
        QCOMPARE(outcome({logger("x", {"a"}), logger("a", {"b"}), logger("b", {"c"}), logger("c", {"a"})}),
                 "processors wait for each other: 'a' after 'b' after 'c' after 'a'");
        QCOMPARE(outcome({logger("a", {"a"})}), "processors wait for each other: 'a' after 'a'");
    }

    void refusesWhatCannotBeMeant() {
        QCOMPARE(outcome({logger("a"), logger("a")}), "two processors are named 'a'");
        QCOMPARE(outcome({logger("a", {"z"})}), "'a' is to run after 'z', but no processor has that name");
        QCOMPARE(outcome({logger("a", {"m"}), logger("m", {}, Phase::Move)}),
                 "'a' is to run after 'm', but its phase is earlier");
    }
};

const muster::tests::Suite scheduleSuite(muster::tests::run<ScheduleTest>);
#include "schedule_test.moc"
