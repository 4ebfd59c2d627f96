// Assimp skips lines that it does not expect, and tinyobjloader takes a number that it cannot read for 0.
// Here a vertex or a face is either read exactly or refused with its line.
#include "core/bake/obj_file.h"

#include "core/bake/number_text.h"
#include "core/base/spelling.h"
#include "core/base/utf8.h"

#include <fmt/core.h>

#include <algorithm>

namespace muster {
namespace {

/// The words of each statement. A comment runs to the end of its line, and a backslash there joins the next.
class ObjWords {
public:
    explicit ObjWords(std::string_view text) : left_(text) {}

    bool atEnd() const { return left_.empty(); }
    std::size_t line() const { return line_; }

    /// Empty at the end of the statement.
    std::string_view next() {
        while (skipBlank() || skipContinuation()) {
        }
        std::size_t size = 0;
        while (size < left_.size() && !endsWord(left_.substr(size))) {
            ++size;
        }
        const std::string_view word = left_.substr(0, size);
        left_.remove_prefix(size);
        return word;
    }

    /// Whatever the line ends in, since a name or a comment may well end in a backslash.
    void skipLine() {
        const auto isBreak = [](char each) { return each == '\n' || each == '\r'; };
        left_.remove_prefix(std::ranges::find_if(left_, isBreak) - left_.begin());
        left_.remove_prefix(left_.starts_with("\r\n") ? 2 : std::min<std::size_t>(left_.size(), 1));
        ++line_;
    }

private:
    /// The bytes of the blank that `text` starts with. Joined files have byte order marks in their middle.
    static std::size_t blankSize(std::string_view text) {
        if (text.starts_with(' ') || text.starts_with('\t') || text.starts_with('\f')) {
            return 1;
        }
        if (text.starts_with("\xC2\xA0")) {
            return 2;
        }
        return text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    }

    static bool isContinuation(std::string_view text) {
        if (!text.starts_with('\\')) {
            return false;
        }
        const std::size_t after = text.find_first_not_of(" \t", 1);
        return after == std::string_view::npos || text[after] == '\n' || text[after] == '\r';
    }

    static bool endsWord(std::string_view text) {
        return text[0] == '\n' || text[0] == '\r' || text[0] == '#' || blankSize(text) > 0 ||
               isContinuation(text);
    }

    bool skipBlank() {
        const std::size_t size = blankSize(left_);
        left_.remove_prefix(size);
        return size > 0;
    }

    bool skipContinuation() {
        const bool continues = isContinuation(left_);
        if (continues) {
            skipLine();
        }
        return continues;
    }

    std::string_view left_;
    std::size_t line_ = 1;
};

[[noreturn]] void refuseLine(std::size_t line, std::string cause) {
    throw InputError({}, fmt::format("line {}", line), std::move(cause));
}

class ObjReader {
public:
    explicit ObjReader(std::string_view text) : words_(text) {}

    MeshScene read() {
        for (; !words_.atEnd(); words_.skipLine()) {
            const std::string_view keyword = words_.next();
            if (keyword == "v" || keyword == "V") {
                readVertex();
            } else if (keyword == "f" || keyword == "F" || keyword == "fo") {
                readFace();
            } else if (keyword == "l" || keyword == "p") {
                endsInVertices_ = false;
            } else if (keyword == "surf") {
                refuseLine(words_.line(), "is a free-form surface; export the model as polygons");
            }
        }
        return finish();
    }

private:
    struct Face {
        std::size_t line;
        std::size_t corners;
    };

    void readVertex() {
        std::array<double, 3> at{};
        for (double& coordinate : at) {
            const std::string_view word = words_.next();
            if (word.empty()) {
                refuseLine(words_.line(), "a vertex needs three numbers; the file may be cut short");
            }
            coordinate = numberInText<double>(word).value_or(NAN);
            if (!std::isfinite(coordinate)) {
                const bool comma = word.find(',') != std::string_view::npos;
                refuseLine(words_.line(), fmt::format("{} is not a number{}", cited(word),
                                                      comma ? "; write decimals with a point" : ""));
            }
        }
        // A colour may follow, or a weight, which only curves and surfaces have a use for.
        while (!words_.next().empty()) {
        }
        part_.vertices.push_back({at[0], at[1], at[2]});
        endsInVertices_ = true;
    }

    void readFace() {
        Face face{words_.line(), 0};
        for (std::string_view word = words_.next(); !word.empty(); word = words_.next(), ++face.corners) {
            const auto number = numberInText<std::int32_t>(word.substr(0, word.find('/'))).value_or(0);
            // A negative one counts back from the latest vertex.
            const std::int64_t index = number < 0 ? std::ssize(part_.vertices) + number : number - 1;
            if (index < 0) {
                refuseLine(words_.line(), fmt::format("{} is not the number of a vertex", cited(word)));
            }
            corners_.push_back(static_cast<std::uint32_t>(index));
        }
        if (face.corners < 3) {
            // Some tools write edges as faces, but those end their lines.
            if (words_.atEnd()) {
                refuseLine(face.line, "the file is cut short in the middle of a face");
            }
            corners_.resize(corners_.size() - face.corners);
        } else {
            checkTriangleCount(triangles_ += face.corners - 2);
            faces_.push_back(face);
        }
        endsInVertices_ = false;
    }

    /// Faces wait for the end, since they may come before their vertices.
    MeshScene finish() {
        std::span<const std::uint32_t> left = corners_;
        for (const auto [line, count] : faces_) {
            if (const std::uint32_t last = std::ranges::max(left.first(count));
                last >= part_.vertices.size()) {
                refuseLine(line, fmt::format("the face has vertex {}, and the file has only {}", last + 1,
                                             part_.vertices.size()));
            }
            part_.addFace(left.first(count));
            left = left.subspan(count);
        }
        MeshScene scene;
        if (endsInVertices_ && !corners_.empty() && std::ranges::max(corners_) + 1 < part_.vertices.size()) {
            scene.warnings.push_back(
                {{}, "", "ends in vertices that no face uses; it may be cut short", Severity::Warning});
        }
        scene.addInstance(scene.addPart(std::move(part_)), {});
        return scene;
    }

    ObjWords words_;
    MeshPart part_;
    std::vector<Face> faces_;
    std::vector<std::uint32_t> corners_;
    std::size_t triangles_ = 0;
    bool endsInVertices_ = false;
};

} // namespace

MeshScene parseObj(std::string_view text) {
    text = withoutByteOrderMark(text);
    // One at the very end is only a C string's.
    text.remove_suffix(text.ends_with('\0') ? 1 : 0);
    if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
        refuseLine(std::ranges::count(text.substr(0, zero), '\n') + 1,
                   "has bytes of zero; the file is damaged, or is not text");
    }
    return ObjReader(text).read();
}

} // namespace muster
