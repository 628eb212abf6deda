#include "app/sample/sample_generator.h"

#include "app/sample/garment_renderer.h"
#include "core/util/parallel.h"
#include "core/util/random.h"
#include "core/util/strings.h"
#include "database/formats/file_io.h"

#include <array>
#include <cmath>
#include <format>
#include <map>

namespace goeswith {
namespace {

enum Layer { Upper, Lower, Accessory };

struct ProductType {
    const char* templateName;
    const char* category;
    Layer layer;
    double price;
};

constexpr std::array<ProductType, 12> productTypes{{{"top", "Tops", Upper, 18},
                                                    {"shirt", "Shirts", Upper, 34},
                                                    {"jumper", "Knitwear", Upper, 42},
                                                    {"jacket", "Jackets", Upper, 78},
                                                    {"dress", "Dresses", Upper, 56},
                                                    {"trousers", "Trousers", Lower, 44},
                                                    {"skirt", "Skirts", Lower, 36},
                                                    {"sneakers", "Sneakers", Accessory, 58},
                                                    {"boots", "Boots", Accessory, 84},
                                                    {"bag", "Bags", Accessory, 48},
                                                    {"hat", "Hats", Accessory, 22},
                                                    {"scarf", "Scarves", Accessory, 20}}};

/// Combinations of product types that are ordered together, as indices into `productTypes`.
const std::vector<std::vector<int>> outfitTemplates{{0, 5, 7, 10, 3}, {1, 5, 8, 3, 9}, {2, 6, 8, 11, 9},
                                                    {4, 9, 10, 7, 3}, {0, 6, 7, 9},    {2, 5, 7, 11},
                                                    {1, 6, 8, 10},    {4, 8, 11, 3}};

struct NamedColor {
    const char* name;
    std::uint32_t value;
};

/// For each style, two colors for each layer. Complements differ in color, so visual similarity alone cannot find them.
constexpr std::array<std::array<NamedColor, 6>, 6> styles{{{{{"Navy", 0x24365f},
                                                             {"Cobalt", 0x2f55a4},
                                                             {"Sand", 0xd9c7a0},
                                                             {"Ivory", 0xeee6d2},
                                                             {"Red", 0xc8322f},
                                                             {"Cherry", 0xa3202e}}},
                                                           {{{"Forest", 0x2f5a3e},
                                                             {"Olive", 0x6f7a3a},
                                                             {"Chocolate", 0x56382a},
                                                             {"Chestnut", 0x7d4a2c},
                                                             {"Mustard", 0xd3a52c},
                                                             {"Ochre", 0xbf8526}}},
                                                           {{{"Blush", 0xf0b9c0},
                                                             {"Rose", 0xe0849c},
                                                             {"Mint", 0xaedcc3},
                                                             {"Sage", 0x9db99a},
                                                             {"Lilac", 0xbca6dc},
                                                             {"Violet", 0x8d6cc0}}},
                                                           {{{"Black", 0x26262b},
                                                             {"Charcoal", 0x494b54},
                                                             {"Burgundy", 0x6e2038},
                                                             {"Plum", 0x59304f},
                                                             {"Silver", 0xbfc3c9},
                                                             {"Slate", 0x7d8794}}},
                                                           {{{"Lemon", 0xf4dc55},
                                                             {"Tangerine", 0xf39a35},
                                                             {"Denim", 0x4a72a0},
                                                             {"Sky", 0x93b9dd},
                                                             {"Emerald", 0x1f9460},
                                                             {"Lime", 0x8fc34a}}},
                                                           {{{"Terracotta", 0xc4623f},
                                                             {"Coral", 0xec8468},
                                                             {"Khaki", 0x9a8f62},
                                                             {"Stone", 0xa9a196},
                                                             {"Turquoise", 0x35b5b2},
                                                             {"Teal", 0x1c7480}}}}};

struct Pattern {
    const char* name;
    const char* svg;
};

constexpr std::array<Pattern, 5> patterns{
    {{"", ""},
     {"", ""},
     {"striped ", R"(<rect width="12" height="3" fill="#ffffff" fill-opacity=".6"/>)"},
     {"dotted ", R"(<circle cx="6" cy="6" r="1.8" fill="#ffffff" fill-opacity=".75"/>)"},
     {"checked ", R"(<path d="M0 0H12V4H0Z" fill-opacity=".13"/><path d="M0 0H4V12H0Z" fill-opacity=".13"/>)"}}};

constexpr int tierCount = 2;
constexpr int itemsPerGroup = 7;
constexpr int itemCount = productTypes.size() * styles.size() * tierCount * itemsPerGroup;
constexpr int orderCount = 2400;

/// An item's group, which is its product type, style and price tier, and its position within that group.
struct ItemSlot {
    int productType = 0;
    int style = 0;
    int tier = 0;
    int position = 0;

    auto operator<=>(const ItemSlot&) const = default;
};

/// Returns the slot of each item. They are shuffled, so that the item id does not leak the style.
const std::vector<ItemSlot>& getItemSlots() {
    static const std::vector<ItemSlot> itemSlots = [] {
        std::vector<ItemSlot> shuffled(itemCount);
        for (int index = 0; index < itemCount; ++index) {
            const int group = index / itemsPerGroup;
            shuffled[index] = {.productType = group / tierCount / static_cast<int>(styles.size()),
                               .style = group / tierCount % static_cast<int>(styles.size()),
                               .tier = group % tierCount,
                               .position = index % itemsPerGroup};
        }
        Random(7).shuffle(shuffled);
        return shuffled;
    }();
    return itemSlots;
}

std::string formatItemId(std::size_t index) {
    return std::format("S{:04}", index);
}

/// Writes the image of item `index` under `directory`, and returns its row of items.csv.
std::string generateItem(const Path& directory, std::size_t index) {
    const ItemSlot& slot = getItemSlots()[index];
    const ProductType& productType = productTypes[slot.productType];
    Random random(index);
    const std::size_t shade = random.nextIndex(2);
    const NamedColor& color = styles[slot.style][2 * productType.layer + shade];
    const Pattern& pattern =
        patterns[productType.layer == Upper ? random.nextIndex(patterns.size()) : random.nextIndex(8) / 7 * 4];
    Garment garment{.templateName = productType.templateName,
                    .patternSvg = pattern.svg,
                    .fabricColor = color.value,
                    .lightness = 92 + static_cast<int>(random.nextIndex(18))};
    if (!random.nextBernoulli(0.5F)) {
        garment.trimColor = styles[slot.style][2 * productType.layer + 1 - shade].value;
    }
    const std::string image = "photos/" + formatItemId(index) + ".jpg";
    writeFile(directory / image, renderGarment(garment));
    const double price =
        std::round((slot.tier == 0 ? 1 : 3.5) * productType.price * random.nextFloatInRange(0.8F, 1.25F)) - 0.1;
    return std::format("{},{} {}{},{},{:.2f},{},{}\n", formatItemId(index), color.name, pattern.name,
                       productType.templateName, productType.category, price,
                       random.nextBernoulli(0.06F) ? 0 : 1 + random.nextIndex(60), image);
}

/// Returns a log of five items shown uniformly at random, with click rates of 2% to 10%.
std::string generateImpressions() {
    Random random(13);
    std::string table = "item_id,click,propensity\n";
    for (int impression = 0; impression < 20'000; ++impression) {
        const std::size_t item = random.nextIndex(5);
        table += std::format("{},{:d},0.2\n", formatItemId(item), random.nextBernoulli(0.02F * (1 + item)));
    }
    return table;
}

std::string generateOrders() {
    constexpr int customerCount = 480;
    constexpr int firstOrderTime = 1'735'732'800;
    std::map<ItemSlot, std::size_t> indexBySlot;
    for (std::size_t index = 0; const ItemSlot& slot : getItemSlots()) {
        indexBySlot[slot] = index++;
    }
    Random random(11);
    const auto drawIndex = [&](std::size_t count) { return static_cast<int>(random.nextIndex(count)); };
    std::string table = "order_id,customer_id,item_id,time\n";
    for (int order = 0; order < orderCount; ++order) {
        // Each customer has one style and one price tier.
        const int customer = drawIndex(customerCount);
        const int style = customer % static_cast<int>(styles.size());
        const int tier = customer / static_cast<int>(styles.size()) % tierCount;
        const int time = firstOrderTime + order * 3 * 3600;
        std::vector<int> outfit = random.sampleElement(outfitTemplates);
        random.shuffle(outfit);
        outfit.resize(2 + drawIndex(3));
        for (const int productType : outfit) {
            // 5% of purchases have a random style and 8% the other tier. Low positions in a group sell more often.
            const ItemSlot slot{.productType = productType,
                                .style = random.nextBernoulli(0.05F) ? drawIndex(styles.size()) : style,
                                .tier = random.nextBernoulli(0.08F) ? 1 - tier : tier,
                                .position = drawIndex(1 + drawIndex(itemsPerGroup) / 2 + itemsPerGroup / 2)};
            table +=
                std::format("order-{},C{:03},{},{}\n", order + 1, customer, formatItemId(indexBySlot.at(slot)), time);
        }
    }
    return table;
}

} // namespace

void writeSampleFiles(const Path& directory) {
    std::filesystem::create_directories(directory / "photos");
    std::vector<std::string> rows(itemCount);
    parallelFor(itemCount, [&](std::size_t index) { rows[index] = generateItem(directory, index); });
    writeFile(directory / "items.csv", "id,title,category,price,stock,image\n" + joinStrings(rows, ""));
    writeFile(directory / "orders.csv", generateOrders());
    writeFile(directory / "impressions.csv", generateImpressions());
}

PlantedTruth getPlantedTruth(std::string_view itemId) {
    const ItemSlot& slot = getItemSlots().at(std::stoul(std::string(itemId.substr(1))));
    return {.style = slot.style, .tier = slot.tier};
}

} // namespace goeswith
