#include "core/model/assimp_scene.h"

#include "core/base/spelling.h"
#include "core/model/model_limits.h"

#include <assimp/scene.h>
#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace muster {
namespace {

Affine affineOf(const aiMatrix4x4& m) {
    return {{m.a1, m.b1, m.c1}, {m.a2, m.b2, m.c2}, {m.a3, m.b3, m.c3}, {m.a4, m.b4, m.c4}};
}

Vec3d valueOf(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

Quaternion valueOf(const aiQuaternion& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

/// A node that has no keys of a kind stays as it rests.
template <typename Key, typename Rest>
auto keysOf(std::span<Key> keys, const Rest& rest, double ticksPerSecond) {
    using Converted = AnimationKey<decltype(valueOf(rest))>;
    std::vector<Converted> converted;
    for (const Key& key : keys) {
        if (!std::isfinite(key.mTime / ticksPerSecond)) {
            refuseFile("has an animation key whose time is not a number");
        }
        converted.push_back({key.mTime / ticksPerSecond, valueOf(key.mValue)});
    }
    if (converted.empty()) {
        converted.push_back({0, valueOf(rest)});
    }
    std::ranges::stable_sort(converted, {}, &Converted::seconds);
    return converted;
}

/// Keeps the heaviest.
void addWeight(SourceModel::Vertex& vertex, std::uint32_t joint, float weight) {
    const auto lightest = std::ranges::min_element(vertex.weights) - vertex.weights.begin();
    if (std::isfinite(weight) && weight > vertex.weights.at(lightest)) {
        vertex.weights.at(lightest) = weight;
        vertex.joints.at(lightest) = joint;
    }
}

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const SceneOptions& options) : scene_(&scene), options_(&options) {}

    SourceModel convert() {
        for (const aiMaterial* material : std::span(scene_->mMaterials, scene_->mNumMaterials)) {
            addMaterial(*material);
        }
        addNodes();
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            for (const unsigned mesh : std::span(nodes_[node]->mMeshes, nodes_[node]->mNumMeshes)) {
                if (mesh >= scene_->mNumMeshes ||
                    scene_->mMeshes[mesh]->mMaterialIndex >= scene_->mNumMaterials) {
                    refuseFile("names a mesh or a material that does not exist");
                }
                addMesh(*scene_->mMeshes[mesh], node);
            }
        }
        if (model_.indices.empty()) {
            refuseFile("has no triangles");
        }
        for (const aiAnimation* animation : std::span(scene_->mAnimations, scene_->mNumAnimations)) {
            addAnimation(*animation);
        }
        return std::move(model_);
    }

private:
    ModelColour shown(const aiColor4D& colour) const {
        constexpr float gamma = 2.2F;
        ModelColour channels{colour.r, colour.g, colour.b};
        for (float& channel : channels) {
            channel = channel > 0 ? std::min(channel, 1.0F) : 0;
            channel = options_->hasLinearColours ? std::pow(channel, 1 / gamma) : channel;
        }
        return channels;
    }

    std::string bytesOfTexture(const std::string& name) const {
        if (const aiTexture* held = scene_->GetEmbeddedTexture(name.c_str());
            held != nullptr && held->mHeight == 0) {
            return {reinterpret_cast<const char*>(held->pcData), held->mWidth};
        }
        const AssimpFiles::Fetch fetch = options_->findTexture(name);
        if (!fetch) {
            refuseFile("is missing");
        }
        return fetch();
    }

    std::optional<std::size_t> addTexture(const std::string& name) {
        try {
            std::string bytes = bytesOfTexture(name);
            if (!bytes.starts_with("\x89PNG") && !bytes.starts_with("\xFF\xD8")) {
                refuseFile("is not a PNG or JPEG picture");
            }
            textureBytes_ += bytes.size();
            if (model_.textures.size() == limits::modelTextures || textureBytes_ > limits::modelBytes) {
                refuseFile(fmt::format("is past the limit of {} textures or {} MiB of them",
                                       limits::modelTextures, limits::modelBytes >> 20U));
            }
            model_.textures.push_back(std::move(bytes));
            return model_.textures.size() - 1;
        } catch (const InputError& error) {
            model_.warnings.push_back(fmt::format("is drawn without its texture {}: {}", cited(name),
                                                  error.problems().front().cause));
            return std::nullopt;
        }
    }

