#include "ui/common/text_format.h"

#include <QCoreApplication>
#include <QLocale>
#include <QTextDocumentFragment>

#include <cmath>

namespace goeswith {

QString makeTooltip(const QString& plainText) {
    return plainText.isEmpty() ? plainText : "<qt>" + plainText.toHtmlEscaped().replace('\n', "<br>") + "</qt>";
}

QString escapeMnemonics(QString plainText) {
    return plainText.replace('&', "&&");
}

QString capitalize(QString text) {
    return text.replace(0, 1, text.left(1).toUpper());
}

QString formatDuration(double seconds) {
    if (seconds < 90) {
        return QCoreApplication::translate("Duration", "%1 s").arg(std::ceil(seconds));
    }
    return QCoreApplication::translate("Duration", "%1 min").arg(std::round(seconds / 60));
}

QString formatTitle(const Item& item) {
    constexpr int maxTitleLength = 400;
    QString title = toQString(item.title.empty() ? item.id : item.title).left(maxTitleLength).simplified();
    if (title.contains('&') && title.contains(';')) {
        return QTextDocumentFragment::fromHtml(title.replace('<', "&lt;")).toPlainText();
    }
    return title;
}

QString formatPrice(const Item& item) {
    return item.price ? QLocale().toString(*item.price, 'f', 2) : QString();
}

} // namespace goeswith
