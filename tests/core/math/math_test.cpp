// Fixed point, trigonometry and random streams against doubles and the C library.
#include "core/math/random.h"
#include "core/math/trig.h"
#include "tests/core/math/lane_results.h"
#include "tests/suite.h"

#include <QTest>

using namespace muster;

class MathTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void fixedArithmeticIsWithinAStep() {
        RandomStream random(1, 0);
        for (int trial = 0; trial < 10'000; ++trial) {
            const Fixed a = random.between(Fixed(-150), 150);
            const Fixed b = random.between(Fixed(0.01), 150);
            QCOMPARE_LE(std::abs((a * b).toDouble() - a.toDouble() * b.toDouble()), 0x1p-17);
            QCOMPARE_LE(std::abs((a / b).toDouble() - a.toDouble() / b.toDouble()), 0x1p-16);
            QCOMPARE_LE(std::abs(sqrt(b).toDouble() - std::sqrt(b.toDouble())), 0x1p-16);
        }
    }

    void fixedDivisionSaturates() {
        QVERIFY(Fixed(100) / Fixed::fromRaw(1) == Fixed::largest());
        QVERIFY(Fixed(-1) / 0 == -Fixed::largest());
        QVERIFY(Fixed(0) / 0 == 0);
    }

    void overflowWrapsAndIsCounted() {
        const std::uint64_t before = overflowCount();
        QCOMPARE((Fixed(181) * 181 + 6 - 32'767).floor(), 0);
        QCOMPARE(overflowCount(), before);
        QCOMPARE((Fixed(32'767) + 1).floor(), -32'768);
        QCOMPARE((Fixed(-32'767) - 2).floor(), 32'767);
        QCOMPARE((Fixed(256) * 257).floor(), 256);
        QCOMPARE(overflowCount(), before + 3);
    }

    void everyInstructionSetGivesOneResult() {
        // The first pair's squares sum to one less than a square, which a double cannot tell.
        std::vector<std::pair<Fixed, Fixed>> pairs{{Fixed::fromRaw(800'000'000), Fixed::fromRaw(40'000)},
                                                   {Fixed::largest(), -Fixed::largest()},
                                                   {Fixed(-1), Fixed(0)}};
        RandomStream random(1, 0);
        const auto anySize = [&] {
            return Fixed::fromRaw(random.between(-1'000'000'000, 1'000'000'000) >> random.between(0, 30));
        };
        std::generate_n(std::back_inserter(pairs), 300, [&] { return std::pair{anySize(), anySize()}; });
        for (const auto& [a, b] : pairs) {
            const std::vector<tests::LaneResults> results = tests::laneResults(a, b);
            QVERIFY(!results.empty());
            QCOMPARE(std::ranges::count(results, results.front()), std::ssize(results));
            QVERIFY(results.front().product == a * b && results.front().quotient == a / b);
            QCOMPARE_LE(abs(results.front().hypotenuse - hypotenuse(a, b)).raw(), 1);
        }
    }

    void lengthDoesNotOverflowAcrossAMap() { QVERIFY(length(Vec2x{-9000, 12'000}) == 15'000); }

    void integerRootIsExact() {
        for (const std::uint64_t root :
             {1ULL, 65'535ULL, 33'554'431ULL, 33'554'432ULL, 94'906'267ULL, 4'294'967'295ULL}) {
            QCOMPARE(integerSqrt(root * root), root);
            QCOMPARE(integerSqrt(root * root - 1), root - 1);
        }
    }

    void trigonometryMatchesTheCLibrary() {
        for (int degrees = -179; degrees < 180; ++degrees) {
            const double angle = toRadians(degrees);
            const Vec2d exact{std::cos(angle), std::sin(angle)};
            QCOMPARE_LT(length(directionAtDegrees(degrees + 720) - exact), 1e-6);
            QCOMPARE_LT(length(as<double>(directionAt(as<Fixed>(angle))) - exact), 1e-4);
            QCOMPARE_LT(std::abs(angleOf(exact * 7) - angle), 2e-5);
            QCOMPARE_LT(std::abs(angleOf(as<Fixed>(exact * 7)).toDouble() - angle), 1e-4);
        }
    }

    void turningStopsAtTheLimitOrTheTarget() {
        for (const double limit : {1.0, 40.0, 170.0}) {
            for (const double target : {-175.0, -90.0, -0.5, 0.0, 20.0, 120.0}) {
                const Vec2d turned = turnToward(directionAtDegrees(30), directionAtDegrees(30 + target),
                                                directionAtDegrees(limit));
                QCOMPARE_LT(length(turned - directionAtDegrees(30 + clamp(target, -limit, limit))), 1e-5);
            }
        }
    }

    void streamsAreEvenAndDiffer() {
        std::array<int, 6> counts{};
        for (std::uint32_t stream = 0; stream < 6000; ++stream) {
            ++counts.at(RandomStream(1, stream).between(0, 5));
        }
        QVERIFY(std::ranges::min(counts) > 900 && std::ranges::max(counts) < 1100);
        QVERIFY(RandomStream(1, 0).next() != RandomStream(2, 0).next());
    }
};

const tests::Suite mathSuite(tests::run<MathTest>);
#include "math_test.moc"
