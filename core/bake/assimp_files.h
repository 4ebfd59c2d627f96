// What Assimp is allowed to read: which files, and with which of its readers.
#pragma once

#include "core/platform/paths.h"

#include <assimp/BaseImporter.h>
#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>

#include <filesystem>
#include <functional>
#include <map>
#include <set>

namespace muster {

/// All that Assimp can open: each name stands for bytes that are fetched when they are first wanted.
class AssimpFiles final : public Assimp::IOSystem {
public:
    using Fetch = std::function<std::string()>;
    /// For a name that was not added. It returns no function if there is no such file.
    using Finder = std::function<Fetch(const std::string& name)>;

    explicit AssimpFiles(Finder findOther = {}) : findOther_(std::move(findOther)) {}
    AssimpFiles(const AssimpFiles&) = delete;
    AssimpFiles& operator=(const AssimpFiles&) = delete;
    ~AssimpFiles() override {
        while (!open_.empty()) {
            delete open_.extract(open_.begin()).value();
        }
    }

    void add(const std::string& name, Fetch fetch) { sources_[name] = std::move(fetch); }

    /// Assimp turns every exception into text, so a fetch's own is kept.
    void rethrowFailure() const {
        if (failure_) {
            std::rethrow_exception(failure_);
        }
    }

    bool Exists(const char* name) const override { return static_cast<bool>(find(name)); }
    char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        try {
            const Fetch fetch = find(name);
            if (!fetch) {
                return nullptr;
            }
            const auto [entry, isNew] = fetched_.try_emplace(keyOf(name));
            std::string& bytes = entry->second;
            if (isNew) {
                bytes = fetch();
            }
            return new Stream(bytes, open_);
        } catch (...) {
            failure_ = std::current_exception();
            return nullptr;
        }
    }

private:
    /// Assimp deletes most streams itself, but forgets one when it refuses a file.
    class Stream final : public Assimp::MemoryIOStream {
    public:
        Stream(const std::string& bytes, std::set<Stream*>& open)
            : MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()), open_(open) {
            open_.insert(this);
        }
        Stream(const Stream&) = delete;
        Stream& operator=(const Stream&) = delete;
        ~Stream() override { open_.erase(this); }

    private:
        std::set<Stream*>& open_;
    };

    static std::string keyOf(const char* name) { return toUtf8(toPath(name).lexically_normal()); }

    Fetch find(const char* name) const {
        if (const auto added = sources_.find(keyOf(name)); added != sources_.end()) {
            return added->second;
        }
        return findOther_ ? findOther_(name) : Fetch();
    }

    Finder findOther_;
    std::map<std::string, Fetch> sources_;
    std::map<std::string, std::string> fetched_;
    std::exception_ptr failure_;
    std::set<Stream*> open_;
};

/// Assimp would otherwise try its forty other readers on a file that these reject. `extension` has no dot.
inline void keepOnlyReadersOf(Assimp::Importer& importer, const std::string& extension) {
    for (std::size_t index = importer.GetImporterCount(); index-- > 0;) {
        Assimp::BaseImporter* reader = importer.GetImporter(index);
        std::set<std::string> extensions;
        reader->GetExtensionList(extensions);
        if (!extensions.contains(extension) && importer.UnregisterLoader(reader) == aiReturn_SUCCESS) {
            delete reader; // It is ours once unregistered.
        }
    }
}

} // namespace muster
