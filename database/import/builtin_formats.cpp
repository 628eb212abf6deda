#include "database/import/builtin_formats.h"

namespace goeswith {

std::vector<ImportFormat> makeBuiltInFormats() {
    std::vector formats{makePairsFormat(), makeSplitFormat(),     makeImpressionsFormat(), makeInteractionsFormat(),
                        makeSetsFormat(),  makeCustomersFormat(), makeItemsFormat()};
    for (ImportFormat& format : formats) {
        format.isBuiltIn = true;
    }
    return formats;
}

} // namespace goeswith
