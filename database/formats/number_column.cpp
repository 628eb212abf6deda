#include "database/formats/number_column.h"

#include "core/util/strings.h"

#include <QRegularExpression>

#include <charconv>
#include <format>

namespace goeswith {
namespace {

/// Returns the sign, digits and separators of `cell`, without currency and grouping spaces. Empty if it is not numeric.
std::string stripNumberFormatting(std::string_view cell) {
    if (cell.find_first_not_of("0123456789.,") == std::string_view::npos) {
        return std::string(cell);
    }
    static const QRegularExpression amount(
        R"(^([-+]?)\s*(?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|kr\.?)?\s*([-+]?[\d.,][\d.,'’\s]*?(?:[eE][-+]?\d+)?)\s*(?:\p{Sc}|[A-Z]{3}|kr\.?|zł)?$)",
        QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression grouping(R"(['’\s](?=\d{3})|^\+)", QRegularExpression::UseUnicodePropertiesOption);
    static const QRegularExpression negative(R"(^(?:\((.+)\)|−(.+)|(.*\d)-)$)");
    const auto match =
        amount.match(QString::fromUtf8(cell).normalized(QString::NormalizationForm_KC).replace(negative, "-\\1\\2\\3"));
    return (match.captured(1) + match.captured(2)).remove(grouping).toStdString();
}

/// The decimal mark that `number` determines by itself, or 0 if it has none or is ambiguous.
char inferDecimalMark(std::string_view number) {
    number.remove_prefix(number.starts_with('-') ? 1 : 0);
    const std::size_t last = number.find_last_of(".,");
    if (last == std::string_view::npos) {
        return 0;
    }
    const char mark = number[last];
    if (number.find(mark) != last) {
        return mark == '.' ? ',' : '.';
    }
    const bool mayBeGroupSeparator =
        number.size() - last == 4 && last >= 1 && last <= 3 && number[0] != '0' && number.find_first_of(".,") == last;
    return mayBeGroupSeparator ? '\0' : mark;
}

/// Returns nullopt unless each group separator is followed by exactly three digits.
std::optional<double> parseDecimal(std::string_view number, char decimalMark) {
    std::string normalized;
    for (std::size_t offset = 0; offset < number.size(); ++offset) {
        if (number[offset] != (decimalMark == '.' ? ',' : '.')) {
            normalized += number[offset] == decimalMark ? '.' : number[offset];
        } else if (std::min(number.find_first_of(".,", offset + 1), number.size()) != offset + 4) {
            return std::nullopt;
        }
    }
    return parseNumber(normalized);
}

} // namespace

bool isPlaceholder(std::string_view cell) {
    constexpr std::array placeholders{"", "n/a", "#n/a", "na", "nan", "null", "none", "-", "–", "—", "\\n"};
    return cell.size() <= 4 && std::ranges::contains(placeholders, toLowerCase(cell));
}

NumberColumn::DecimalMarks NumberColumn::getDecimalMarks() const {
    if (!decimalMarks_) {
        DecimalMarks marks;
        for (std::size_t row = 0; column_ && row < table_.getRowCount(); ++row) {
            const std::string number = stripNumberFormatting(table_.getCell(row, column_));
            if (const char mark = inferDecimalMark(number); mark != 0 && parseDecimal(number, mark)) {
                (mark == '.' ? marks.hasPoint : marks.hasComma) = true;
            }
        }
        decimalMarks_ =
            fallback_ != nullptr && !marks.hasPoint && !marks.hasComma ? fallback_->getDecimalMarks() : marks;
    }
    return *decimalMarks_;
}

std::optional<double> NumberColumn::getNonNegativeValue(std::size_t row) const {
    const auto value = getValue(row);
    if (value && *value < 0) {
        throw RowError(std::format("The {} {} is negative.", name_, *value));
    }
    return value;
}

std::optional<double> NumberColumn::getValue(std::size_t row) const {
    const std::string_view cell = table_.getCell(row, column_);
    if (cell.empty()) {
        return std::nullopt;
    }
    if (int integerValue = 0;
        std::from_chars(cell.begin(), cell.end(), integerValue) == std::from_chars_result{cell.end(), {}}) {
        return integerValue;
    }
    const std::string number = stripNumberFormatting(stripApostrophe(cell));
    if (number.empty() && isPlaceholder(cell)) {
        return std::nullopt;
    }
    char mark = inferDecimalMark(number);
    if (mark == 0 && number.find_first_of(".,") != std::string::npos) {
        const auto [hasPoint, hasComma] = getDecimalMarks();
        if (hasPoint == hasComma && (hasComma || number.contains(','))) {
            throw RowError(std::format("The {} \"{}\" has an ambiguous separator, which may mark decimals or "
                                       "thousands. Write it with two decimals.",
                                       name_, truncateText(cell)));
        }
        mark = hasComma ? ',' : '.';
    }
    const auto value = parseDecimal(number, mark);
    if (!value) {
        throw RowError(std::format("The {} \"{}\" is not a number.", name_, truncateText(cell)));
    }
    return value;
}

} // namespace goeswith
