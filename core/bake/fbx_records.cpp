#include "core/bake/fbx_records.h"

#include "core/bake/number_text.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/utf8.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

namespace muster {
namespace {

/// Records and values that are kept, which are in memory together. An array is one.
constexpr std::size_t maxFbxItems = 32'000'000;

[[noreturn]] void refuseFbx(std::string_view detail) {
    throw InputError({}, "", fmt::format("is damaged or cut short: {}", detail));
}

std::string_view takeFront(std::string_view& bytes, std::uint64_t count) {
    if (count > bytes.size()) {
        refuseFbx("a record runs past its end");
    }
    const std::string_view taken = bytes.substr(0, count);
    bytes.remove_prefix(count);
    return taken;
}

template <typename Number>
Number takeNumber(std::string_view& bytes) {
    Number number{};
    takeFront(bytes, sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
    return number;
}

/// What the two forms share: which records are kept, and how many may be.
class FbxFilter {
public:
    /// It keeps every record.
    FbxFilter() = default;
    explicit FbxFilter(std::span<const std::string_view> wanted) : wanted_(wanted) {}

    bool wants(std::string_view name) const {
        return !wanted_ || std::ranges::find(*wanted_, name) != wanted_->end();
    }

    void countItem() {
        if (++items_ > maxFbxItems) {
            throw InputError({}, "",
                             fmt::format("has more than the limit of {} records and values", maxFbxItems));
        }
    }

    static void checkDepth(std::size_t depth) {
        if (depth > limits::nesting) {
            refuseFbx("its records are nested too deeply");
        }
    }

private:
    std::optional<std::span<const std::string_view>> wanted_;
    std::size_t items_ = 0;
};

class BinaryFbx {
public:
    static constexpr std::string_view signature = "Kaydara FBX Binary";

    BinaryFbx(std::string_view file, FbxFilter filter) : file_(file), filter_(filter) {}

    FbxRecord read() {
        constexpr std::size_t versionOffset = 23;
        constexpr std::uint32_t firstWideVersion = 7500;
        std::string_view left = file_;
        takeFront(left, versionOffset);
        wide_ = takeNumber<std::uint32_t>(left) >= firstWideVersion;
        FbxRecord root;
        while (readRecord(left, root, 0)) {
        }
        return root;
    }

private:
    std::uint64_t takeSize(std::string_view& bytes) const {
        return wide_ ? takeNumber<std::uint64_t>(bytes) : takeNumber<std::uint32_t>(bytes);
    }

    /// False at the record of zeros that ends a list.
    bool readRecord(std::string_view& bytes, FbxRecord& parent, std::size_t depth) {
        FbxFilter::checkDepth(depth);
        const std::uint64_t endInFile = takeSize(bytes);
        const std::uint64_t valueCount = takeSize(bytes);
        const std::uint64_t valueBytes = takeSize(bytes);
        const std::string_view name = takeFront(bytes, takeNumber<std::uint8_t>(bytes));
        if (endInFile == 0) {
            return false;
        }
        std::string_view body = takeFront(bytes, endInFile - (bytes.data() - file_.data()));
        if (filter_.wants(name)) {
            filter_.countItem();
            FbxRecord record{name, {}, {}};
            std::string_view values = takeFront(body, valueBytes);
            for (std::uint64_t i = 0; i < valueCount; ++i) {
                filter_.countItem();
                record.values.push_back(takeValue(values));
            }
            while (!body.empty() && readRecord(body, record, depth + 1)) {
            }
            parent.children.push_back(std::move(record));
        }
        return true;
    }

    static FbxRecord::Value takeValue(std::string_view& bytes) {
        switch (const char type = takeNumber<char>(bytes)) {
        case 'B':
        case 'C':
        case 'Z':
            return std::int64_t{takeNumber<std::uint8_t>(bytes)};
        case 'Y':
            return std::int64_t{takeNumber<std::int16_t>(bytes)};
        case 'I':
            return std::int64_t{takeNumber<std::int32_t>(bytes)};
        case 'L':
            return takeNumber<std::int64_t>(bytes);
        case 'F':
            return double{takeNumber<float>(bytes)};
        case 'D':
            return takeNumber<double>(bytes);
        case 'R':
        case 'S':
            return takeFront(bytes, takeNumber<std::uint32_t>(bytes));
        case 'b':
        case 'c':
        case 'd':
        case 'f':
        case 'i':
        case 'l': {
            const auto count = takeNumber<std::uint32_t>(bytes);
            const bool compressed = takeNumber<std::uint32_t>(bytes) != 0;
            return FbxArray{type, compressed, count, takeFront(bytes, takeNumber<std::uint32_t>(bytes))};
        }
        default:
            refuseFbx("a value has an unknown type");
        }
    }

    std::string_view file_;
    FbxFilter filter_;
    bool wide_ = false;
};

/// `Name: value, value { children }`, where an array is `*count { a: item, item }`.
class TextFbx {
public:
    TextFbx(std::string_view text, FbxFilter filter) : left_(text), filter_(filter) {}

    FbxRecord read() {
        FbxRecord root;
        readRecords(&root, 0);
        return root;
    }

    /// A name with its colon, a string with its quotes, a brace or a bare value. Empty at the end.
    static std::string_view takeToken(std::string_view& text) {
        const auto separates = [](char each) {
            return each == ',' || static_cast<unsigned char>(each) <= ' ';
        };
        while (!text.empty() && (separates(text[0]) || text[0] == ';')) {
            text.remove_prefix(text[0] == ';' ? std::min(text.find_first_of("\r\n"), text.size()) : 1);
        }
        if (text.starts_with('"')) {
            return takeFront(text, std::min(text.find('"', 1), text.size()) + 1);
        }
        const auto isBrace = [](char each) { return each == '{' || each == '}'; };
        std::size_t size = std::min<std::size_t>(text.size(), 1);
        while (size < text.size() && !isBrace(text[0]) && text[size - 1] != ':' && !separates(text[size]) &&
               !isBrace(text[size]) && text[size] != ';') {
            ++size;
        }
        return takeFront(text, size);
    }

private:
    /// To the brace that closes `parent`, which is null if it is being passed over.
    void readRecords(FbxRecord* parent, std::size_t depth) {
        FbxFilter::checkDepth(depth);
        FbxRecord* record = nullptr;
        for (std::string_view token = takeToken(left_); token != (depth > 0 ? "}" : "");
             token = takeToken(left_)) {
            if (token.empty() || token == "}") {
                refuseFbx("its braces do not match");
            } else if (token == "{") {
                readRecords(record, depth + 1);
            } else if (token.ends_with(':')) {
                token.remove_suffix(1);
                record =
                    parent != nullptr && filter_.wants(token) ? &parent->children.emplace_back() : nullptr;
                if (record != nullptr) {
                    filter_.countItem();
                    record->name = token;
                }
            } else if (const FbxRecord::Value value = valueOf(token); record != nullptr) {
                filter_.countItem();
                record->values.push_back(value);
            }
        }
    }

    FbxRecord::Value valueOf(std::string_view token) {
        if (token.starts_with('"')) {
            return token.substr(1, token.size() - 2);
        }
        if (token.starts_with('*')) {
            const auto count = numberInText<std::uint32_t>(token.substr(1));
            if (!count || takeToken(left_) != "{") {
                refuseFbx("an array has no length or no items");
            }
            const std::string_view items = takeFront(left_, left_.find('}'));
            left_.remove_prefix(1);
            return FbxArray{0, false, *count, items};
        }
        if (const auto whole = numberInText<std::int64_t>(token)) {
            return *whole;
        }
        // An id is 64 bits, which some tools write unsigned.
        if (const auto large = numberInText<std::uint64_t>(token)) {
            return static_cast<std::int64_t>(*large);
        }
        const auto real = numberInText<double>(token);
        return real ? FbxRecord::Value(*real) : token;
    }

    std::string_view left_;
    FbxFilter filter_;
};

std::vector<double> textItems(const FbxArray& array) {
    std::vector<double> items;
    std::string_view text = array.bytes;
    TextFbx::takeToken(text); // "a:"
    for (std::string_view word = TextFbx::takeToken(text); !word.empty() && items.size() <= array.count;
         word = TextFbx::takeToken(text)) {
        const std::optional<double> item = numberInText<double>(word);
        if (!item) {
            refuseFbx("an array has an item that is not a number");
        }
        items.push_back(*item);
    }
    if (items.size() != array.count) {
        refuseFbx("an array has not the length that it states");
    }
    return items;
}

template <typename Item>
std::vector<Item> expanded(const FbxArray& array, std::size_t count) {
    constexpr std::size_t greatestDeflateRatio = 1032;
    const std::size_t size = count * sizeof(Item);
    if (array.compressed ? size > array.bytes.size() * greatestDeflateRatio : size != array.bytes.size()) {
        refuseFbx("an array has not the length that it states");
    }
    std::vector<Item> items(count);
    auto* into = reinterpret_cast<Bytef*>(items.data());
    const auto* from = reinterpret_cast<const Bytef*>(array.bytes.data());
    if (!array.compressed) {
        std::copy_n(from, size, into);
    } else if (auto got = static_cast<uLongf>(size);
               uncompress(into, &got, from, static_cast<uLong>(array.bytes.size())) != Z_OK || got != size) {
        refuseFbx("an array cannot be expanded");
    }
    return items;
}

template <typename Item>
std::vector<double> binaryItems(const FbxArray& array) {
    const std::vector<Item> items = expanded<Item>(array, array.count);
    return {items.begin(), items.end()};
}

std::size_t bytesOfItem(char type) {
    switch (type) {
    case 'd':
    case 'l':
        return 8;
    case 'f':
    case 'i':
        return 4;
    default:
        return 1;
    }
}

void listCompressedArrays(const FbxRecord& record, std::vector<FbxArray>& arrays) {
    for (const FbxRecord::Value& value : record.values) {
        if (const auto* array = std::get_if<FbxArray>(&value);
            array != nullptr && array->compressed && array->count > 0) {
            arrays.push_back(*array);
        }
    }
    for (const FbxRecord& child : record.children) {
        listCompressedArrays(child, arrays);
    }
}

template <typename Held>
const Held* fbxValue(const FbxRecord& record, std::size_t index) {
    return index < record.values.size() ? std::get_if<Held>(&record.values[index]) : nullptr;
}

} // namespace

const FbxRecord& FbxRecord::child(std::string_view childName) const {
    static const FbxRecord none;
    const auto found = std::ranges::find(children, childName, &FbxRecord::name);
    return found != children.end() ? *found : none;
}

std::int64_t FbxRecord::id(std::size_t index) const {
    const auto* whole = fbxValue<std::int64_t>(*this, index);
    if (whole == nullptr) {
        refuseFbx(fmt::format("a {} record lacks a number", name));
    }
    return *whole;
}

double FbxRecord::number(std::size_t index) const {
    const auto* real = fbxValue<double>(*this, index);
    return real != nullptr ? *real : static_cast<double>(id(index));
}

std::string_view FbxRecord::text(std::size_t index) const {
    const auto* view = fbxValue<std::string_view>(*this, index);
    return view != nullptr ? *view : "";
}

std::optional<std::vector<double>> FbxRecord::numbers(std::size_t limit) const {
    const auto* array = fbxValue<FbxArray>(*this, 0);
    if (values.empty() || (array != nullptr && array->count == 0)) {
        return std::vector<double>();
    }
    if (array != nullptr && array->count > limit) {
        return std::nullopt;
    }
    switch (array != nullptr ? array->type : '?') {
    case 0:
        return textItems(*array);
    case 'd':
        return binaryItems<double>(*array);
    case 'f':
        return binaryItems<float>(*array);
    case 'i':
        return binaryItems<std::int32_t>(*array);
    default:
        refuseFbx(fmt::format("its {} are not an array of numbers", name));
    }
}

FbxRecord parseFbxRecords(std::string_view bytes, std::span<const std::string_view> wanted) {
    if (bytes.starts_with(BinaryFbx::signature)) {
        return BinaryFbx(bytes, FbxFilter(wanted)).read();
    }
    return TextFbx(withoutByteOrderMark(bytes), FbxFilter(wanted)).read();
}

void checkFbxArrays(std::string_view bytes, std::size_t byteLimit) {
    if (!bytes.starts_with(BinaryFbx::signature)) {
        return;
    }
    std::vector<FbxArray> arrays;
    listCompressedArrays(BinaryFbx(bytes, FbxFilter()).read(), arrays);
    std::size_t total = 0;
    for (const FbxArray& array : arrays) {
        total += array.count * bytesOfItem(array.type);
    }
    if (total > byteLimit) {
        refuseFile(fmt::format("has arrays that expand past the limit of {} MiB", byteLimit >> 20U));
    }
    for (const FbxArray& array : arrays) {
        expanded<Bytef>(array, array.count * bytesOfItem(array.type));
    }
}

} // namespace muster
