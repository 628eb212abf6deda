#include "tests/support/test_environment.h"

#include "app/services/import/catalog_import.h"
#include "app/workspace/workspace_context.h"
#include "core/util/random.h"
#include "database/formats/file_io.h"

#include <QBuffer>
#include <QImage>
#include <QProcess>

#include <sys/resource.h>

#include <csignal>
#include <format>

namespace goeswith {

TemporaryDirectory::TemporaryDirectory() : path_(std::filesystem::canonical(root_.path().toStdString()) / "a café") {
    std::filesystem::create_directory(path_);
}

std::string TemporaryDirectory::createFile(const Path& name, std::string_view bytes) const {
    writeFile(path_ / name, bytes);
    return (path_ / name).string();
}

void isolateUserDirectories(const TemporaryDirectory& tempDir) {
    for (const char* variable :
         {"HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "HF_HOME", "HF_HUB_CACHE"}) {
        qputenv(variable, (tempDir / variable).string());
    }
    qunsetenv("GOESWITH_WEIGHTS");
    qputenv("HF_HUB_OFFLINE", "1");
    qputenv("no_proxy", "127.0.0.1");
}

QString captureError(const std::function<void()>& action) {
    try {
        action();
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

std::string makeSolidPng(unsigned rgb) {
    QImage image(24, 16, QImage::Format_RGB32);
    image.fill(QColor(rgb));
    QBuffer bytes;
    image.save(&bytes, "PNG");
    return bytes.data().toStdString();
}

void importToyCatalog(const TemporaryDirectory& tempDir, const Path& workspace,
                      const std::function<bool(const std::string&)>& includesMember) {
    constexpr std::array categories{"Chairs & stools", "Lamps", "Rugs_100%"};
    constexpr std::array styles{"oak", "steel", "velvet", "rattan"};
    constexpr int itemsPerStyle = 25;
    const auto formatItemId = [](std::size_t category, std::size_t style, std::size_t number) {
        return std::format("0{}.{}.{}", number, category, style);
    };
    std::string items = "id,title,category,price\n";
    for (std::size_t index = 0; index < categories.size() * styles.size() * itemsPerStyle; ++index) {
        const std::size_t category = index % categories.size();
        const std::size_t style = index / categories.size() % styles.size();
        items += std::format("{},{} model{} size{},{},{}\n", formatItemId(category, style, index / 12), styles[style],
                             index % 7, index % 5, categories[category], 5 + index % 31);
    }
    Random random(3);
    std::string sets = "set_id,item_id\n";
    for (int set = 0; set < 700; ++set) {
        const std::size_t style = random.nextIndex(styles.size());
        for (std::size_t category = 0; category < categories.size(); ++category) {
            if (const std::string id = formatItemId(category, style, random.nextIndex(itemsPerStyle));
                !includesMember || includesMember(id)) {
                sets += std::format("{},{}\n", set, id);
            }
        }
    }
    importCatalog(workspace,
                  {.items = tempDir.createFile("items.csv", items), .sets = tempDir.createFile("sets.csv", sets)});
}

void importToyCustomers(const TemporaryDirectory& tempDir, const Path& workspace, bool perturbsTestSplit,
                        float styleProbability) {
    constexpr int customerCount = 240;
    constexpr int lineCount = 14000;
    std::string customers = "customer_id,taste\n";
    for (int customer = 0; customer < customerCount; ++customer) {
        customers += std::format("u{},style{}\n", customer, customer % 4);
    }
    std::string lines = "customer_id,item_id,time,department,rating,comfort,value\n";
    for (int line = 0; line < lineCount; ++line) {
        Random random(line);
        const std::size_t customer = random.nextIndex(customerCount);
        const std::size_t category = line == 0 ? 0 : random.nextIndex(3);
        const std::size_t style = (random.nextBernoulli(styleProbability) ? customer : random.nextIndex(4)) +
                                  (perturbsTestSplit && line > lineCount * 19 / 20 ? 1 : 0);
        const auto drawRating = [&] {
            return std::lround((style % 4 == customer % 4 ? 4 : 2) + random.nextFloatInRange(-1.4F, 1.4F));
        };
        lines += std::format("u{},0{}.{}.{},{},{}", customer, random.nextIndex(25), category, style % 4,
                             1'600'000'000 + line * 7200, category == 1 ? "lighting" : "furniture");
        for (int criterion = 0; criterion < 3; ++criterion) {
            lines += std::format(",{}", drawRating());
        }
        lines += '\n';
    }
    importCatalog(workspace, {.interactions = tempDir.createFile("lines.csv", lines),
                              .customers = tempDir.createFile("customers.csv", customers)});
}

QString listRows(const Path& workspace, WorkspaceTable table, const std::vector<int>& columns) {
    QStringList rows;
    listTable(WorkspaceContext(workspace).getData(), table, [&](const std::vector<std::string>& cells) {
        QStringList selected;
        for (const int column : columns) {
            selected << QString::fromStdString(cells.at(column));
        }
        rows << selected.join(',');
    });
    return rows.mid(1).join(' ');
}

std::string readAllFiles(const Path& directory) {
    std::string bytes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory)) {
        bytes += entry.is_regular_file() ? readFile(entry) : "";
    }
    return bytes;
}

std::string getCasePath(const Path& file) {
    return (Path(GOESWITH_FIXTURES) / "cases" / file).string();
}

ProcessResult runProgram(const std::vector<std::string>& arguments, std::optional<std::size_t> maxFileSize) {
    QStringList qtArguments;
    std::ranges::transform(arguments, std::back_inserter(qtArguments), QString::fromStdString);
    QProcess process;
    if (maxFileSize) {
        process.setChildProcessModifier([limit = rlimit{*maxFileSize, *maxFileSize}] {
            std::signal(SIGXFSZ, SIG_IGN);
            setrlimit(RLIMIT_FSIZE, &limit);
        });
    }
    process.start(GOESWITH_PROGRAM, qtArguments);
    process.waitForFinished(-1);
    return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1, process.readAllStandardOutput(),
            process.readAllStandardError()};
}

} // namespace goeswith
