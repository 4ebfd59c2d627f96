// Writes JSON as it goes, so that a million agents never sit in a tree.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace muster {

class JsonOut {
public:
    /// Members down to `linedDepth` get a line each, so that an edit changes few lines.
    explicit JsonOut(std::size_t linedDepth) : linedDepth_(linedDepth) {}

    /// `bracket` is '{' or '['.
    void open(char bracket);
    void close();
    JsonOut& key(std::string_view name);

    void text(std::string_view value);
    void number(double value);
    void boolean(bool value) { literal(value ? "true" : "false"); }

    std::string finish() && { return std::move(text_ += '\n'); }

private:
    void literal(std::string_view value);
    void newLine() { text_.append("\n").append(2 * closers_.size(), ' '); }

    std::size_t linedDepth_;
    std::string text_;
    std::vector<char> closers_;
    bool afterKey_ = false;
    bool isEmpty_ = true;
};

} // namespace muster
