#include "database/formats/time_column.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"

#include <QRegularExpression>

#include <chrono>
#include <format>

namespace goeswith {
namespace {

/// The capture groups of `matchDate`. The meaning of the three date fields depends on their values.
enum DateGroup { FirstField = 1, SecondField, ThirdField, Hour, Minute, Second, AmPm, ZoneHour, ZoneMinute };

/// Matches three date fields, optionally followed by a time of day and a time zone.
QRegularExpressionMatch matchDate(std::string_view cell) {
    static const QRegularExpression date(
        R"(^(?:\p{L}+day,? |(?:mon|tue|wed|thu|fri|sat|sun),? )?(\d{1,4}|\p{L}{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,2}|\p{L}{3,9})(?:st|nd|rd|th)?[-/., ]+(\d{1,4}))"
        R"((?:[T, ]+(\d{1,2})[:.](\d\d)(?:[:.](\d\d)(?:[.,]\d+)?)?\s*([ap]m)?\s*(?:Z|UTC|GMT)?(?:([-+]\d\d):?(\d\d)?)?)?$)",
        QRegularExpression::CaseInsensitiveOption);
    return date.match(QString::fromUtf8(cell));
}

/// The month number of an English month name, or 0 if `part` is not one.
int parseMonthName(const QString& part) {
    static const QStringList names{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
    return static_cast<int>(names.indexOf(part.left(3).toLower())) + 1;
}

std::optional<std::int64_t> toUnixSeconds(int yearNumber, int monthNumber, int dayNumber) {
    if (yearNumber < 100) {
        yearNumber += yearNumber < 69 ? 2000 : 1900;
    }
    const std::chrono::year_month_day date{std::chrono::year(yearNumber), std::chrono::month(monthNumber),
                                           std::chrono::day(dayNumber)};
    if (!date.ok() || dayNumber > 31) {
        return std::nullopt;
    }
    return std::chrono::sys_seconds(std::chrono::sys_days(date)).time_since_epoch().count();
}

/// Interprets `number` as a spreadsheet serial date, a date such as 20240131, or Unix time in seconds or a finer unit.
std::optional<std::int64_t> convertNumberToUnixSeconds(double number) {
    constexpr double spreadsheetDayOf1970 = 25569;
    if (number > spreadsheetDayOf1970 && number < 80'000) {
        return std::llround((number - spreadsheetDayOf1970) * 86'400);
    }
    if (const auto packedDate = static_cast<int>(std::clamp(number, 0.0, 1e9));
        packedDate > 1900'00'00 && packedDate < 2100'00'00) {
        return toUnixSeconds(packedDate / 10'000, packedDate / 100 % 100, packedDate % 100);
    }
    while (number > 1e11) {
        number /= 1000;
    }
    return number >= 0 ? std::optional(std::llround(number)) : std::nullopt;
}

} // namespace

bool TimeColumn::isDayFirst(std::string_view cell) {
    for (std::size_t row = 0; !isDayFirst_ && row < table_.getRowCount(); ++row) {
        const auto match = matchDate(table_.getCell(row, column_));
        if (match.capturedLength(FirstField) <= 2 &&
            std::max(match.captured(FirstField).toInt(), match.captured(SecondField).toInt()) > 12) {
            isDayFirst_ = match.captured(FirstField).toInt() > 12;
        }
    }
    if (!isDayFirst_ && !cell.substr(0, 3).contains('.')) {
        throw InputError(std::format("{}: The date \"{}\" is ambiguous: it may start with the day or the month. "
                                     "Write dates as 2024-01-31.",
                                     table_.getFile().string(), truncateText(cell)));
    }
    return *(isDayFirst_ = isDayFirst_.value_or(true));
}

std::optional<std::int64_t> TimeColumn::parseTime(std::string_view cell) {
    if (const auto number = parseNumber(cell)) {
        return convertNumberToUnixSeconds(*number);
    }
    const auto match = matchDate(cell);
    if (!match.hasMatch()) {
        return isPlaceholder(cell) ? std::optional(0) : std::nullopt;
    }
    const auto getNumber = [&](DateGroup group) { return match.capturedView(group).toInt(); };
    // A field that holds a month name has the value 0.
    const int first = getNumber(FirstField);
    const int second = getNumber(SecondField);
    const int third = getNumber(ThirdField);
    const bool hasMonthName = first == 0 || second == 0;
    const int namedMonth =
        hasMonthName ? std::max(parseMonthName(match.captured(FirstField)), parseMonthName(match.captured(SecondField)))
                     : 0;
    std::optional<std::int64_t> midnight;
    if (first > 31) {
        midnight = toUnixSeconds(first, namedMonth + second, third);
    } else if (hasMonthName) {
        midnight = toUnixSeconds(third, namedMonth, first + second);
    } else if (first == second || isDayFirst(cell)) {
        midnight = toUnixSeconds(third, second, first);
    } else {
        midnight = toUnixSeconds(third, first, second);
    }
    int hour = getNumber(Hour);
    if (match.hasCaptured(AmPm)) {
        hour = hour % 12 + (match.captured(AmPm).toLower() == "pm" ? 12 : 0);
    }
    if (!midnight || hour > 24) {
        return std::nullopt;
    }
    const int zoneSign = match.capturedView(ZoneHour).startsWith(u'-') ? -1 : 1;
    const int zoneOffsetMinutes = getNumber(ZoneHour) * 60 + zoneSign * getNumber(ZoneMinute);
    return *midnight + (hour * 60 + getNumber(Minute) - zoneOffsetMinutes) * 60 + getNumber(Second);
}

std::int64_t TimeColumn::getValue(std::size_t row) {
    if (const std::string_view cell = table_.getCell(row, column_); cell != lastCell_) {
        const auto time = parseTime(cell);
        if (!time) {
            throw RowError(
                std::format("The time \"{}\" is not a valid date. Write it as 2024-01-31 14:30.", truncateText(cell)));
        }
        lastCell_ = cell;
        lastTime_ = *time;
    }
    return lastTime_;
}

} // namespace goeswith
