
#include "database/formats/table_reader.h"

#include <QStringList>

#include <map>

namespace goeswith {
namespace {

struct MovieLensLayout {
    const char* separator;
    std::vector<std::string> columnNames;
};

/// These files have no header, so their layout is selected by file name.
const std::map<std::string, MovieLensLayout> movieLensLayouts{
    {"u.data", {"\t", {"customer_id", "item_id", "rating", "time"}}},
    {"u.user", {"|", {"customer_id", "age", "gender", "occupation", "zip"}}},
    {"u.item", {"|", {"id", "title", "released", "", "", "genres"}}},
    {"ratings.dat", {"::", {"customer_id", "item_id", "rating", "time"}}},
    {"users.dat", {"::", {"customer_id", "gender", "age", "occupation", "zip"}}},
    {"movies.dat", {"::", {"id", "title", "genres"}}}};

/// Replaces the genre flags of a u.item row, which start at index 5, with one cell of "|"-separated names.
void mergeGenreFlags(QStringList& cells) {
    static const QStringList genres =
        QString("unknown|Action|Adventure|Animation|Children's|Comedy|Crime|Documentary|Drama|Fantasy|Film-Noir|Horror|"
                "Musical|Mystery|Romance|Sci-Fi|Thriller|War|Western")
            .split('|');
    QStringList itemGenres;
    for (qsizetype genre = 0; genre < genres.size(); ++genre) {
        if (cells.value(5 + genre) == "1") {
            itemGenres << genres[genre];
        }
    }
    cells.resize(5);
    cells << itemGenres.join('|');
}

} // namespace

bool isMovieLensFile(const Path& file, std::string_view bytes) {
    return movieLensLayouts.contains(file.filename().string()) && !bytes.empty() && bytes[0] >= '0' && bytes[0] <= '9';
}

Grid readMovieLens(const Path& file, std::string_view bytes) {
    const std::string fileName = file.filename().string();
    const MovieLensLayout& layout = movieLensLayouts.at(fileName);
    Grid grid;
    grid.columnNames = layout.columnNames;
    // MovieLens 100K and 1M are encoded in Latin-1, and 10M in UTF-8.
    const QString text = QByteArrayView(bytes).isValidUtf8() ? QString::fromUtf8(bytes) : QString::fromLatin1(bytes);
    for (const QStringView line : text.tokenize(u'\n')) {
        QStringList cells = line.toString().trimmed().split(layout.separator);
        if (fileName == "u.item" && cells.size() > 1) {
            mergeGenreFlags(cells);
        }
        for (const QString& cell : cells) {
            grid.addCell(cell.toStdString());
        }
        grid.endRow();
    }
    return grid;
}

} // namespace goeswith
