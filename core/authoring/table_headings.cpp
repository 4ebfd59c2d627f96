#include "core/authoring/table_headings.h"

#include "core/base/spelling.h"
#include "core/scenario/archetype.h"

#include <algorithm>

namespace muster {
namespace {

/// Marks a column as the designer's own, whatever follows.
constexpr char ownMark = '#';
/// Two swapped letters count as two. With more, "Attack cost" would be near a field.
constexpr std::size_t mostSlips = 2;
/// No field's path is nearly this long.
constexpr std::size_t longestHeading = 80;

/// "Move_Speed (m/s)" and "move.speed" both give "movespeed".
std::string lettersOf(std::string_view heading) {
    std::string letters = folded(heading.substr(0, heading.find_first_of("([,")));
    std::erase_if(letters, [](char letter) {
        return std::string_view(" \t\r\n._-/:").find(letter) != std::string_view::npos;
    });
    return letters;
}

/// Whether `letters` are those of the path from one of its dots on, as "speed" is of "move.speed".
bool isEndOf(std::string_view path, std::string_view letters) {
    for (std::size_t dot = path.find('.'); dot != std::string_view::npos; dot = path.find('.', dot + 1)) {
        if (lettersOf(path.substr(dot + 1)) == letters) {
            return true;
        }
    }
    return false;
}

} // namespace

const std::vector<Property>& tableColumns() {
    static const std::vector<Property> columns = propertiesOf(schemaOf<Archetype>());
    return columns;
}

const Property* columnHeaded(std::string_view heading) {
    const auto found = std::ranges::find(tableColumns(), folded(heading),
                                         [](const Property& column) { return folded(column.path()); });
    return found != tableColumns().end() ? &*found : nullptr;
}

const Property* nearMissOf(std::string_view heading) {
    heading = trimmed(heading);
    if (heading.starts_with(ownMark) || heading.size() > longestHeading) {
        return nullptr;
    }
    const std::string whole = lettersOf(heading);
    const std::string first = lettersOf(heading.substr(0, heading.find('.')));
    const std::string last = lettersOf(heading.substr(heading.rfind('.') + 1));
    const Property* nearest = nullptr;
    std::size_t fewestSlips = SIZE_MAX;
    for (const Property& column : tableColumns()) {
        const std::string_view path = column.path();
        std::size_t slips = editDistance(whole, lettersOf(path));
        // "move.velocity" has a field's group, and "speed" or "combat.damage" the end of its path.
        bool isNear = slips <= mostSlips || first == lettersOf(path.substr(0, path.find('.')));
        if (!isNear && (isEndOf(path, whole) || isEndOf(path, last))) {
            // Spelling cannot choose among the fields with that ending, and the commonest is declared first.
            isNear = true;
            slips = longestHeading;
        }
        if (isNear && slips < fewestSlips) {
            nearest = &column;
            fewestSlips = slips;
        }
    }
    return nearest;
}

} // namespace muster
