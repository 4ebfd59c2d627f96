#include "editor_ui/viewport/geometry.h"

namespace muster::editor {

std::optional<float> castRay(const LitMesh& mesh, const Ray& ray, float cutHeight) {
    std::optional<float> nearest;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        // Moller and Trumbore's test, with the division put off until there is a hit.
        const QVector3D a = mesh.vertices[mesh.indices[first]].position;
        const QVector3D toB = mesh.vertices[mesh.indices[first + 1]].position - a;
        const QVector3D toC = mesh.vertices[mesh.indices[first + 2]].position - a;
        const QVector3D across = QVector3D::crossProduct(ray.direction, toC);
        const float area = QVector3D::dotProduct(toB, across);
        const float u = QVector3D::dotProduct(ray.origin - a, across);
        if (area <= 0 || u < 0 || u > area) {
            continue;
        }
        const QVector3D along = QVector3D::crossProduct(ray.origin - a, toB);
        const float v = QVector3D::dotProduct(ray.direction, along);
        const float distance = QVector3D::dotProduct(toC, along) / area;
        if (v >= 0 && u + v <= area && distance > 0 && distance < nearest.value_or(farAway) &&
            ray.at(distance).z() <= cutHeight) {
            nearest = distance;
        }
    }
    return nearest;
}

} // namespace muster::editor
