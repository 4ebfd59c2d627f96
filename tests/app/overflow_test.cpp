// No valid scenario is known to overflow fixed point, so this process plants an overflow of its own.
#include "app/cli/command_line.h"
#include "core/math/fixed.h"
#include "tests/suite.h"
#include "tests/workspace.h"

#include <muster/muster.h>

#include <unistd.h>

using namespace muster;

class OverflowTest : public QObject {
    Q_OBJECT

    tests::Workspace space_;

    /// What a run in this process prints as errors and warnings.
    QByteArray complaintsOfARun() const {
        space_.write("empty.json",
                     R"({"format": "muster.scenario", "version": 1, "map": {"bounds": [0, 0, 9, 9]}})");
        const QByteArray scenario = space_.path("empty.json").toUtf8();
        const std::vector<std::string> arguments{"muster", "run", scenario.data(), "--ticks", "1"};
        QFile errors(space_.path("errors"));
        errors.open(QFile::WriteOnly);
        const int usual = dup(STDERR_FILENO);
        dup2(errors.handle(), STDERR_FILENO);
        cli::runCommandLine(arguments);
        dup2(usual, STDERR_FILENO);
        close(usual);
        return space_.read("errors");
    }

private Q_SLOTS:
    void isToldToGamesAndByCommands() {
        QCOMPARE(complaintsOfARun(), "");
        QCOMPARE(muster_overflow_count(), 0U);

        QCOMPARE((Fixed(200) * 200).floor(), 40'000 - 65'536);
        QCOMPARE(muster_overflow_count(), 1U);
        VERIFY_HAS(complaintsOfARun(), "warning: a result was too large for fixed point");
    }
};

const tests::Suite overflowSuite(tests::run<OverflowTest>);
#include "overflow_test.moc"
