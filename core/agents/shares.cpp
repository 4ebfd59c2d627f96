#include "core/agents/shares.h"

#include <algorithm>
#include <numeric>

namespace muster {

std::vector<std::uint32_t> shareOut(std::uint32_t count, std::span<const std::uint64_t> weights) {
    const std::uint64_t total = std::max<std::uint64_t>(std::reduce(weights.begin(), weights.end()), 1);
    std::vector<std::uint32_t> shares(weights.size());
    std::ranges::transform(weights, shares.begin(), [&](std::uint64_t weight) {
        return static_cast<std::uint32_t>(count * weight / total);
    });
    std::vector<std::size_t> order(weights.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](std::size_t index) { return count * weights[index] % total; });
    for (const std::size_t index :
         std::span(order).first(count - std::reduce(shares.begin(), shares.end()))) {
        ++shares[index];
    }
    return shares;
}

std::vector<std::uint8_t> interleave(std::span<const std::uint32_t> counts) {
    const std::int64_t total = std::reduce(counts.begin(), counts.end(), std::int64_t{0});
    std::vector<std::uint8_t> order(total);
    // Each earns its count at every turn, and the richest takes the turn and pays the total for it.
    std::vector<std::int64_t> credit(counts.size());
    for (std::uint8_t& turn : order) {
        std::ranges::transform(credit, counts, credit.begin(), std::plus());
        const auto richest = std::ranges::max_element(credit);
        *richest -= total;
        turn = static_cast<std::uint8_t>(richest - credit.begin());
    }
    return order;
}

} // namespace muster
