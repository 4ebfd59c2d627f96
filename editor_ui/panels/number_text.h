// Numbers and times as the editor writes them, and as people type them.
#pragma once

#include "core/math/ids.h"
#include "core/math/vec.h"

#include <QString>

namespace muster::editor {

/// Takes a decimal point or a decimal comma. Throws InputError for anything else, and for "1,000".
double parseNumber(const QString& text);

/// The shortest text that reads back as `number`.
QString formatNumber(double number);

/// With so many decimals, and never "-0.00".
QString decimal(double number, int places = 2);
QString decimal(Vec2d vector, int places = 2);

/// "1:05"
QString minutesAndSeconds(int seconds);
/// "1:05.20"
QString clockTime(Tick tick, int tickRate);

} // namespace muster::editor
