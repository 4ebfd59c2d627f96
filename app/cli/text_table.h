#pragma once

#include <string>
#include <vector>

namespace muster::cli {

/// Prints the rows with their columns lined up.
void printColumns(const std::vector<std::vector<std::string>>& rows);

} // namespace muster::cli
