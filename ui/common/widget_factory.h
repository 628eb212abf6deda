#pragma once

#include "ui/common/text_format.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include <variant>

class QCheckBox;
class QDialog;
class QDoubleSpinBox;
class QDropEvent;
class QScrollArea;
class QSpinBox;
class QTabWidget;

/// @file
/// Functions that create widgets and layouts in the application's style. `objectName` identifies a widget in tests and
/// in style.qss, and `role` selects a style from style.qss.

namespace goeswith {

/// Sets the object name, and an accessible name derived from it: "seedGrid" gives "Seed grid".
void setWidgetNames(QWidget& widget, const char* objectName);
/// Returns the local paths among the event's URLs.
QStringList getDroppedFiles(const QDropEvent& event);

/// The label never interprets rich text. Its tooltip defines the glossary terms in `plainText`.
QLabel* makeLabel(const QString& plainText = {}, const char* role = "");
/// A word-wrapped label in the secondary text color.
QLabel* makeNoteLabel(const QString& plainText = {});
QPushButton* makeButton(const QString& caption, const char* objectName, const std::function<void()>& onClick,
                        const char* role = "");
/// A button whose caption shows `key`. The key also calls `action` while the focus is within `scope`.
QPushButton* makeShortcutButton(const QString& caption, const char* objectName, Qt::Key key,
                                const std::function<void()>& action, QWidget* scope, const char* role = "");
QCheckBox* makeCheckBox(const QString& caption, const char* objectName, const QString& help);
/// For integers from 1 to `maximum`, with the suffix `unit`.
QSpinBox* makeSpinBox(const char* objectName, int value, int maximum, const QString& unit);
/// For non-negative amounts. It displays 0 as `zeroText`.
QDoubleSpinBox* makeAmountBox(const QString& help, const char* objectName, const QString& zeroText);
QLineEdit* makeLineEdit(const QString& placeholder, const char* objectName);
/// Its width does not depend on its entries.
QComboBox* makeComboBox(const QString& accessibleName, const char* objectName);

/// A widget, a nested layout, or the factor of a stretchable space.
using LayoutElement = std::variant<QWidget*, QLayout*, int>;
QBoxLayout* makeRow(std::initializer_list<LayoutElement> elements);
QBoxLayout* makeColumn(std::initializer_list<LayoutElement> elements);
/// Returns a new widget that owns `layout`.
QWidget* wrapLayout(QLayout* layout);
/// The area scrolls vertically only.
QScrollArea* makeScrollArea(QWidget* content);
/// `pages` are the tabs' widgets and captions.
QTabWidget* makeTabWidget(const char* objectName, std::initializer_list<std::pair<QWidget*, QString>> pages);
/// Sets the title, margins and layout of `dialog`, makes it delete itself when closed, and turns off `autoDefault` for
/// its buttons.
void setUpDialog(QDialog& dialog, const QString& title, QLayout* content);
QDialog* makeDialog(const QString& title, QLayout* content, QWidget* parent);
/// Removes all items from `layout`, and schedules their widgets for deletion.
void clearLayout(QLayout* layout);

} // namespace goeswith
