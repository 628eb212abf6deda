#include "ui/common/glossary.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QStringList>

namespace goeswith {
namespace {

struct GlossaryEntry {
    QRegularExpression pattern;
    /// Untranslated.
    const char* definition;
};

/// `term` is a case-insensitive regular expression that must match at the start of a word.
GlossaryEntry makeEntry(const QString& term, const char* definition) {
    return {.pattern = QRegularExpression("\\b" + term, QRegularExpression::CaseInsensitiveOption),
            .definition = definition};
}

const std::vector<GlossaryEntry>& getGlossary() {
    static const std::vector<GlossaryEntry> entries{
        makeEntry("NDCG", QT_TRANSLATE_NOOP(
                              "Glossary",
                              "NDCG: how near the top the right items come, from 0 to 1. @10 looks at the first ten.")),
        makeEntry("HR@",
                  QT_TRANSLATE_NOOP("Glossary",
                                    "HR@k, the hit rate: the share of lists with a right item among the first k.")),
        makeEntry("recall",
                  QT_TRANSLATE_NOOP("Glossary", "Recall: the share of the items that should be found that are found.")),
        makeEntry("coverage",
                  QT_TRANSLATE_NOOP("Glossary", "Coverage: the share of the catalog that is suggested at least once.")),
        makeEntry(
            "RMSE",
            QT_TRANSLATE_NOOP(
                "Glossary",
                "RMSE: the typical error of a predicted rating, with large errors counting more. Lower is better.")),
        makeEntry("MAE",
                  QT_TRANSLATE_NOOP("Glossary", "MAE: the average error of a predicted rating. Lower is better.")),
        makeEntry(
            "novelty",
            QT_TRANSLATE_NOOP("Glossary",
                              "Novelty: how little known the suggestions are. One more means half as many customers.")),
        makeEntry(
            "serendipity",
            QT_TRANSLATE_NOOP("Glossary",
                              "Serendipity: the share of suggestions that are right and not among the bestsellers.")),
        makeEntry("cold", QT_TRANSLATE_NOOP("Glossary", "Cold: never seen in training.")),
        makeEntry("support\\b",
                  QT_TRANSLATE_NOOP("Glossary", "Support: the share of all baskets that hold the rule's items.")),
        makeEntry("confidence",
                  QT_TRANSLATE_NOOP("Glossary",
                                    "Confidence: how often the baskets with the first items also hold the last.")),
        makeEntry("lift\\b", QT_TRANSLATE_NOOP(
                                 "Glossary", "Lift: how many times more often than by chance the items are together.")),
        makeEntry("regret",
                  QT_TRANSLATE_NOOP("Glossary", "Regret: the clicks lost against always showing the best arm.")),
        makeEntry("arms?\\b", QT_TRANSLATE_NOOP("Glossary", "An arm is one of the things that a bandit can show.")),
        makeEntry("factor\\b",
                  QT_TRANSLATE_NOOP("Glossary", "A factor is a direction of taste that the model has found.")),
        makeEntry("p(-value)?$",
                  QT_TRANSLATE_NOOP("Glossary",
                                    "p: the chance of so large a difference between runs that are equally good.")),
        makeEntry("interval", QT_TRANSLATE_NOOP("Glossary", "The interval holds the true value 95 times in 100.")),
        makeEntry(
            "validation",
            QT_TRANSLATE_NOOP("Glossary", "Validation: data kept out of training, by which settings are chosen.")),
        makeEntry("loss(es)?\\b",
                  QT_TRANSLATE_NOOP("Glossary", "A loss measures how wrong the model is on its training data.")),
        makeEntry("part$",
                  QT_TRANSLATE_NOOP("Glossary",
                                    "Part: whether the item is trained on, or held out for validation or the test.")),
        makeEntry("HNSW",
                  QT_TRANSLATE_NOOP("Glossary", "HNSW: an index that finds near items without scoring them all.")),
        makeEntry("run$", QT_TRANSLATE_NOOP("Glossary", "A run is one trained model, with its settings.")),
    };
    return entries;
}

} // namespace

QString getGlossaryText(const QString& text) {
    QStringList definitions;
    for (const GlossaryEntry& entry : getGlossary()) {
        if (text.contains(entry.pattern)) {
            definitions << QCoreApplication::translate("Glossary", entry.definition);
        }
    }
    return definitions.join('\n');
}

} // namespace goeswith
