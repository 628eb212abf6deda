#include "ui/review/rules_controller.h"

#include "app/services/review/rule_edits.h"

namespace goeswith {

RulesController::RulesController(Session& session)
    : ViewController(session), readRunner_(session.getErrors().getHandler()) {
    connect(&session.getEdits(), &EditController::edited, this, &RulesController::readRules);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        rules_ = nullptr;
        Q_EMIT rulesChanged();
        readRules();
    });
}

void RulesController::addCategoryRule(const std::string& sourceCategory, const std::string& targetCategory,
                                      RuleAction action) {
    getSession().getEdits().submitRules(
        {{.scope = RuleScope::Categories, .from = sourceCategory, .to = targetCategory, .action = action}});
}

void RulesController::removeRules(const std::vector<int>& indices) {
    std::vector<Rule> removals;
    for (const int index : indices) {
        const Rule& rule = rules_->at(index);
        removals.push_back({.scope = rule.scope, .from = rule.from, .to = rule.to, .action = RuleAction::None});
    }
    getSession().getEdits().submitRules(removals);
}

void RulesController::readRules() {
    readRunner_.cancel();
    if (!getContext() || !isActive()) {
        return;
    }
    readRunner_.start(
        [context = getContext()] { return std::make_shared<const std::vector<Rule>>(listRules(context->getData())); },
        [this](const auto& rules) {
            rules_ = rules;
            Q_EMIT rulesChanged();
        });
}

} // namespace goeswith
