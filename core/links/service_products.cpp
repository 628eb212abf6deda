#include "core/links/service_products.h"

#include "core/features/tokenizer.h"
#include "core/util/strings.h"

#include <algorithm>
#include <array>

namespace goeswith {
namespace {

using Phrases = std::initializer_list<std::string_view>;

/// These phrases identify a service anywhere in a title or category.
constexpr Phrases servicePhrases{
    "shipping protection",   "shipping insurance",  "package protection", "parcel protection",   "order protection",
    "delivery protection",   "delivery insurance",  "shipping upgrade",   "shipping cost",       "shipping costs",
    "shipping charge",       "shipping charges",    "delivery charge",    "service charge",      "bank charges",
    "carbon offset",         "wrap service",        "wrapping service",   "versandkosten",       "versandversicherung",
    "transportversicherung", "frais de port",       "frais de livraison", "assurance livraison", "gastos de envío",
    "seguro de envío",       "spese di spedizione", "verzendkosten"};
/// These identify a service only at the end of a title of at most `maxServiceWordCount` words.
constexpr Phrases serviceSuffixes{"fee",
                                  "fees",
                                  "surcharge",
                                  "postage",
                                  "donation",
                                  "gratuity",
                                  "gebühr",
                                  "express shipping",
                                  "priority shipping",
                                  "expedited shipping",
                                  "priority processing"};
constexpr std::size_t maxServiceWordCount = 4;
/// These identify a service only as a whole title.
constexpr Phrases serviceTitles{"tip", "shipping", "delivery", "carriage", "deposit", "discount", "versand", "pfand"};

constexpr Phrases giftWrapPhrases{
    "gift wrap",        "gift wrapping",        "giftwrap",          "gift message",    "geschenkverpackung",
    "emballage cadeau", "envoltorio de regalo", "confezione regalo", "cadeauverpakking"};
/// Gift wrap is merchandise, not a service, if its title has one of these words or if more than
/// `maxGiftWrapServiceCount` products match.
constexpr Phrases stationeryWords{"paper",  "roll", "rolls", "sheet",     "sheets",
                                  "ribbon", "tape", "tags",  "organizer", "storage"};
constexpr std::size_t maxGiftWrapServiceCount = 3;

/// The lower-case words of `text`, each with a space on both sides.
std::string padWords(std::string_view text) {
    return ' ' + joinStrings(tokenizeText(text), " ") + ' ';
}

bool containsPhrase(std::string_view paddedText, Phrases phrases) {
    return std::ranges::any_of(phrases, [&](std::string_view phrase) {
        return paddedText.contains(phrase) && paddedText.contains(' ' + std::string(phrase) + ' ');
    });
}

bool isServiceName(std::string_view paddedText) {
    const std::string_view text = paddedText.substr(0, paddedText.size() - 1);
    const bool isShort = static_cast<std::size_t>(std::ranges::count(text, ' ')) <= maxServiceWordCount;
    const auto isSuffix = [&](std::string_view suffix) { return text.ends_with(' ' + std::string(suffix)); };
    return containsPhrase(paddedText, servicePhrases) || (isShort && std::ranges::any_of(serviceSuffixes, isSuffix)) ||
           std::ranges::contains(serviceTitles, trimWhitespace(text));
}

} // namespace

std::vector<bool> findServiceProducts(const Catalog& catalog) {
    std::vector<bool> isService(catalog.size());
    std::vector<ItemIndex> giftWrapItems;
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        const std::string title = padWords(catalog[item].title);
        isService[item] = isServiceName(title);
        if (containsPhrase(title, giftWrapPhrases) && !containsPhrase(title, stationeryWords)) {
            giftWrapItems.push_back(item);
        }
    }
    if (giftWrapItems.size() <= maxGiftWrapServiceCount) {
        std::ranges::for_each(giftWrapItems, [&](ItemIndex item) { isService[item] = true; });
    }
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        const std::string name = padWords(catalog.getCategoryName(category));
        if (containsPhrase(name, servicePhrases) || name == " fees " || name == " insurance ") {
            std::ranges::for_each(catalog.getCategoryItems(category), [&](ItemIndex item) { isService[item] = true; });
        }
    }
    return isService;
}

} // namespace goeswith
