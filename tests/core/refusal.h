// The message with which bad input is refused.
#pragma once

#include "core/base/input_error.h"

#include <QString>

namespace muster::tests {

/// Empty if `work` throws no InputError.
QString refusalFrom(const auto& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

} // namespace muster::tests
