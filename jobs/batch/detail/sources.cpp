// Expands a plan's sweeps into sources, and deals their items to shards. sources.hpp defines the
// terms.
//
// Shards never talk to each other, so each must arrive at the same deal by itself. The costs are
// therefore whole numbers that are estimated from the plan and the sizes of files, and never
// measured. The deal is greedy: the dearest item goes first, to the shard with least work so far. A
// poor estimate makes the shards uneven, but changes no result.
#include "fano/jobs/batch/detail/sources.hpp"

#include <fmt/ranges.h>

#include <numeric>
#include <queue>
#include <unordered_set>

#include "fano/core/messages/messages.hpp"
#include "fano/core/threads/threads.hpp"
#include "fano/formats/files/files.hpp"
#include "fano/formats/text/text.hpp"
#include "fano/generators/decks/decks.hpp"
#include "fano/generators/designs/designs.hpp"
#include "fano/jobs/generate/generate.hpp"

namespace fano::detail::batch {
namespace {

using Sweep = Job::Sweep;
using Words = std::vector<std::string>;

// JSON holds only UTF-8. In a path that is not UTF-8, the bytes beyond ASCII are escaped and not
// dropped, so that different paths keep different names.
std::string name_of_file(const std::string& path) {
  if (text::is_utf8(path)) return path;
  std::string name;
  for (const unsigned char byte : path)
    name += byte < 0x80 ? std::string(1, static_cast<char>(byte)) : fmt::format("\\x{:02x}", byte);
  return name;
}

class Lister {
 public:
  Lister(const Plan& plan, const std::string& results) : plan_(&plan), results_(&results) {}

  void add_job(std::uint32_t number) {
    number_ = number;
    job_ = &plan_->jobs[number];
    own_names_.clear();
    for (const std::string& kind : job_->kinds) {
      for (const std::uint64_t order : job_->orders) {
        if (job_->dimensions.empty()) add_designs(kind, std::to_string(order), "");
        for (const std::uint64_t dimension : job_->dimensions)
          add_designs(kind, std::to_string(order), std::to_string(dimension));
      }
    }
    if (job_->sweep == Sweep::decks) add_decks("deck", {});
    if (job_->sweep == Sweep::search) add_parts();
    for (const Words& arguments :
         job_->sweep == Sweep::arguments ? job_->arguments : std::vector<Words>())
      add(name_of_file(fmt::format("{} {}", job_->tasks[0].name, fmt::join(arguments, " "))),
          arguments);
    for (const std::string& pattern : job_->patterns) {
      const Words paths = files::files_matching(pattern, plan_->folder, *results_);
      if (paths.empty())
        refuse_usage("no file matches " + in_quotes(pattern) +
                     " from the plan's folder; the files of a folder are FOLDER/*");
      for (const std::string& path : paths) add(name_of_file(path), {path});
    }
    for (const std::uint64_t pegs : job_->pegs) {
      const auto [fewest, most] = std::ranges::minmax(job_->discs);
      for (const std::uint64_t discs : job_->discs) {
        add(fmt::format("hanoi-{}-pegs-{}-discs", pegs, discs),
            {std::to_string(pegs), std::to_string(discs)});
        // Reading the plan checked the pegs but not the discs. The verb checks the fewest and the
        // most discs here.
        if (discs != fewest && discs != most) continue;
        Call call(*job_->tasks[0].verb);
        set_up_item(*job_, job_->tasks[0], sources.back().words, call);
        call.check();
      }
    }
    for (const Words& glasses : job_->glasses) {
      for (const std::string& target : job_->targets) {
        Words words{target};
        words.insert(words.end(), glasses.begin(), glasses.end());
        add(fmt::format("hourglass-{}-target-{}", fmt::join(glasses, "-"), target),
            std::move(words));
      }
    }
  }

  std::vector<ItemSource> sources;

