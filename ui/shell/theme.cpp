#include "ui/shell/theme.h"

#include <QApplication>
#include <QFont>
#include <QIcon>
#include <QPalette>
#include <QResource>
#include <QStyleHints>

namespace goeswith {

void applyTheme(bool isDark) {
    const QMap<QString, QColor> colors{
        {"window", isDark ? 0x191a21 : 0xf5f5f8}, {"base", isDark ? 0x23252f : 0xffffff},
        {"text", isDark ? 0xe9eaf2 : 0x1d2030},   {"quiet", isDark ? 0x989cb0 : 0x6a6e82},
        {"line", isDark ? 0x383b4a : 0xdcdde6},   {"accent", isDark ? 0x7580f0 : 0x4f5bd5},
        {"tint", isDark ? 0x2f3357 : 0xe9ebfb},   {"warning", isDark ? 0x4d3820 : 0xfdeed8}};
    QPalette palette(colors["base"], colors["window"]);
    for (const auto& [role, name] : {std::pair(QPalette::Base, "base"),
                                     {QPalette::AlternateBase, "window"},
                                     {QPalette::Text, "text"},
                                     {QPalette::WindowText, "text"},
                                     {QPalette::ButtonText, "text"},
                                     {QPalette::PlaceholderText, "quiet"},
                                     {QPalette::Mid, "line"},
                                     {QPalette::Highlight, "tint"},
                                     {QPalette::HighlightedText, "text"},
                                     {QPalette::Accent, "accent"}}) {
        palette.setColor(role, colors[name]);
    }
    for (const auto role : {QPalette::Text, QPalette::WindowText, QPalette::ButtonText}) {
        palette.setColor(QPalette::Disabled, role, colors["quiet"]);
    }
    QString styleSheet = QString::fromUtf8(QResource(":/style.qss").uncompressedData());
    for (const auto& [name, color] : colors.asKeyValueRange()) {
        styleSheet.replace('@' + name, color.name());
    }
    QApplication::setPalette(palette);
    qApp->setStyleSheet(styleSheet);
}

void followSystemTheme() {
    QApplication::setStyle("Fusion");
    QFont font = QApplication::font();
    font.setFamilies({"Ubuntu", font.family()});
    font.setPixelSize(13);
    QApplication::setFont(font);
    QApplication::setWindowIcon(QIcon(":/icons/goeswith.svg"));
    const auto applyScheme = [](Qt::ColorScheme scheme) { applyTheme(scheme == Qt::ColorScheme::Dark); };
    applyScheme(QApplication::styleHints()->colorScheme());
    QObject::connect(QApplication::styleHints(), &QStyleHints::colorSchemeChanged, qApp, applyScheme);
}

} // namespace goeswith
