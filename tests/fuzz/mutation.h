// Changes that keep an input's shape, so that more of them get past the syntax than libFuzzer's own do.
#pragma once

#include <string>
#include <string_view>

namespace muster::fuzz {

/// Changes one of the input's parts. Each is as likely as any other, however long it is.
std::string mutated(std::string_view input, unsigned seed);

} // namespace muster::fuzz
