// The JSON writer and UTF-8, against texts written out by hand.
#include "core/base/input_error.h"
#include "core/base/json_writer.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"
#include "core/math/ids.h"
#include "tests/suite.h"

#include <cmath>

using namespace muster;

class TextTest : public QObject {
    Q_OBJECT

    static std::string sample(JsonStyle style) {
        JsonWriter out(style);
        out.beginObject();
        out.member("a", std::vector{1, 2}).member("b", std::vector<int>());
        out.key("c").objects(std::array{true}, [&](bool flag) { out.member("d", flag); });
        out.end();
        return out.take();
    }

    static std::string written(const auto& value, JsonStyle style = {}) {
        JsonWriter out(style);
        out.value(value);
        return out.take();
    }

private Q_SLOTS:
    void laysOutEachStyle() {
        QCOMPARE(sample({}), R"({"a":[1,2],"b":[],"c":[{"d":true}]})");
        QCOMPARE(sample({.spaced = true}), R"({"a": [1, 2], "b": [], "c": [{"d": true}]})");
        QCOMPARE(sample({.spaced = true, .expandedDepth = 2}),
                 "{\n  \"a\": [\n    1,\n    2\n  ],\n  \"b\": [],\n  \"c\": [\n    {\"d\": true}\n  ]\n}");
    }

    void writesEachKindOfValue() {
        QCOMPARE(written(std::array{0.1 + 0.2, -0.0, 3.0, std::nan("")}),
                 "[0.30000000000000004,-0.0,3,null]");
        QCOMPARE(written(std::array{0.1 + 0.2, -0.0}, {.significantDigits = 12}), "[0.3,0]");
        QCOMPARE(written(UINT64_MAX), "18446744073709551615");
        QCOMPARE(written(std::array<std::optional<TeamId>, 2>{TeamId{65}}), "[65,null]");
        QCOMPARE(written(Severity::Warning), "\"warning\"");
        QCOMPARE(written("a\"\\\n\x01 é\xFF"), "\"a\\\"\\\\\\n\\u0001 é\xEF\xBF\xBD\"");
    }

    void aLongTextIsCutBetweenCharacters() {
        const std::string start(59, 'a');
        QCOMPARE(cited(start + "b"), '"' + start + "b\"");
        QCOMPARE(cited(start + "bc"), '"' + start + "b\"...");
        QCOMPARE(cited(start + "é"), '"' + start + "\"...");
    }

    void takesBackAMember() {
        JsonWriter out;
        out.beginObject();
        for (const int number : {1, 2, 3, 4}) {
            const JsonWriter::Mark mark = out.mark();
            out.member("n", std::array{number});
            if (number % 2 == 1) {
                out.rewind(mark);
            }
        }
        out.end();
        QCOMPARE(out.take(), R"({"n":[2],"n":[4]})");
    }

    void knowsUtf8() {
        QVERIFY(isUtf8("Ælfræd 騎士 🐎"));
        // Latin-1, a character cut short, an overlong slash, half of a surrogate pair, and one past the last.
        for (const char* bad : {"caf\xE9!", "\xE9\xA8", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
            QVERIFY(!isUtf8(bad));
            QVERIFY(isUtf8(toValidUtf8(bad)));
        }
        QCOMPARE(countCharacters("é騎🐎\xFF"), 4U);
        QCOMPARE(withoutByteOrderMark("\xEF\xBB\xBFname"), "name");
        QVERIFY_THROWS_EXCEPTION(InputError, withoutByteOrderMark("\xFF\xFEn"));
    }
};

const tests::Suite textSuite(tests::run<TextTest>);
#include "text_test.moc"
