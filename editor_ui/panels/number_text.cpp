#include "editor_ui/panels/number_text.h"

#include "core/base/input_error.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace muster::editor {

double parseNumber(const QString& text) {
    static const QRegularExpression thousands(R"(^-?[1-9]\d{0,2},\d{3}$)");
    const QString trimmed = text.trimmed();
    const std::string quoted = '"' + trimmed.toStdString() + '"';
    if (thousands.match(trimmed).hasMatch()) {
        throw InputError({}, {}, quoted + " could be read two ways: use a decimal point, or no comma");
    }
    bool isNumber = false;
    const double number = QString(trimmed).replace(',', '.').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number)) {
        throw InputError({}, {}, trimmed.isEmpty() ? "a number is needed" : quoted + " is not a number");
    }
    return number;
}

QString formatNumber(double number) {
    return QString::number(number, 'f', QLocale::FloatingPointShortest);
}

QString decimal(double number, int places) {
    return QString::number(std::abs(number) < 0.5 * std::pow(10, -places) ? 0 : number, 'f', places);
}

QString decimal(Vec2d vector, int places) {
    return QString("(%1, %2)").arg(decimal(vector.x, places), decimal(vector.y, places));
}

QString minutesAndSeconds(int seconds) {
    return QString("%1:%2").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
}

QString clockTime(Tick tick, int tickRate) {
    const int hundredths = 100 * (tick % tickRate) / tickRate;
    return minutesAndSeconds(tick / tickRate) + QString(".%1").arg(hundredths, 2, 10, QChar('0'));
}

} // namespace muster::editor