 private:
  // A name that one job gives twice is the same work, and is dropped. The same name in a later job
  // may have other tasks, so it is kept, with "@" and the job's number added.
  void add(std::string name, Words words) {
    if (!own_names_.insert(name).second) return;
    std::string plain_name = name;
    while (!names_.insert(name).second) name += fmt::format("@{}", number_ + 1);
    if (sources.size() == most_items)
      throw Error(Error::Cause::limit,
                  fmt::format("the plan is past the limit of {} items", most_items));
    sources.push_back({.name = std::move(name),
                       .plain_name = std::move(plain_name),
                       .settings = job_->settings,
                       .job = number_,
                       .words = std::move(words)});
  }

  void add_parts() {
    const std::string name = name_of_file(
        fmt::format("{}-{}", job_->tasks[0].verb->name, fmt::join(job_->arguments[0], "-")));
    for (std::uint64_t part = 0; part < job_->parts; ++part)
      add(fmt::format("{}-part-{}-of-{}", name, part, job_->parts), {std::to_string(part)});
  }

  // Adds a source for each combination of the swept sizes. A deck has four words, one for each of
  // the deck_keys: per_card, symbols, cards and shared. A word is empty if the plan leaves that
  // size open. `chosen` has the words that are fixed so far.
  void add_decks(const std::string& name, Words chosen) {
    const std::size_t next = chosen.size();
    if (next == deck_keys.size()) {
      decks::check_deck_size(deck_size(chosen));
      if (job_->has("complete") && deck_size(chosen).shared > 1)
        refuse_usage("only decks whose cards share one symbol can be completed");
      return add(name, std::move(chosen));
    }
    chosen.emplace_back();
    if (job_->deck_sizes.at(next).empty()) add_decks(name, chosen);
    const std::string key = text::with_replaced(deck_keys.at(next), "_", "-");
    for (const std::uint64_t size : job_->deck_sizes.at(next)) {
      chosen.back() = std::to_string(size);
      add_decks(fmt::format("{}-{}-{}", name, key, size), chosen);
    }
  }

  void add_designs(const std::string& kind, const std::string& order,
                   const std::string& dimension) {
    const auto words_for = [&](const std::string& construction) {
      Words words{kind, order, construction};
      if (!dimension.empty()) words.push_back(dimension);
      return words;
    };
    const auto add_one = [&](const std::string& construction) {
      add(fmt::format("{}-{}{}{}{}{}", kind, order, dimension.empty() ? "" : "-dim-", dimension,
                      construction.empty() ? "" : "-", construction),
          words_for(construction));
    };
    const auto fits = [&](const std::string& construction) {
      return generating::has_construction(
          generating::recipe_of(generate_request(*job_, words_for(construction))));
    };
    for (const std::string& wanted :
         job_->constructions.empty() ? Words{""} : job_->constructions) {
      if (wanted != "all") {
        // This throws if the kind has no construction of that name, which is a mistake in the plan.
        // One that merely does not fit this order still gets its item.
        static_cast<void>(fits(wanted));
        add_one(wanted);
        continue;
      }
      bool has_any = false;
      for (const designs::Construction* row : designs::all_constructions()) {
        // Affine planes are cut from projective ones, and use their constructions. "all" leaves out
        // "spread", which needs a file, and "search", which finishes only for a few orders.
        if (row->kind != (kind == "affine" ? "projective" : kind) || row->name == "spread" ||
            row->name == "search" || !fits(std::string(row->name)))
          continue;
        add_one(std::string(row->name));
        has_any = true;
      }
      // The order still gets an item, whose result says why there is no design.
      if (!has_any) add_one("");
    }
  }

