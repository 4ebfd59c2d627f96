// Reads and bakes each model once, and again when its file changes. Any thread may call it, and may have to
// wait.
#pragma once

#include "core/base/input_error.h"
#include "core/model/baked_model.h"
#include "core/scenario/archetype.h"

#include <memory>
#include <mutex>
#include <span>

namespace muster {

/// Whether they differ at most in their tint, which is applied as a model is drawn.
bool bakeAlike(const ModelSpec& a, const ModelSpec& b);

/// Whether one of them has a model that bakes like `spec`.
bool isModelUsed(const ModelSpec& spec, std::span<const Archetype> archetypes);

struct LoadedModel {
    /// Null if one of the problems is an error.
    std::shared_ptr<const BakedModel> model;
    /// The place of each is a field of the `ModelSpec`.
    Problems problems;
};

class ModelCache {
public:
    LoadedModel load(const ModelSpec& spec);
    /// Forgets the models that none of them uses.
    void keepOnly(std::span<const Archetype> archetypes);

private:
    using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

    struct Entry {
        ModelSpec spec;
        Stamp stamp;
        LoadedModel loaded;
    };

    std::mutex mutex_;
    std::vector<Entry> entries_;
};

} // namespace muster
