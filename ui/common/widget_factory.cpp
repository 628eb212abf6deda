#include "ui/common/widget_factory.h"

#include "ui/common/glossary.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QDialog>
#include <QDropEvent>
#include <QMimeData>
#include <QRegularExpression>
#include <QScrollArea>
#include <QShortcut>
#include <QSpinBox>
#include <QTabWidget>

namespace goeswith {
namespace {

QBoxLayout* makeBoxLayout(QBoxLayout::Direction direction, std::initializer_list<LayoutElement> elements) {
    auto* layout = new QBoxLayout(direction);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    for (const LayoutElement& element : elements) {
        if (const auto* widget = std::get_if<QWidget*>(&element)) {
            layout->addWidget(*widget);
        } else if (const auto* nestedLayout = std::get_if<QLayout*>(&element)) {
            layout->addLayout(*nestedLayout);
        } else {
            layout->addStretch(std::get<int>(element));
        }
    }
    return layout;
}

} // namespace

void setWidgetNames(QWidget& widget, const char* objectName) {
    static const QRegularExpression wordStart("(?=[A-Z])");
    widget.setObjectName(objectName);
    widget.setAccessibleName(capitalize(QString(objectName).replace(wordStart, " ").toLower()));
}

QStringList getDroppedFiles(const QDropEvent& event) {
    QStringList files;
    std::ranges::transform(event.mimeData()->urls(), std::back_inserter(files), &QUrl::toLocalFile);
    files.removeAll("");
    return files;
}

QLabel* makeLabel(const QString& plainText, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(plainText);
    label->setToolTip(makeTooltip(getGlossaryText(plainText)));
    label->setProperty("role", role);
    return label;
}

QLabel* makeNoteLabel(const QString& plainText) {
    QLabel* label = makeLabel(plainText, "quiet");
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& caption, const char* objectName, const std::function<void()>& onClick,
                        const char* role) {
    auto* button = new QPushButton(caption);
    button->setObjectName(objectName);
    button->setProperty("role", role);
    button->setCursor(Qt::PointingHandCursor);
    QObject::connect(button, &QPushButton::clicked, button, onClick);
    return button;
}

QPushButton* makeShortcutButton(const QString& caption, const char* objectName, Qt::Key key,
                                const std::function<void()>& action, QWidget* scope, const char* role) {
    const bool isReturnKey = key == Qt::Key_Return;
    auto* shortcut = new QShortcut(scope);
    shortcut->setKeys(isReturnKey ? QList<QKeySequence>{key, Qt::Key_Enter} : QList<QKeySequence>{key});
    shortcut->setContext(Qt::WidgetWithChildrenShortcut);
    shortcut->setAutoRepeat(false);
    QObject::connect(shortcut, &QShortcut::activated, scope, action);
    const QString keyName =
        isReturnKey ? QCoreApplication::translate("ShortcutButton", "Enter") : QKeySequence(key).toString();
    return makeButton(QCoreApplication::translate("ShortcutButton", "%1  (%2)").arg(caption, keyName), objectName,
                      action, role);
}

QCheckBox* makeCheckBox(const QString& caption, const char* objectName, const QString& help) {
    auto* box = new QCheckBox(caption);
    box->setObjectName(objectName);
    box->setToolTip(makeTooltip(help));
    return box;
}

QSpinBox* makeSpinBox(const char* objectName, int value, int maximum, const QString& unit) {
    auto* box = new QSpinBox;
    box->setObjectName(objectName);
    box->setAccessibleName(unit);
    box->setRange(1, maximum);
    box->setValue(value);
    box->setSuffix(' ' + unit);
    return box;
}

QDoubleSpinBox* makeAmountBox(const QString& help, const char* objectName, const QString& zeroText) {
    auto* box = new QDoubleSpinBox;
    box->setObjectName(objectName);
    box->setAccessibleName(help);
    box->setToolTip(makeTooltip(help));
    box->setRange(0, 1e9);
    box->setSpecialValueText(zeroText);
    box->setKeyboardTracking(false);
    box->setFixedWidth(92);
    return box;
}

QLineEdit* makeLineEdit(const QString& placeholder, const char* objectName) {
    auto* lineEdit = new QLineEdit;
    lineEdit->setObjectName(objectName);
    lineEdit->setPlaceholderText(placeholder);
    lineEdit->setAccessibleName(placeholder);
    lineEdit->setClearButtonEnabled(true);
    return lineEdit;
}

QComboBox* makeComboBox(const QString& accessibleName, const char* objectName) {
    auto* box = new QComboBox;
    box->setObjectName(objectName);
    box->setAccessibleName(accessibleName);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(12);
    return box;
}

QBoxLayout* makeRow(std::initializer_list<LayoutElement> elements) {
    return makeBoxLayout(QBoxLayout::LeftToRight, elements);
}

QBoxLayout* makeColumn(std::initializer_list<LayoutElement> elements) {
    return makeBoxLayout(QBoxLayout::TopToBottom, elements);
}

QWidget* wrapLayout(QLayout* layout) {
    auto* widget = new QWidget;
    widget->setLayout(layout);
    return widget;
}

QScrollArea* makeScrollArea(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return area;
}

QTabWidget* makeTabWidget(const char* objectName, std::initializer_list<std::pair<QWidget*, QString>> pages) {
    auto* tabs = new QTabWidget;
    tabs->setObjectName(objectName);
    for (const auto& [page, caption] : pages) {
        tabs->addTab(page, caption);
    }
    return tabs;
}

void setUpDialog(QDialog& dialog, const QString& title, QLayout* content) {
    dialog.setWindowTitle(title);
    dialog.setAttribute(Qt::WA_DeleteOnClose);
    content->setContentsMargins(20, 16, 20, 16);
    dialog.setLayout(content);
    for (QPushButton* button : dialog.findChildren<QPushButton*>()) {
        button->setAutoDefault(false);
    }
}

QDialog* makeDialog(const QString& title, QLayout* content, QWidget* parent) {
    auto* dialog = new QDialog(parent);
    setUpDialog(*dialog, title, content);
    return dialog;
}

void clearLayout(QLayout* layout) {
    while (const QLayoutItem* item = layout->takeAt(0)) {
        // Deferred, since the caller may be running in one of the widget's event handlers.
        if (QWidget* widget = item->widget()) {
            widget->hide();
            widget->setObjectName({});
            widget->deleteLater();
        }
        delete item;
    }
}

} // namespace goeswith
