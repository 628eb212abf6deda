#include "core/features/tfidf_vectorizer.h"
#include "core/features/tokenizer.h"

#include <QTest>

#include <format>

namespace goeswith {

class TextFeaturesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void tokenizerHandlesAnyScript() {
        QVERIFY(tokenizeText("ÉTÉ-Kleid, Юбка 2x हिंदी") ==
                std::vector<std::string>({"été", "kleid", "юбка", "2x", "हिंदी"}));
    }

    void numbersAreBinnedAndDescriptionsTokenized() {
        std::vector<Item> items(100);
        std::vector<ItemIndex> itemIndices(100);
        for (int index = 0; index < 100; ++index) {
            items[index] = {.id = std::format("{:02}", index), .attributes = {{"width", std::to_string(index)}}};
            itemIndices[index] = index;
        }
        items[0].title = items[1].title = "oak";
        const TfidfVectorizer vectorizer(Catalog(items), itemIndices, true);
        const auto getTermIndex = [&](const Attribute& attribute) {
            return vectorizer.transform({.attributes = {attribute}}).at(0).column;
        };
        QCOMPARE(getTermIndex({"width", "51.5"}), getTermIndex({"width", "53"}));
        QVERIFY(getTermIndex({"width", "51.5"}) != getTermIndex({"width", "90"}));
        QCOMPARE(getTermIndex({"description", "A long table that is made of Oak."}),
                 vectorizer.transform({.title = "oak"}).at(0).column);
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::TextFeaturesTest)
#include "text_features_test.moc"
