// Reads what a job sweeps over: orders, files, puzzles or arguments. Each value is checked as its
// verb would check it, so that no item of a long run fails for a slip in the plan.
#include "fano/formats/text/text.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/batch/detail/job_reader.hpp"
#include "fano/jobs/hanoi.hpp"
#include "fano/jobs/hourglass.hpp"

namespace fano::detail::batch {
namespace {

using Sweep = Job::Sweep;

constexpr std::string_view decks_apart = "decks have no order, and so need a job of their own";

// "2..32", "2..9, 16" or a number.
void add_range(const std::string& text, std::vector<std::uint64_t>& numbers) {
  for (const std::string& part : parts_of(text, ',')) {
    const std::size_t dots = part.find("..");
    const std::uint64_t first = parse_number(std::string(text::trimmed(part.substr(0, dots))));
    const std::uint64_t last =
        dots == part.npos ? first : parse_number(std::string(text::trimmed(part.substr(dots + 2))));
    if (last < first) refuse_usage(in_quotes(part) + " ends before it starts");
    if (last - first >= most_items - numbers.size())
      refuse_usage(fmt::format("it is past the limit of {} items", most_items));
    for (std::uint64_t i = 0; i <= last - first; ++i) numbers.push_back(first + i);
  }
}

}  // namespace

void JobReader::choose_sweep() {
  // These are in the order of Job::Sweep, so a key's index is its sweep.
  const std::vector<std::string> keys{"generate", "files",     "discs",
                                      "glasses",  "enumerate", "arguments"};
  for (std::size_t i = 0; i < keys.size(); ++i) {
    const TomlValue* const value = find({keys[i]});
    if (value == nullptr) continue;
    if (job_->line != 0)
      refuse_input(plan_->name, value->line, keys[i] + ": a job takes only one of " + listed(keys));
    const TomlValue& first = value->items.empty() ? *value : value->items[0];
    job_->sweep = i == 0 && first.text == "deck" ? Sweep::decks : static_cast<Sweep>(i);
    job_->line = value->line;
  }
  if (job_->line != 0) return;
  for (const TomlValue& value : table_->items) {
    if (!nearest_word(value.key, keys).empty())
      refuse_input(plan_->name, value.line,
                   printable(value.key) + ": there is no such key" + suggestion(value.key, keys));
  }
  refuse_input(plan_->name, table_->line, "this job needs one of " + listed(keys));
}

void JobReader::add_orders(const std::string& text) {
  const std::size_t had = job_->orders.size();
  add_range(text, job_->orders);
  for (const std::string& word : job_->kinds) {
    const designs::DesignKind& kind = designs::design_kind(word);
    for (const std::uint64_t order : std::span(job_->orders).subspan(had)) {
      if (order < kind.least_size || order > kind.most_size)
        refuse_usage(fmt::format("expected {} to {} for {}, found {}", kind.least_size,
                                 kind.most_size, word, order));
    }
  }
}

void JobReader::read_glasses() {
  const TomlValue& value = *find({"glasses"});
  used_.insert(&value);
  const bool is_nested = !value.items.empty() && value.items[0].type == TomlValue::Type::list;
  for (const TomlValue& set : is_nested ? std::span(value.items) : std::span(&value, 1)) {
    at_line(*plan_, set.line, "glasses", [&] {
      std::vector<std::string>& glasses = job_->glasses.emplace_back();
      for (const TomlValue& glass : set.items) glasses.push_back(single(glass));
      static_cast<void>(hourglass_measurable({glasses, "0"}));
    });
  }
}

// A list or a range of dimensions is swept. A single one is left to be read as an option.
void JobReader::read_dimensions() {
  const TomlValue* const value = find({"dim"});
  if (value == nullptr) return;
  const TomlValue& first = value->items.empty() ? *value : value->items[0];
  if (value->items.size() < 2 && first.text.find_first_of(".,") == text::npos) return;
  each({"dim"}, [&](const std::string& text) {
    add_range(text, job_->dimensions);
    for (const std::uint64_t dimension : job_->dimensions)
      static_cast<void>(parse_number(std::to_string(dimension), 2));
  });
}

void JobReader::read_decks() {
  each({"generate"}, [](const std::string& kind) {
    if (kind != "deck") refuse_usage(decks_apart);
  });
  for (std::size_t i = 0; i < deck_keys.size(); ++i) {
    std::vector<std::uint64_t>& sizes = job_->deck_sizes.at(i);
    each({deck_keys.at(i), i == 0 ? "per-card" : deck_keys.at(i)}, [&](const std::string& text) {
      add_range(text, sizes);
      if (std::ranges::count(sizes, 0) > 0) refuse_usage("expected at least 1, found 0");
    });
  }
}

// Reads a search such as enumerate = "translation-planes 49", and the number of its parts.
void JobReader::read_search() {
  each({"parts"},
       [&](const std::string& text) { job_->parts = parse_number(text, 1, most_items); });
  each({"enumerate"}, [&](const std::string& text) {
    if (!job_->arguments.empty()) refuse_usage("each search needs a job of its own");
    std::string_view rest = text;
    const auto found = verbs_by_name().find(fmt::format("enumerate {}", text::take_word(rest)));
    if (found == verbs_by_name().end())
      refuse_usage(
          "expected what follows \"fano enumerate\", such as translation-planes 25 or design 15 3 "
          "1");
    job_->tasks[0].verb = found->second;
    // A file's name may have spaces.
    job_->arguments = {
        parts_of(text::trimmed(rest), found->second->reads == Reads::design ? '\n' : ' ')};
    check_arguments();
  });
}

// Tries each list of arguments on a call that is not run, which throws Error for a mistake.
void JobReader::check_arguments() const {
  for (const Task& task : job_->tasks) {
    if (task.verb == nullptr) continue;
    for (const std::vector<std::string>& arguments : job_->arguments) {
      if (arguments.empty()) refuse_usage("expected the arguments of " + task.name);
      if (std::ranges::count(arguments, "-") > 0) refuse_usage("a batch has no standard input");
      Call call(*task.verb);
      task.set_up(call, arguments);
      if (call.inputs.empty() && task.verb->reads != Reads::other) refuse_usage("expected a file");
      call.check();
    }
  }
}

void JobReader::read_sweep() {
  switch (job_->sweep) {
    case Sweep::search:
      return read_search();
    case Sweep::arguments:
      return each({"arguments"},
                  [&](const std::string& text) { job_->arguments.push_back(parts_of(text, ' ')); });
    case Sweep::designs:
      each({"generate"}, [&](const std::string& kind) {
        if (kind == "deck") refuse_usage(decks_apart);
        job_->kinds.emplace_back(designs::design_kind(kind).word);
      });
      each({"orders", "order"}, [&](const std::string& text) { add_orders(text); });
      each({"constructions", "construction"}, [&](const std::string& name) {
        const auto is_named = [&](const designs::Construction* row) { return row->name == name; };
        if (name != "all" && std::ranges::none_of(designs::all_constructions(), is_named))
          refuse_usage("there is no construction " + in_quotes(name) + "; see " +
                       verb_name("constructions"));
        job_->constructions.push_back(name);
      });
      return read_dimensions();
    case Sweep::decks:
      return read_decks();
    case Sweep::files:
      return each({"files"}, into(job_->patterns).take);
    case Sweep::hanoi:
      each({"discs"}, [&](const std::string& text) { add_range(text, job_->discs); });
      each({"pegs"}, [&](const std::string& text) {
        add_range(text, job_->pegs);
        for (const std::uint64_t pegs : job_->pegs)
          static_cast<void>(hanoi_bound({.discs = 0, .pegs = pegs}));
      });
      if (find({"pegs"}) == nullptr) job_->pegs = {3};
      return;
    case Sweep::hourglasses:
      read_glasses();
      return each({"targets", "target"}, [&](const std::string& text) {
        std::vector<std::uint64_t> numbers;
        if (text.find("..") == text.npos) {
          static_cast<void>(hourglass_measurable({{"1"}, text}));
          return job_->targets.push_back(text);
        }
        add_range(text, numbers);
        for (const std::uint64_t number : numbers) job_->targets.push_back(std::to_string(number));
      });
  }
}

void JobReader::require_sweep() const {
  const Job& job = *job_;
  if (job.sweep == Sweep::designs && (job.kinds.empty() || job.orders.empty()))
    refuse_usage(
        "this job needs generate and orders, such as generate = \"projective\" and orders = "
        "\"2..9\"");
  for (const std::string& kind : job.kinds) {
    if ((kind == "pg" || kind == "ag") && job.generate.recipe.dimension == 0 &&
        job.dimensions.empty())
      refuse_usage(kind + " needs a dimension, such as dim = 3");
    if (kind == "design" && job.generate.recipe.design.k == 0)
      refuse_usage("design needs the size of its blocks, such as k = 4");
    if (kind == "mols" && job.has("complete")) refuse_usage("Latin squares cannot be completed");
  }
  if (job.sweep == Sweep::decks &&
      std::ranges::all_of(job.deck_sizes, &std::vector<std::uint64_t>::empty))
    refuse_usage("this job needs per_card, symbols, cards or shared, such as per_card = \"3..9\"");
  if ((job.sweep == Sweep::search || job.sweep == Sweep::arguments) && job.arguments.empty())
    refuse_usage("this job has nothing to run");
  check_arguments();
  if (job.sweep == Sweep::files && job.patterns.empty())
    refuse_usage("this job's list of files is empty");
  if (job.sweep == Sweep::hanoi && (job.discs.empty() || job.pegs.empty()))
    refuse_usage("this job needs discs and pegs");
  if (job.sweep == Sweep::hourglasses && job.targets.empty())
    refuse_usage("this job needs targets, such as targets = \"1..30\"");
}

}  // namespace fano::detail::batch
