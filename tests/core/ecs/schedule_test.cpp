// The order in which processors run.
#include "core/ecs/schedule.h"
#include "tests/suite.h"

#include <QTest>

#include <stdexcept>

namespace {

enum class Phase : std::uint8_t { Think, Move };

using Plan = muster::ecs::Schedule<std::string, Phase>;
using Names = std::vector<std::string>;

Plan::Entry writer(const std::string& name, Names after = {}, Names before = {}, Phase phase = Phase::Think) {
    return {.name = name,
            .phase = phase,
            .after = std::move(after),
            .before = std::move(before),
            .run = [name](std::string& log) { log += name; }};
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
        QCOMPARE(outcome({writer("c"), writer("m", {}, {}, Phase::Move), writer("a"), writer("b")}), "cab|m");
        QCOMPARE(outcome({}), "|");
    }

    void obeysAfterAndBefore() {
        QCOMPARE(outcome({writer("d", {"c"}), writer("b"), writer("c", {"b"}), writer("a", {}, {"b"})}),
                 "abcd|");
        QCOMPARE(outcome({writer("m", {"a"}, {}, Phase::Move), writer("a")}), "a|m");
    }

    void aGroupStandsForAllItsProcessors() {
        std::vector processors{writer("z", {"middle"}), writer("m"), writer("n"),
                               writer("a", {}, {"middle"})};
        processors[1].group = processors[2].group = "middle";
        QCOMPARE(outcome(processors), "amnz|");
    }

    void aRoleRunsOnlyItsOwnInTheSameOrder() {
        using enum muster::ecs::Role;
        std::vector processors{writer("z", {"s"}), writer("s", {"a"}), writer("a")};
        processors[1].roles = {Server};
        for (const auto role : {Server, Client, Standalone}) {
            std::string log;
            Plan(processors, role).run(Phase::Think, log);
            QCOMPARE(log, role == Server ? "asz" : "az");
        }
    }

    void namesOnlyTheProcessorsOfACycle() {
        QCOMPARE(outcome({writer("x", {"a"}), writer("a", {"b"}, {"c"}), writer("b", {"c"}), writer("c")}),
                 "processors wait for each other: 'a' after 'b' after 'c' after 'a'");
        QCOMPARE(outcome({writer("a", {"a"})}), "processors wait for each other: 'a' after 'a'");
    }

    void refusesWhatCannotBeMeant() {
        QCOMPARE(outcome({writer("a"), writer("a")}), "two processors or groups are named 'a'");
        QCOMPARE(outcome({writer("a", {"z"})}), "'a' is to run after 'z', but no processor is named 'z'");
        QCOMPARE(outcome({writer("a"), writer("m", {}, {"a"}, Phase::Move)}),
                 "'a' is to run after 'm', but its phase is earlier");
    }
};

const muster::tests::Suite scheduleSuite(muster::tests::run<ScheduleTest>);
#include "schedule_test.moc"
