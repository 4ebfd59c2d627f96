#include "core/model/model_cache.h"

#include "core/bake/map_files.h"
#include "core/model/model_file.h"
#include "core/model/model_limits.h"
#include "core/platform/paths.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

LoadedModel readAndBake(const ModelSpec& spec) {
    const std::filesystem::path& file = spec.file.path;
    LoadedModel loaded;
    const auto report = [&](std::string field, const std::filesystem::path& culprit, const std::string& cause,
                            Severity severity) {
        loaded.problems.push_back(
            {{}, std::move(field), fmt::format("{}: {}", toUtf8(culprit), cause), severity});
    };
    if (!isGltf(file) && extensionOf(file) != ".fbx") {
        report("file", file, "a model's name must end in .gltf, .glb or .fbx", Severity::Error);
        return loaded;
    }
    try {
        const SourceModel source = readModel(file);
        loaded.model = std::make_shared<BakedModel>(bakeModel(source, spec));
        for (const std::string& warning : source.warnings) {
            report("file", file, warning, Severity::Warning);
        }
    } catch (const InputError& error) {
        // Only the bake names no file, and only its places are fields.
        const Problem& problem = error.problems().front();
        const bool isOfField = problem.file.empty() && !problem.place.empty();
        report(isOfField ? problem.place : "file", problem.file.empty() ? file : problem.file, problem.cause,
               Severity::Error);
    }
    return loaded;
}

} // namespace

bool bakeAlike(const ModelSpec& a, const ModelSpec& b) {
    ModelSpec retinted = a;
    retinted.tint = b.tint;
    return retinted == b;
}

bool isModelUsed(const ModelSpec& spec, std::span<const Archetype> archetypes) {
    return std::ranges::any_of(archetypes, [&](const Archetype& archetype) {
        return archetype.appearance.model && bakeAlike(*archetype.appearance.model, spec);
    });
}

LoadedModel ModelCache::load(const ModelSpec& spec) {
    const std::scoped_lock lock(mutex_);
    std::error_code absent;
    const Stamp stamp{last_write_time(spec.file.path, absent), file_size(spec.file.path, absent)};
    const auto known =
        std::ranges::find_if(entries_, [&](const Entry& entry) { return bakeAlike(entry.spec, spec); });
    if (known != entries_.end()) {
        // What was wrong may be a buffer beside the file, which could be there by now.
        if (known->stamp != stamp || !known->loaded.model) {
            *known = {spec, stamp, readAndBake(spec)};
        }
        return known->loaded;
    }
    if (entries_.size() == limits::models) {
        return {nullptr,
                {{{}, "file", fmt::format("is past the limit of {} different models", limits::models)}}};
    }
    entries_.push_back({spec, stamp, readAndBake(spec)});
    return entries_.back().loaded;
}

void ModelCache::keepOnly(std::span<const Archetype> archetypes) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [&](const Entry& entry) { return !isModelUsed(entry.spec, archetypes); });
}

} // namespace muster
