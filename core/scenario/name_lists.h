// Names and factors as people type them in a cell or a box: "cavalry, heavy" and "cavalry: 3, heavy: 0.5".
#pragma once

#include "core/scenario/field_types.h"

#include <functional>

namespace muster {

std::string formatNames(const Names& names);
std::string formatFactors(const Factors& factors);

Names parseNames(std::string_view text);
/// Throws InputError, with no file.
Factors parseFactors(std::string_view text, const std::function<double(std::string_view)>& parseNumber);

} // namespace muster
