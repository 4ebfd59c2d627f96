// The parallel loops give what a plain loop does, on any number of threads.
#include "core/jobs/jobs.h"
#include "core/math/random.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

class JobsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void initTestCase_data() {
        QTest::addColumn<int>("threads");
        QTest::newRow("one thread") << 1;
        QTest::newRow("five threads") << 5;
    }

    void collectsInOrder() {
        QFETCH_GLOBAL(const int, threads);
        const auto addMultiples = [](std::size_t index, std::vector<std::size_t>& list) {
            if (index % 3 == 0) {
                list.push_back(index);
            }
        };
        const std::vector<std::size_t> found =
            Workers(threads).run([&] { return parallelCollect<std::size_t>(1000, 7, addMultiples); });
        QCOMPARE(found.size(), 334U);
        for (std::size_t nth = 0; nth < found.size(); ++nth) {
            QCOMPARE(found[nth], nth * 3);
        }
    }

    /// These sizes are cut into 1, 2, 3, 7 and 32 parts.
    void sortsAsTheStandardLibraryDoes() {
        QFETCH_GLOBAL(const int, threads);
        for (const std::size_t size : {0, 100, 4100, 6500, 15'000, 70'001}) {
            std::vector<std::uint64_t> values(size);
            std::ranges::generate(values, [seed = 0]() mutable { return scramble(++seed); });
            std::vector<std::uint64_t> expected = values;
            std::ranges::sort(expected);
            Workers(threads).run([&] { parallelSort(std::span(values), std::identity()); });
            QVERIFY(values == expected);
        }
    }
};

const muster::tests::Suite jobsSuite(muster::tests::run<JobsTest>);
#include "jobs_test.moc"
