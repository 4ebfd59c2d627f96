#include "core/base/utf8.h"

#include "core/base/input_error.h"

#include <utf8.h>

namespace muster {

bool isUtf8(std::string_view text) {
    return utf8::is_valid(text);
}

std::string toValidUtf8(std::string_view text) {
    return utf8::replace_invalid(text);
}

std::size_t countCharacters(std::string_view text) {
    const std::string valid = toValidUtf8(text);
    return static_cast<std::size_t>(utf8::distance(valid.begin(), valid.end()));
}

std::string_view withoutByteOrderMark(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw InputError({}, "", "is saved as UTF-16; save it as UTF-8");
    }
    return bytes.substr(bytes.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
}

} // namespace muster