    void addMaterial(const aiMaterial& source) {
        SourceModel::Material& material = model_.materials.emplace_back();
        aiString text;
        source.Get(AI_MATKEY_NAME, text);
        material.name = text.C_Str();
        unsigned& uvSet = uvSets_.emplace_back();
        for (const aiTextureType kind : {aiTextureType_DIFFUSE, aiTextureType_BASE_COLOR}) {
            if (source.GetTexture(kind, 0, &text, nullptr, &uvSet) == aiReturn_SUCCESS) {
                const auto [known, isNew] = textures_.try_emplace(text.C_Str());
                if (isNew) {
                    known->second = addTexture(known->first);
                }
                material.texture = known->second;
                break;
            }
        }
        // Only in a glTF does a texture multiply the colour. Elsewhere it takes its place.
        aiColor4D colour(1, 1, 1, 1);
        if (!material.texture || options_->hasLinearColours) {
            source.Get(AI_MATKEY_COLOR_DIFFUSE, colour);
        }
        material.colour = shown(colour);
        int twoSided = 0;
        source.Get(AI_MATKEY_TWOSIDED, twoSided);
        material.twoSided = twoSided != 0;
    }

    void addNodes() {
        if (scene_->mRootNode == nullptr) {
            refuseFile("has no scene");
        }
        nodes_ = {scene_->mRootNode};
        model_.nodes = {{0, options_->keepsRootTransform ? affineOf(nodes_[0]->mTransformation) : Affine()}};
        resting_ = {model_.nodes[0].toParent};
        for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
            nodeNamed_.try_emplace(nodes_[node]->mName.C_Str(), node);
            for (const aiNode* child : std::span(nodes_[node]->mChildren, nodes_[node]->mNumChildren)) {
                nodes_.push_back(child);
                model_.nodes.push_back({node, affineOf(child->mTransformation)});
                resting_.push_back(resting_[node] * model_.nodes.back().toParent);
            }
            if (nodes_.size() > limits::modelNodes) {
                refuseFile(fmt::format("has more than the limit of {} nodes", limits::modelNodes));
            }
        }
    }

    SourceModel::Vertex vertexOf(const aiMesh& mesh, unsigned index) const {
        SourceModel::Vertex vertex;
        vertex.position = as<float>(valueOf(mesh.mVertices[index]));
        vertex.normal = mesh.HasNormals() ? as<float>(valueOf(mesh.mNormals[index])) : Vec3<float>{};
        if (const unsigned set = uvSets_[mesh.mMaterialIndex]; mesh.HasTextureCoords(set)) {
            vertex.uv = {mesh.mTextureCoords[set][index].x, 1 - mesh.mTextureCoords[set][index].y};
        }
        if (!std::isfinite(vertex.position.x + vertex.position.y + vertex.position.z + vertex.uv.x +
                           vertex.uv.y)) {
            refuseFile("has a vertex that is not a number");
        }
        vertex.material = mesh.mMaterialIndex;
        vertex.colour = mesh.HasVertexColors(0) ? shown(mesh.mColors[0][index]) : ModelColour{1, 1, 1};
        std::ranges::transform(vertex.colour, model_.materials[vertex.material].colour, vertex.colour.begin(),
                               std::multiplies());
        return vertex;
    }

    void addMesh(const aiMesh& mesh, std::uint32_t node) {
        if (!mesh.HasPositions()) {
            return;
        }
        const auto first = static_cast<std::uint32_t>(model_.vertices.size());
        checkModelTriangles((std::size_t{first} + mesh.mNumVertices) / 3);
        // Faces are cut as the baker cuts them, so that a level's triangles can be found again.
        MeshPart part;
        for (unsigned index = 0; index < mesh.mNumVertices; ++index) {
            model_.vertices.push_back(vertexOf(mesh, index));
            part.vertices.push_back(valueOf(mesh.mVertices[index]));
        }
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            part.addFace(std::span(face.mIndices, face.mNumIndices));
        }
        checkModelTriangles(model_.indices.size() / 3 + part.triangles.size());
        const bool mirrored = !mesh.HasBones() && resting_[node].mirrors();
        for (const auto& [a, b, c] : part.triangles) {
            model_.indices.insert(model_.indices.end(),
                                  {first + a, first + (mirrored ? c : b), first + (mirrored ? b : c)});
            if (!mesh.HasNormals()) {
                const Vec3<float> normal =
                    as<float>(areaNormal(part.vertices[a], part.vertices[b], part.vertices[c]));
                for (const std::uint32_t corner : {a, b, c}) {
                    model_.vertices[first + corner].normal += normal;
                }
            }
        }
        addSkin(mesh, node, std::span(model_.vertices).subspan(first));
    }

    std::uint32_t addJoint(std::uint32_t node, const Affine& fromMesh) {
        if (model_.joints.size() == limits::modelNodes) {
            refuseFile(fmt::format("has more than the limit of {} parts and bones", limits::modelNodes));
        }
        model_.joints.push_back({node, fromMesh});
        return static_cast<std::uint32_t>(model_.joints.size() - 1);
    }

    void addSkin(const aiMesh& mesh, std::uint32_t node, std::span<SourceModel::Vertex> vertices) {
        for (const aiBone* bone : std::span(mesh.mBones, mesh.HasBones() ? mesh.mNumBones : 0)) {
            const auto found = nodeNamed_.find(bone->mName.C_Str());
            if (found == nodeNamed_.end()) {
                continue;
            }
            const std::uint32_t joint = addJoint(found->second, affineOf(bone->mOffsetMatrix));
            for (const aiVertexWeight& weight : std::span(bone->mWeights, bone->mNumWeights)) {
                if (weight.mVertexId >= vertices.size()) {
                    refuseFile("has a bone that moves a vertex that does not exist");
                }
                addWeight(vertices[weight.mVertexId], joint, weight.mWeight);
            }
        }
        const std::uint32_t rigid = addJoint(node, {});
        for (SourceModel::Vertex& vertex : vertices) {
            if (std::ranges::max(vertex.weights) == 0) {
                addWeight(vertex, rigid, 1);
            }
            const float total = std::accumulate(vertex.weights.begin(), vertex.weights.end(), 0.0F);
            std::ranges::for_each(vertex.weights, [total](float& weight) { weight /= total; });
        }
    }

    void addAnimation(const aiAnimation& source) {
        constexpr double assimpsDefaultRate = 25;
        const double rate = source.mTicksPerSecond > 0 ? source.mTicksPerSecond : assimpsDefaultRate;
        SourceModel::Animation animation{source.mName.C_Str(),
                                         std::numeric_limits<double>::max(),
                                         std::numeric_limits<double>::lowest(),
                                         {}};
        const auto include = [&](const auto& keys) {
            if (keys.size() > 1) {
                animation.start = std::min(animation.start, keys.front().seconds);
                animation.end = std::max(animation.end, keys.back().seconds);
            }
        };
        for (const aiNodeAnim* keys : std::span(source.mChannels, source.mNumChannels)) {
            const auto node = nodeNamed_.find(keys->mNodeName.C_Str());
            if (node == nodeNamed_.end()) {
                continue;
            }
            aiVector3D scale;
            aiQuaternion rotation;
            aiVector3D position;
            nodes_[node->second]->mTransformation.Decompose(scale, rotation, position);
            animation.channels.push_back(
                {node->second, keysOf(std::span(keys->mPositionKeys, keys->mNumPositionKeys), position, rate),
                 keysOf(std::span(keys->mRotationKeys, keys->mNumRotationKeys), rotation, rate),
                 keysOf(std::span(keys->mScalingKeys, keys->mNumScalingKeys), scale, rate)});
            include(animation.channels.back().positions);
            include(animation.channels.back().rotations);
            include(animation.channels.back().scales);
        }
        if (animation.start > animation.end) {
            animation.start = 0;
            animation.end = 0;
        }
        if (!animation.channels.empty()) {
            model_.animations.push_back(std::move(animation));
        }
    }

    const aiScene* scene_;
    const SceneOptions* options_;
    SourceModel model_;
    /// Both in the order of the model's nodes.
    std::vector<const aiNode*> nodes_;
    std::vector<Affine> resting_;
    std::map<std::string, std::uint32_t> nodeNamed_;
    /// For each material, the set of coordinates that its texture uses.
    std::vector<unsigned> uvSets_;
    std::map<std::string, std::optional<std::size_t>> textures_;
    std::size_t textureBytes_ = 0;
};

} // namespace

SourceModel convertScene(const aiScene& scene, const SceneOptions& options) {
    return SceneConverter(scene, options).convert();
}

void checkModelTriangles(std::size_t triangles) {
    if (triangles > limits::modelTriangles) {
        refuseFile(fmt::format("has more than the limit of {} triangles", limits::modelTriangles));
    }
}

} // namespace muster
