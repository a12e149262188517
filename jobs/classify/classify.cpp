// Sorts designs into isomorphism classes by their canonical forms, which are equal exactly for
// isomorphic designs. The forms of a few designs are found in parallel, and then filed in the order
// of the input, so the classes and their members do not depend on the threads.

#include "fano/jobs/classify/classify.hpp"

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/jobs/reading/reading.hpp"
#include "fano/jobs/wording/wording.hpp"

namespace fano::detail::classifying {

using inputs::Item;

std::vector<SharedDesign> Classifier::add(std::span<Item> items, const Execution& execution) {
  std::vector<symmetry::CanonicalForm> forms(items.size());
  for_each_task(items.size(), execution, "searching", [&](std::size_t i, const Execution& own) {
    if (items[i].failure) return;
    try {
      reading::check_fields(*items[i].design);
      reading::require_sets(*items[i].design);
      forms[i] = symmetry::canonical_form(items[i].design->design, result_.up_to_duality, own);
    } catch (const Error& error) {
      items[i].failure = error;
    }
  });
  std::vector<SharedDesign> firsts;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (take(items[i], std::move(forms[i]))) firsts.push_back(items[i].design);
  }
  return firsts;
}

// Files the item in its class, or among the unclassified. Returns true if it starts a class.
bool Classifier::take(const Item& item, symmetry::CanonicalForm form) {
  const std::string name = printable(item.design != nullptr ? item.design->origin.name : item.file);
  ClassMember member{item.file, item.index, Message::verbatim(name)};
  if (item.is_one_of_several || item.file.empty())
    member.label = name.empty() ? Message("no. {index}", item.index)
                                : Message("{file} no. {index}", name, item.index);
  if (item.design != nullptr) {
    ++result_.designs;
    member.rows = item.design->rows;
    for (Note& note : notes_on(*item.design)) {
      if (noted_.insert(to_text(note.message)).second) result_.notes.push_back(std::move(note));
    }
  }
  if (item.failure) {
    leave_out(std::move(member), item);
    return false;
  }
  const auto [entry, is_new] = places_.try_emplace(form.certificate, forms_.size());
  if (is_new) {
    result_.classes.push_back({{}, form.automorphisms, form.certificate});
    forms_.push_back(std::move(form));
  } else if (forms_[entry->second].design != form.design) {
    fail_own_check("two different designs have the same certificate");
  } else {
    member.is_dual = form.is_of_dual != forms_[entry->second].is_of_dual;
  }
  result_.classes[entry->second].members.push_back(std::move(member));
  return is_new;
}

void Classifier::leave_out(ClassMember member, const Item& item) {
  const Obstacle obstacle = obstacle_of(*item.failure);
  // A file that is past a limit is unreadable, and not undecided.
  const bool is_undecided =
      obstacle == Obstacle::time || (obstacle == Obstacle::memory && item.design != nullptr);
  result_.status = combined(result_.status, is_undecided ? Status::undecided : Status::error);
  if (is_undecided && result_.obstacle != Obstacle::time) result_.obstacle = obstacle;
  member.reason = Message::verbatim(item.failure->what());
  if (is_undecided) member.reason = Message::joined({member.label, member.reason}, ": ");
  result_.unclassified.push_back(std::move(member));
}

}  // namespace fano::detail::classifying

fano::ClassifyResult fano::classify_designs(std::span<const LabelledDesign> designs,
                                            bool up_to_duality, const Execution& execution) {
  // Only so many forms are held at once, beside those of the classes.
  constexpr std::size_t items_a_round = 256;
  detail::classifying::Classifier classifier(up_to_duality);
  std::vector<detail::inputs::Item> items;
  for (const LabelledDesign& design : designs) {
    detail::reading::check_fields(design);
    items.push_back({"", items.size() + 1, true, detail::reading::borrowed(design)});
  }
  for (std::size_t first = 0; first < items.size(); first += items_a_round)
    classifier.add(std::span(items).subspan(first, std::min(items_a_round, items.size() - first)),
                   execution);
  return classifier.finish();
}
