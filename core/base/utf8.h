// UTF-8, which is the encoding of all of Muster's text.
#pragma once

#include <string>
#include <string_view>

namespace muster {

inline constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

bool isUtf8(std::string_view text);

/// `text` with U+FFFD in place of whatever is not UTF-8.
std::string toValidUtf8(std::string_view text);

/// A run of bytes that is not UTF-8 counts as one character.
std::size_t countCharacters(std::string_view text);

/// A text file's bytes without their byte order mark. Throws InputError, with no file, if it marks UTF-16.
std::string_view withoutByteOrderMark(std::string_view bytes);

} // namespace muster
