#include "core/features/tokenizer.h"

#include "core/util/strings.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace goeswith {

std::vector<std::string> tokenizeText(std::string_view text) {
    const std::string lower = toLowerCase(text);
    std::vector<std::string> tokens;
    std::size_t tokenStart = 0;
    // The loop also reads the terminating null character, which ends the last token.
    for (std::size_t nextOffset = 0; nextOffset <= lower.size();) {
        const std::size_t offset = nextOffset;
        UChar32 codePoint = 0;
        U8_NEXT_UNSAFE(lower.c_str(), nextOffset, codePoint);
        // Combining marks are part of a token, because many scripts encode vowels as marks.
        if ((U_GET_GC_MASK(codePoint) & (U_GC_L_MASK | U_GC_M_MASK | U_GC_N_MASK)) == 0) {
            if (offset > tokenStart) {
                tokens.push_back(lower.substr(tokenStart, offset - tokenStart));
            }
            tokenStart = nextOffset;
        }
    }
    return tokens;
}

} // namespace goeswith