  const Plan* plan_;
  const std::string* results_;
  const Job* job_ = nullptr;
  std::uint32_t number_ = 0;
  std::unordered_set<std::string> names_, own_names_;
};

std::string within(const std::string& folder, const std::string& path) {
  return path.starts_with('/') ? path : folder + '/' + path;
}

std::uint64_t capped_product(std::uint64_t left, std::uint64_t right) {
  // With this cap, the costs of most_items items add up to less than 2^64.
  constexpr std::uint64_t most = std::uint64_t{1} << 40;
  return right != 0 && left > most / right ? most : left * right;
}

std::uint64_t capped_power(std::uint64_t base, std::uint64_t exponent) {
  // Any base above 1 reaches the cap with this exponent.
  constexpr std::uint64_t enough = 40;
  return exponent == 0 ? 1
                       : capped_product(base, capped_power(base, std::min(exponent, enough) - 1));
}

}  // namespace

std::string ItemSource::id_of(std::uint64_t index, bool is_plain) const {
  const std::string& stem = is_plain ? plain_name : name;
  // A file that is called "a#1" is not the first structure of "a".
  const std::size_t mark = stem.find_last_not_of("0123456789");
  return count == 1 && (mark == stem.npos || stem[mark] != '#')
             ? stem
             : fmt::format("{}#{}", stem, index + 1);
}

GenerateRequest generate_request(const Job& job, const Words& words) {
  GenerateRequest request = job.generate;
  request.recipe.kind = words[0];
  request.order = std::stoull(words[1]);
  request.recipe.construction = words[2];
  if (words.size() > 3) request.recipe.dimension = std::stoull(words[3]);
  return request;
}

DeckSize deck_size(const Words& words) {
  return {text::as_number(words[0]), text::as_number(words[1]), text::as_number(words[2]),
          text::as_number(words[3]).value_or(1)};
}

void set_up_item(const Job& job, const Task& task, const Words& words, Call& call) {
  const std::span<const std::string> all = words;
  if (job.sweep == Sweep::hanoi) {
    task.set_up(call);
    call.set("pegs", all.first(1));
    call.set("discs", all.last(1));
  } else if (job.sweep == Sweep::hourglasses) {
    task.set_up(call, all.subspan(1));
    call.set("target", all.first(1));
  } else if (job.sweep == Sweep::search) {
    task.set_up(call, job.arguments[0]);
    call.set("shard", Words{fmt::format("{}/{}", words[0], job.parts)});
  } else {
    task.set_up(call, words);
  }
}

Fingerprint input_of(const Job& job, const Words& words, const std::string& folder) {
  if (job.sweep == Sweep::files) return fingerprint_of(within(folder, words[0]));
  Words files{job.generate.spread.name, job.generate.group.name};
  for (const Task& task : job.tasks) {
    if (job.arguments.empty() || task.verb == nullptr) continue;
    Call call(*task.verb);
    set_up_item(job, task, words, call);
    std::ranges::move(call.input_paths(), std::back_inserter(files));
  }
  std::string hashes;
  for (const std::string& file : files)
    hashes += file.empty() ? "" : fingerprint_of(within(folder, file)).hash;
  return {hash_of(fmt::format("{} {}", fmt::join(words, " "), hashes))};
}

std::vector<ItemSource> sources_of(const Plan& plan, const std::string& results,
                                   const Execution& execution) {
  Lister lister(plan, results);
  for (std::uint32_t number = 0; number < plan.jobs.size(); ++number) {
    try {
      lister.add_job(number);
    } catch (const Error& error) {
      refuse_input(plan.name, plan.jobs[number].line, error.message());
    }
  }
  std::vector<ItemSource> sources = std::move(lister.sources);
  Loop(execution, sources.size(), 64, "hashing")
      .run([&](std::uint64_t first, std::uint64_t last, unsigned) {
        for (ItemSource& source : std::span(sources).subspan(first, last - first)) {
          const Job& job = plan.jobs[source.job];
          const Fingerprint input = input_of(job, source.words, plan.folder);
          source.input_hash = input.hash;
          source.bytes = input.bytes;
          // A plain table is one structure, and an unreadable file is one item that fails. Any
          // other file has to be parsed by a worker before its count is known.
          source.is_counted = job.sweep != Sweep::files || input.hash.empty() ||
                              (input.is_one_table && job.reading.format.empty());
        }
      });
  return sources;
}

// The unit is about the work of verifying one incidence. Costs are whole numbers, so that they are
// the same on every machine. The weights are rough, and affect only the balance of the shards, the
// order of the work, and the progress that is shown.
void estimate_cost(const Job& job, ItemSource& source) {
  // The cost of any item, however small.
  constexpr std::uint64_t overhead = 2000;
  // The cost for each incidence of analysing a plane over a field, or of making a deck.
  constexpr std::uint64_t recognition = 10;
  // The cost for each incidence where a task has to search.
  constexpr std::uint64_t search = 300;
  // A file is taken to have so many bytes for each incidence.
  constexpr std::uint64_t file_bytes_an_incidence = 3;
  // A Hanoi search is charged one unit for so many of its pegs^discs states.
  constexpr std::uint64_t hanoi_states_a_unit = 300;
  const bool searches = job.has("analyze") || job.has("classify") || job.has("complete");
  std::uint64_t work = 0;
  if (job.sweep == Sweep::files) {
    work = capped_product(source.bytes / file_bytes_an_incidence / source.count,
                          searches ? search : 1);
  } else if (job.sweep == Sweep::designs) {
    const GenerateRequest request = generate_request(job, source.words);
    const bool is_field = request.recipe.construction.empty() ||
                          request.recipe.construction == "desarguesian" ||
                          request.recipe.construction == "singer";
    const bool is_cubic = request.recipe.kind != "sts" && request.recipe.kind != "hadamard" &&
                          request.recipe.kind != "cyclic";
    // The lines of a space of dimension d and order q have about q^(2d - 1) incidences, and a plane
    // has q^3. The kinds whose "order" is about their number of points are charged its square.
    const std::uint64_t incidences =
        capped_power(request.order, request.recipe.dimension > 0 ? 2 * request.recipe.dimension - 1
                                    : is_cubic                   ? 3
                                                                 : 2);
    work = !generating::has_construction(generating::recipe_of(request))
               ? 0
               : capped_product(incidences, !searches  ? 1
                                            : is_field ? recognition
                                                       : search);
  } else if (job.sweep == Sweep::decks) {
    const DeckSize size = deck_size(source.words);
    const std::uint64_t cards = size.cards.value_or(size.symbols.value_or(0));
    work = capped_product(size.per_card ? capped_power(*size.per_card, 3) : cards,
                          searches ? search : recognition);
  } else if (job.sweep == Sweep::hanoi &&
             std::ranges::count(job.tasks[0].settings,
                                std::pair(std::string("search"), Words{"yes"})) > 0) {
    work = capped_power(std::stoull(source.words[0]), std::stoull(source.words[1])) /
           hanoi_states_a_unit;
  }
  source.cost = overhead + work;
  source.slots = source.count;
}

std::vector<DealtItem> dealt_items(const std::vector<ItemSource>& sources, std::uint64_t shards) {
  std::vector<std::uint32_t> order(sources.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::uint32_t source) { return sources[source].cost; });
  using Load = std::pair<std::uint64_t, std::uint32_t>;
  std::priority_queue<Load, std::vector<Load>, std::greater<>> loads;
  for (std::uint32_t shard = 0; shard < shards; ++shard) loads.emplace(0, shard);
  std::vector<DealtItem> items;
  for (const std::uint32_t place : order) {
    const ItemSource& source = sources[place];
    // Each frozen slot is dealt, even if its item has gone, so that later items keep their shards.
    // Items that a file has gained since then go round the shards in turn, and add to no load.
    for (std::uint32_t index = 0; index < std::max(source.count, source.slots); ++index) {
      auto shard = static_cast<std::uint32_t>(index % shards);
      if (index < source.slots) {
        const Load least = loads.top();
        loads.pop();
        shard = least.second;
        loads.emplace(least.first + source.cost, shard);
      }
      if (index < source.count) items.push_back({place, index, shard});
    }
  }
  return items;
}

}  // namespace fano::detail::batch
