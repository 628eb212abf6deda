#pragma once

#include "database/formats/file_io.h"
#include "database/formats/grid.h"

// The readers of table files. All throw InputError for malformed input, without the file name in the message.

namespace goeswith {

/// Scores a row as a candidate header; higher is better. It selects the CSV separator, the worksheet and the header
/// row.
using HeaderScorer = std::function<int(const std::vector<std::string>&)>;

/// The number of leading rows that are searched for the header.
inline constexpr std::size_t headerSearchRowCount = 50;
/// The maximum size of a table file after decompression.
inline constexpr std::size_t maxTableByteCount = std::size_t{1} << 30U;

/// Reads a Parquet file or a file in any of the formats below, optionally gzip-compressed. The format is detected from
/// the content.
Grid readGrid(const Path& file, const HeaderScorer& scoreHeader);

/// Reads text that is delimited by commas, tabs, semicolons or vertical bars.
Grid readCsv(std::string_view text, const HeaderScorer& scoreHeader);
/// Reads JSON Lines or an array of objects.
Grid readJson(std::string_view text);
/// Reads an RSS or Atom product feed.
Grid readXmlFeed(std::string_view bytes);
/// Reads the worksheet that has the best-scoring header.
Grid readXlsx(const Path& file, const HeaderScorer& scoreHeader);

/// Whether `file`, with the contents `bytes`, is one of the headerless files of MovieLens 100K, 1M or 10M.
bool isMovieLensFile(const Path& file, std::string_view bytes);
/// Requires `isMovieLensFile`.
Grid readMovieLens(const Path& file, std::string_view bytes);

/// Removes a UTF-8 byte order mark, then the surrounding whitespace.
std::string_view stripByteOrderMark(std::string_view text);

} // namespace goeswith
