#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Lists the workspace's rules and decisions while it is active, adds category rules, and removes rules.
class RulesController : public ViewController {
    Q_OBJECT

public:
    explicit RulesController(Session& session);

    /// Newest first; null until the rules of the current workspace have been read.
    const std::shared_ptr<const std::vector<Rule>>& getRules() const { return rules_; }

    /// Applies `action` to the items of `targetCategory` in the lists of seeds in `sourceCategory`.
    void addCategoryRule(const std::string& sourceCategory, const std::string& targetCategory, RuleAction action);
    /// Removes the rules at `indices` of `getRules`, as one edit.
    void removeRules(const std::vector<int>& indices);

Q_SIGNALS:
    void rulesChanged();

private:
    void handleActivation() override { readRules(); }
    void readRules();

    std::shared_ptr<const std::vector<Rule>> rules_;
    TaskRunner readRunner_;
};

} // namespace goeswith
