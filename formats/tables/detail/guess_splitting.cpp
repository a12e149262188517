// How the lines of a table are cut into cells. Several cuts are tried on some typical lines, and
// the one that gives most of them the same number of cells wins. Which cut gives a valid deck plays
// no part, since a wrong one can look valid, as "Card" on every line does.
#include <array>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/guessing.hpp"

namespace fano::detail::tables {
namespace {

using Lines = std::span<const std::string>;

// Thresholds for the votes. A separator or a label must be on most lines. A rule that changes what
// the cells say must suit nearly all. Both leave room for titles and slips.
constexpr double most_lines = 0.6;
constexpr double nearly_all_lines = 0.8;

struct NamedSeparator {
  char separator;
  std::string_view name;
};
constexpr std::array named_separators{NamedSeparator{'\t', "tab"}, NamedSeparator{';', "semicolon"},
                                      NamedSeparator{'|', "bar"}, NamedSeparator{',', "comma"}};
constexpr const char* any_separator = "\t;|,";

Splitting with(Splitting splitting, std::string separators, Spaces spaces, bool quotes = true) {
  splitting.separators = std::move(separators);
  splitting.spaces = spaces;
  splitting.quotes = quotes;
  return splitting;
}

// Some lines, cut in one way, and the commonest number of cells that this gives.
struct Trial {
  Splitting splitting;
  std::vector<Cells> rows;
  Mode width;

  Trial(Lines lines, Splitting tried) : splitting(std::move(tried)) {
    std::vector<std::size_t> widths;
    for (const std::string& line : lines)
      widths.push_back(rows.emplace_back(split(line, splitting)).width());
    width = mode_of(widths);
  }

  [[nodiscard]] bool has_only(bool (*test)(std::string_view)) const {
    const auto passes = [&](const std::string& cell) { return cell.empty() || test(cell); };
    return share_of(rows, [&](const Cells& row) {
             return std::ranges::all_of(row.cells, passes);
           }) >= nearly_all_lines;
  }

