#include "core/analysis/components.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/connected_components.hpp>

namespace muster {

std::vector<std::uint32_t> lowestConnected(std::size_t vertices,
                                           std::span<const std::pair<std::uint32_t, std::uint32_t>> edges) {
    using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                        boost::no_property, boost::no_property, boost::vecS>;
    const Graph graph(edges.begin(), edges.end(), vertices);
    std::vector<std::uint32_t> labels(vertices);
    std::vector<boost::default_color_type> colours(vertices);
    boost::connected_components(graph, labels.data(), boost::color_map(colours.data()));

    // Components are numbered in the order of their lowest vertices.
    std::vector<std::uint32_t> lowest;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        if (labels[vertex] == lowest.size()) {
            lowest.push_back(vertex);
        }
        labels[vertex] = lowest[labels[vertex]];
    }
    return labels;
}

} // namespace muster
