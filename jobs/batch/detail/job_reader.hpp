// Reads one [[job]] of a plan. Its few keys of its own say what it sweeps and which tasks it has.
// Every other key is looked up in the tables of its tasks' verbs, and tried on a call that is never
// run, so that a mistake is reported with its line before any work.
#pragma once

#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/jobs/batch/detail/plan.hpp"
#include "fano/jobs/batch/detail/toml_text.hpp"

namespace fano::detail::batch {

// Runs `work`, and adds the plan's name, the line and the key to any Error that it throws. An Error
// about an input has its place already, and passes unchanged.
template <typename Work>
void at_line(const Plan& plan, std::uint64_t line, std::string_view key, Work work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.cause() == Error::Cause::input) throw;
    const std::string message = error.what();
    refuse_input(plan.name, line, key.empty() ? message : printable(key) + ": " + message);
  }
}

/// The end of a message about an unknown word: the nearest known one, or else all of them.
[[nodiscard]] std::string suggestion(const std::string& typed,
                                     const std::vector<std::string>& known);
/// Throws Error for a list or a table.
[[nodiscard]] const std::string& single(const TomlValue& value);
/// A key may have one value or a list.
[[nodiscard]] std::span<const TomlValue> items_of(const TomlValue& value);

class JobReader {
 public:
  JobReader(const Plan& plan, const TomlValue& table, Job& job)
      : plan_(&plan), table_(&table), job_(&job) {}

  void read();

 private:
  [[nodiscard]] const TomlValue* find(std::initializer_list<std::string_view> keys) const {
    const auto found = std::ranges::find_first_of(table_->items, keys, {}, &TomlValue::key);
    return found == table_->items.end() ? nullptr : &*found;
  }

  // Calls `take` with each value of a key, and marks the key as used. `keys` are its spellings.
  template <typename Take>
  void each(std::initializer_list<std::string_view> keys, Take take) {
    known_.emplace_back(*keys.begin());
    const TomlValue* const value = find(keys);
    if (value == nullptr) return;
    used_.insert(value);
    for (const TomlValue& item : items_of(*value))
      at_line(*plan_, item.line, value->key, [&] { take(single(item)); });
  }

  // job_sweeps.cpp
  void choose_sweep();
  void add_orders(const std::string& text);
  void read_glasses();
  void read_dimensions();
  void read_decks();
  void read_search();
  void check_arguments() const;
  void read_sweep();
  void require_sweep() const;

  // job_tasks.cpp
  [[nodiscard]] bool suits_sweep(const std::string& name, const Verb& verb) const;
  void add_task(const std::string& name);
  [[nodiscard]] Fields own_fields() const;
  [[nodiscard]] bool is_for_plans(const Option& field) const;
  std::string take_option(const TomlValue& value);

  const Plan* plan_;
  const TomlValue* table_;
  Job* job_;
  std::set<const TomlValue*> used_;
  std::vector<std::string> known_;
};

}  // namespace fano::detail::batch