  // Whether the rows may have been cut too coarsely. A last cell that differs in nearly every row
  // may itself be the list, as in: 7,"owl, bus, cup".
  [[nodiscard]] bool may_hold_whole_lists() const {
    std::set<std::string> distinct;
    for (const Cells& row : rows) {
      if (row.cells.size() > 1 && row.cells[0].find_first_of(any_separator) != text::npos)
        return false;
      distinct.insert(row.cells.empty() ? "" : row.cells.back());
    }
    return width.value == 1 ||
           (width.value == 2 && rows.size() > 2 && 10 * distinct.size() >= 9 * rows.size());
  }
};

double share_with(Lines lines, std::string_view text) {
  return share_of(lines, [&](const std::string& line) { return line.find(text) != text::npos; });
}

bool stands_outside_quotes(char sign, std::string_view line) {
  if (line.find(sign) == text::npos) return false;
  const bool are_paired = std::ranges::count(line, '"') % 2 == 0;
  bool is_quoted = false;
  return std::ranges::any_of(line, [&](char letter) {
    is_quoted ^= are_paired && letter == '"';
    return letter == sign && !is_quoted;
  });
}

// The best cut at a separator that most lines have. All that occur are also tried at once, for a
// typist who mixes them.
std::optional<Trial> by_separator(Lines lines, const Splitting& base) {
  std::optional<Trial> best;
  std::string present;
  // A line of one word may be the end of a card that was broken, so a few such lines have no vote.
  constexpr double most_abstaining = 0.35;
  const double abstaining = std::min(
      most_abstaining, share_of(lines, [](const std::string& line) {
        return text::is_ascii(line) && text::trimmed(line).find_first_of(" \t;|,") == text::npos;
      }));
  const auto consider = [&](const std::string& separators) {
    Trial trial(lines, with(base, separators, Spaces::are_text));
    const double cut = share_of(trial.rows, [](const Cells& row) { return row.cells.size() > 1; });
    if (cut > 0 && separators.size() == 1) present += separators;
    if (cut >= most_lines * (1 - abstaining) && (!best || trial.width.share > best->width.share))
      best = std::move(trial);
  };
  for (const NamedSeparator& named : named_separators) {
    // Other scripts have commas of their own.
    const auto may_have_it = [&](std::string_view line) {
      return stands_outside_quotes(named.separator, line) || !text::is_ascii(line);
    };
    if (std::ranges::any_of(lines, may_have_it)) consider({named.separator});
  }
  if (present.size() > 1) consider(std::string(present));
  return best;
}

// Where no line has one of the usual separators: " / ", " - ", "01-02-04", or columns of spaces.
Trial without_separator(Lines lines, const Splitting& base, const Trial& spaced) {
  const bool is_matrix =
      spaced.has_only([](std::string_view cell) { return as_mark(cell).has_value(); });
  for (const char sign : {'/', '-'}) {
    Splitting signed_splitting = with(base, ",", Spaces::are_text);
    signed_splitting.spaced_sign = sign;
    if (share_with(lines, std::string{' ', sign, ' '}) >= most_lines && spaced.width.value > 4 &&
        !is_matrix)
      return {lines, signed_splitting};
  }
  for (const char sign : std::string_view("-/:_+&")) {
    if (share_with(lines, {&sign, 1}) < most_lines) continue;
    Trial numbers(lines, with(base, {sign}, Spaces::are_text));
    if (numbers.width.value > 1 && numbers.has_only(text::is_digits)) return numbers;
  }
  Trial aligned(lines, with(base, "", Spaces::separate_in_pairs));
  const bool joins_words = aligned.width.value < spaced.width.value;
  const bool is_evener =
      aligned.width.share > spaced.width.share || (joins_words && aligned.width.share == 1);
  return aligned.width.value > 2 && is_evener ? aligned : spaced;
}

bool is_pictographs(std::string_view cell) {
  return !text::is_ascii(cell) && std::ranges::all_of(text::graphemes(cell), text::is_pictograph);
}

// Numbers are the easy case, since any separator may cut them. For words it takes the best usual
// separator, or else another sign or spaces. If that leaves about one cell a line, it looks inside
// the cell: for a list in quotes, and last for a symbol in each character.
Splitting guess_separators(Lines lines, const Splitting& base) {
  const Trial spaced(lines, with(base, "", Spaces::separate));
  const Splitting among_numbers = with(base, ";|,", Spaces::separate);
  const bool has_empty_cells = share_with(lines, "\t\t") > 0 || lines[0].starts_with('\t');
  if (spaced.width.value > 1 && spaced.has_only(text::is_digits) && !has_empty_cells)
    return among_numbers;
  const Trial finest(lines, with(base, any_separator, Spaces::separate, false));
  const bool is_numeric = finest.has_only(text::is_digits);
  if (is_numeric && base.brackets) return among_numbers;

  const std::optional<Trial> separated = by_separator(lines, base);
  Trial best = separated ? *separated : without_separator(lines, base, spaced);
  // What is in quotes is one symbol, unless it is the whole row.
  const bool has_quoted_cells = best.width.value > 2 && share_with(lines, "\"") > 0;
  if (is_numeric && finest.width.value > best.width.value && !has_quoted_cells)
    return finest.splitting;
  // The last cell of "owl, bus and cup" is no list.
  Splitting as_sentence = best.splitting;
  as_sentence.conjunction = as_sentence.separators == ",";
  if (best.may_hold_whole_lists() && Trial(lines, as_sentence).width.value == best.width.value &&
      finest.width.value > best.width.value + 1) {
    Trial inner(lines, with(base, any_separator, Spaces::are_text, false));
    best = inner.width.value > best.width.value ? inner : finest;
  }
  const bool are_pictures = best.has_only(is_pictographs);
  if (best.width.value == 1 ? lines.size() > 1 || are_pictures : are_pictures && !separated) {
    Splitting by_character = with(base, any_separator, Spaces::separate);
    by_character.characters = true;
    const Trial characters(lines, by_character);
    const bool is_finer =
        characters.width.value > best.width.value || characters.width.share > best.width.share;
    if (is_finer && (characters.width.share > most_lines || are_pictures)) return by_character;
  }
  return best.splitting;
}

// Sets the rules for sentences, if nearly all lines end in a full stop, or have "and" before their
// last cell and only there.
void guess_sentences(Lines lines, Splitting& splitting) {
  const auto changes_nearly_all = [&](bool Splitting::* rule) {
    Splitting other = splitting;
    other.*rule = true;
    const auto changes = [&](const std::string& line) {
      return split(line, other).cells != split(line, splitting).cells;
    };
    // The first few lines can spare us a look at the others.
    return std::ranges::any_of(lines.first(lines.size() / 5 + 1), changes) &&
           share_of(lines, changes) >= nearly_all_lines;
  };
  const auto has_twice = [&](std::string_view sign) {
    return share_of(lines, [&](std::string_view line) {
             line.remove_prefix(label_length(line));
             return line.find(sign) != line.rfind(sign);
           }) >= 0.5;
  };
  splitting.full_stop =
      share_with(lines, ".") > 0 && !has_twice(".") && changes_nearly_all(&Splitting::full_stop);
  splitting.conjunction = share_with(lines, "\"") == 0 &&
                          (share_with(lines, ", and ") > 0 || !has_twice(" and ")) &&
                          changes_nearly_all(&Splitting::conjunction);
}

// What stands around the cells of most lines: emphasis, labels and brackets.
Splitting guess_surroundings(Lines lines, const ReadOptions& options) {
  const auto most = [&](auto test) { return share_of(lines, test) >= most_lines; };
  Splitting base;
  // The marks of emphasis must make a label or wrap cells. In quotes they are parts of names.
  base.emphasis = most([](const std::string& line) {
    return line.find_first_of("*`") != text::npos && line.find('"') == text::npos &&
           without_emphasis(line) != line;
  });
  const auto plain = [&](const std::string& line) {
    return std::string(text::trimmed(base.emphasis ? without_emphasis(line) : line));
  };
  base.label_prefix = options.label_column != false && options.columns.empty() &&
                      most([&](const std::string& line) { return label_length(plain(line)) > 0; });
  base.brackets = most([&](const std::string& line) {
    const std::string whole = plain(line);
    std::string_view row =
        text::trimmed(std::string_view(whole).substr(base.label_prefix ? label_length(whole) : 0));
    row = row.substr(0, row.find_last_not_of(",; ") + 1);
    return row.find_first_of("[({") == 0 && row.find_last_of("])}") + 1 == row.size();
  });
  return base;
}

Splitting as_told(const std::string& separator, Splitting base) {
  if (separator == "space") return with(base, "", Spaces::separate);
  base.characters = separator == "none";
  if (base.characters) return base;
  const auto named = std::ranges::find(named_separators, separator, &NamedSeparator::name);
  if (named != named_separators.end()) return with(base, {named->separator}, Spaces::are_text);
  if (separator.size() == 1) return with(base, separator, Spaces::are_text);
  refuse_usage(
      Message("expected the separator space, comma, semicolon, tab, bar, none or one ASCII "
              "character, found {found}",
              in_quotes(separator)));
}

Message separator_in_words(char separator) {
  if (separator == '\t') return {"tabs"};
  if (separator == ';') return {"semicolons"};
  if (separator == '|') return {"bars"};
  if (separator == ',') return {"commas"};
  return Message::verbatim(in_quotes({&separator, 1}));
}

// Empty for spaces, which go without saying.
Message separators_in_words(const Splitting& splitting) {
  if (splitting.spaced_sign != 0)
    return Message::verbatim(fmt::format("\" {} \"", splitting.spaced_sign));
  if (splitting.spaces != Spaces::are_text)
    return splitting.spaces == Spaces::separate ? Message() : Message("two or more spaces");
  std::vector<Message> names;
  std::ranges::transform(splitting.separators, std::back_inserter(names), separator_in_words);
  return choice_of(std::move(names));
}

}  // namespace

Splitting guess_splitting(Lines lines, const design_formats::ReadContext& context,
                          std::vector<Message>& guesses) {
  const ReadOptions& options = context.options;
  if (options.strict) {
    const bool has_commas = options.format == "csv" || lines[0].find(',') != text::npos;
    return as_told(!options.separator.empty() ? options.separator
                   : has_commas               ? "comma"
                                              : "space",
                   {.hash_is_text = true, .single_quotes = false, .wide_punctuation = false});
  }
  const Splitting base = guess_surroundings(lines, options);
  const bool is_told = !options.separator.empty();
  Splitting splitting = is_told ? as_told(options.separator, base) : guess_separators(lines, base);
  if (!is_told && !context.is_sheet && !splitting.characters && lines.size() > 1)
    guess_sentences(lines, splitting);

  const Message separators = separators_in_words(splitting);
  if (!is_told && !separators.empty() &&
      !(context.is_sheet && separators == separator_in_words(',')))
    guesses.emplace_back("cells are separated by {separators}", separators);
  if (splitting.full_stop || splitting.conjunction) guesses.emplace_back("each line is a sentence");
  if (splitting.emphasis) guesses.emplace_back("its marks are no part of names");
  if (splitting.label_prefix) guesses.emplace_back("each line starts with a label");
  return splitting;
}

std::optional<Cells> split_evenly(std::string_view line, const Splitting& splitting,
                                  std::size_t width) {
  std::vector<Splitting> others;
  if (line.find('\'') != text::npos) others.emplace_back(splitting).single_quotes = false;
  if (line.find('#') != text::npos) others.emplace_back(splitting).hash_is_text = true;
  if (splitting.spaces == Spaces::separate && line.find("  ") != text::npos)
    others.emplace_back(splitting).spaces = Spaces::separate_in_pairs;
  if (!text::is_ascii(line)) others.emplace_back(splitting).wide_punctuation = false;
  for (const NamedSeparator& named : named_separators) {
    if (splitting.spaces == Spaces::are_text && line.find(named.separator) != text::npos)
      others.emplace_back(splitting).separators += named.separator;
  }
  for (const Splitting& other : others) {
    if (Cells cells = split(line, other); cells.width() == width) return cells;
  }
  return std::nullopt;
}

void check_separator(const std::string& separator) { static_cast<void>(as_told(separator, {})); }

char separator_called(const std::string& name) {
  return name == "space" ? ' ' : as_told(name, {}).separators[0];
}

}  // namespace fano::detail::tables
