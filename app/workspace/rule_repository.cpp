#include "app/workspace/rule_repository.h"

#include "database/stores/edit_store.h"

namespace goeswith {
namespace {

bool areRuleSetsEqual(const RuleSet& left, const RuleSet& right) {
    const auto isScopeEqual = [&](RuleScope scope) {
        return std::ranges::equal(left.getRules(scope), right.getRules(scope));
    };
    return std::ranges::all_of(std::array{RuleScope::Item, RuleScope::Pair, RuleScope::Categories}, isScopeEqual) &&
           Json(left.filters) == Json(right.filters);
}

} // namespace

std::shared_ptr<const RuleSet> RuleRepository::getRules() const {
    const std::scoped_lock lock(mutex_);
    if (!rules_) {
        rules_ = readRules();
    }
    return rules_;
}

void RuleRepository::updateRules(const WorkspaceEdit& edit) {
    const std::scoped_lock lock(mutex_);
    if (!rules_) {
        return;
    }
    Workspace workspace(data_->getDirectory());
    auto rules = std::make_shared<RuleSet>(*rules_);
    rules->applyRules(data_->getCatalog(), edit.rules);
    rules->filters = loadFilters(workspace);
    rules_ = std::move(rules);
}

bool RuleRepository::reloadRules() {
    const std::scoped_lock lock(mutex_);
    auto rules = readRules();
    if (rules_ && areRuleSetsEqual(*rules_, *rules)) {
        return false;
    }
    rules_ = std::move(rules);
    return true;
}

std::shared_ptr<const RuleSet> RuleRepository::readRules() const {
    Workspace workspace(data_->getDirectory());
    auto rules = std::make_shared<RuleSet>();
    rules->applyRules(data_->getCatalog(), loadRules(workspace));
    rules->filters = loadFilters(workspace);
    return rules;
}

} // namespace goeswith
