// How lines are cut into cells is decided by their shape alone, never by which cut gives a valid
// deck: a wrong cut can look valid, as "Card" on every line does.

#include <array>
#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/sample.hpp"

namespace fano::detail {
namespace {

constexpr double majority = 0.6;

struct Named {
  char separator;
  std::string_view name;
};
constexpr std::array separators{Named{'\t', "tab"}, Named{';', "semicolon"}, Named{'|', "bar"},
                                Named{',', "comma"}};

std::vector<std::string> words_of(std::string_view line) {
  return split(line, {.separators = "\t,;|", .hash_is_text = true}).cells;
}

// "#1 ..." on most lines, or "#red, ..." among symbols that other lines have. A line that is a row
// once its # is gone has been commented out.
bool hash_is_text(std::string_view text) {
  std::vector<std::vector<std::string>> tagged;
  std::set<std::string> known;
  std::size_t lines = 0;
  while (!text.empty()) {
    const std::string_view line = trimmed(take_line(text));
    if (line_type(line, true) != LineType::content) continue;
    ++lines;
    std::vector<std::string> words = words_of(line);
    if (line[0] != '#') known.insert(words.begin(), words.end());
    if (line[0] == '#' && !words.empty()) tagged.push_back(std::move(words));
  }
  const auto is_row = [&](const std::vector<std::string>& words) {
    const auto is_known = [&](const std::string& word) {
      return !word.empty() && known.contains(word);
    };
    const bool is_keycap = words[0].starts_with("#\ufe0f") || words[0].starts_with("#\u20e3");
    return is_keycap || is_known(words[0]) ||
           (!is_known(words[0].substr(1)) && words.size() > 2 && share_of(words, is_known) >= 0.5);
  };
  return 2 * tagged.size() > lines || std::ranges::any_of(tagged, is_row);
}

std::vector<SampleRow> content_rows(std::string_view text, bool hash_text, std::uint64_t header) {
  std::vector<SampleRow> rows;
  bool after_blank = false;
  for (std::uint64_t line = 1; !text.empty(); ++line) {
    const std::string_view content = take_line(text);
    const LineType type = line <= header ? LineType::comment : line_type(content, hash_text);
    if (type == LineType::blank) after_blank = true;
    if (type != LineType::content) continue;
    rows.push_back({line, content, std::exchange(after_blank, false)});
  }
  return rows;
}

struct Trial {
  Splitting splitting;
  std::vector<Cells> rows;
  Usual width;
};

Trial try_splitting(std::span<const SampleRow> rows, Splitting splitting) {
  Trial trial{std::move(splitting), {}, {}};
  std::vector<std::size_t> widths;
  for (const SampleRow& row : rows) {
    trial.rows.push_back(split(row.text, trial.splitting));
    widths.push_back(trial.rows.back().width());
  }
  trial.width = usual_of(widths);
  return trial;
}

Splitting with(Splitting splitting, std::string letters, Spaces spaces, bool quotes = true) {
  splitting.separators = std::move(letters);
  splitting.spaces = spaces;
  splitting.quotes = quotes;
  return splitting;
}

bool all_cells(const Trial& trial, bool (*test)(std::string_view)) {
  return share_of(trial.rows, [&](const Cells& row) {
           return std::ranges::all_of(
               row.cells, [&](const std::string& cell) { return cell.empty() || test(cell); });
         }) >= 0.8;
}

// The best of the separators that most lines have; or all of them at once, for an uneven typist.
std::optional<Trial> by_separator(std::span<const SampleRow> rows, const Splitting& base) {
  std::optional<Trial> best;
  std::string present;
  const auto consider = [&](const std::string& letters) {
    Trial trial = try_splitting(rows, with(base, letters, Spaces::are_text));
    if (share_of(trial.rows, [](const Cells& row) { return row.cells.size() > 1; }) < majority)
      return;
    if (!best || trial.width.share > best->width.share ||
        (letters.size() == 1 && best->width.value <= 2 && trial.width.value > 2)) {
      best = std::move(trial);
    }
  };
  for (const Named named : separators) {
    const auto may_hold_it = [&](const SampleRow& row) {
      return row.text.find(named.separator) != std::string_view::npos || !is_ascii(row.text);
    };
    if (std::ranges::none_of(rows, may_hold_it)) continue;
    present += named.separator;
    consider({named.separator});
  }
  if (present.size() > 1) consider(present);
  return best;
}

// A last cell that is different in every row and can be cut further is itself the list.
bool holds_whole_lists(const Trial& trial) {
  if (trial.width.value > 2) return false;
  std::set<std::string> distinct;
  for (const Cells& row : trial.rows) distinct.insert(row.cells.empty() ? "" : row.cells.back());
  return trial.width.value == 1 ||
         (trial.rows.size() > 2 && 10 * distinct.size() >= 9 * trial.rows.size());
}

bool is_pictographs(std::string_view cell) {
  return !is_ascii(cell) && std::ranges::all_of(graphemes(cell), is_pictograph);
}

Splitting guess_separators(std::span<const SampleRow> rows, const Splitting& base) {
  const std::string every = "\t;|,";
  const Trial finest = try_splitting(rows, with(base, every, Spaces::separate, false));
  const Trial spaced = try_splitting(rows, with(base, "", Spaces::separate));
  const bool numeric = all_cells(finest, is_digits);
  if (numeric && finest.width.value > 1 && (base.brackets || all_cells(spaced, is_digits)) &&
      std::ranges::none_of(rows, [](const SampleRow& row) {
        return row.text.find("\t\t") != std::string_view::npos;
      })) {
    return with(base, ";|,", Spaces::separate);
  }
  for (const char sign : {'/', '-'}) {
    Splitting signed_splitting = with(base, ",", Spaces::are_text);
    signed_splitting.spaced_sign = sign;
    const auto has_it = [&](const SampleRow& row) {
      return row.text.find(std::string{' ', sign, ' '}) != std::string_view::npos;
    };
    if (share_of(rows, has_it) >= majority && !by_separator(rows, base) && spaced.width.value > 4 &&
        !all_cells(spaced, [](std::string_view cell) { return as_mark(cell).has_value(); })) {
      return signed_splitting;
    }
  }
  Trial best = by_separator(rows, base).value_or(spaced);
  const bool separated = !best.splitting.separators.empty();
  if (!separated) {
    Trial aligned = try_splitting(rows, with(base, "", Spaces::separate_in_pairs));
    if (!numeric && aligned.width.value > 2 && aligned.width.share > best.width.share) {
      best = std::move(aligned);
    }
  }
  if (numeric && finest.width.value > best.width.value) return finest.splitting;
  if (holds_whole_lists(best) && finest.width.value > best.width.value + 1) {
    const Trial inner = try_splitting(rows, with(base, every, Spaces::are_text, false));
    best = inner.width.value > best.width.value ? inner : finest;
  }
  Splitting by_character = with(base, every, Spaces::separate);
  by_character.characters = true;
  if (all_cells(best, is_pictographs) || (best.width.value == 1 && rows.size() > 1)) {
    const Trial characters = try_splitting(rows, by_character);
    const bool finer =
        characters.width.value > best.width.value || characters.width.share > best.width.share;
    if (finer && (characters.width.share > 0.7 || all_cells(best, is_pictographs)) &&
        (!separated || best.width.value == 1)) {
      return by_character;
    }
  }
  return best.splitting;
}

// The rows that the guess was made from may all be from one typist, and the others from another.
void admit_other_separators(std::span<const SampleRow> rows, Splitting& splitting) {
  if (splitting.spaces != Spaces::are_text) return;
  const auto evenness = [&](const Splitting& tried) {
    return try_splitting(rows, tried).width.share;
  };
  for (const Named named : separators) {
    const auto holds_it = [&](const SampleRow& row) {
      return row.text.find(named.separator) != std::string_view::npos;
    };
    if (splitting.separators.find(named.separator) != std::string::npos ||
        std::ranges::none_of(rows, holds_it))
      continue;
    Splitting wider = splitting;
    wider.separators += named.separator;
    if (evenness(wider) > evenness(splitting)) splitting = std::move(wider);
  }
}

Splitting as_told(const std::string& separator, Splitting base) {
  if (separator == "space") return with(base, "", Spaces::separate);
  base.characters = separator == "none";
  if (base.characters) return base;
  const auto* const named = std::ranges::find(separators, separator, &Named::name);
  if (named != separators.end()) return with(base, {named->separator}, Spaces::are_text);
  if (separator.size() == 1) return with(base, separator, Spaces::are_text);
  refuse_usage(
      fmt::format("expected the separator space, comma, semicolon, tab, bar, none or one "
                  "ASCII character, found {}",
                  in_quotes(separator)));
}

void describe(const Splitting& splitting, Layout& layout) {
  if (splitting.characters) {
    layout.guesses.emplace_back("each character is a symbol");
  } else if (splitting.spaced_sign != 0) {
    layout.guesses.push_back(fmt::format("cells are separated by \" {} \"", splitting.spaced_sign));
  } else if (splitting.spaces == Spaces::separate_in_pairs) {
    layout.guesses.emplace_back("cells are separated by two or more spaces");
  } else if (splitting.spaces == Spaces::are_text) {
    std::vector<std::string> names;
    for (const Named named : separators) {
      if (splitting.separators.find(named.separator) == std::string::npos) continue;
      names.push_back(fmt::format("{}s", named.name));
    }
    layout.guesses.push_back("cells are separated by " + listed(names, "or"));
  }
}

}  // namespace

std::vector<std::span<const SampleRow>> Sample::groups() const {
  std::vector<std::span<const SampleRow>> found;
  for (std::size_t first = 0, i = 1; i <= rows.size(); ++i) {
    if (i < rows.size() && !rows[i].after_blank) continue;
    found.push_back(std::span(rows).subspan(first, i - first));
    first = i;
  }
  return found;
}

Usual usual_of(const std::vector<std::size_t>& values) {
  std::map<std::size_t, double> shares;
  for (const std::size_t value : values) ++shares[value];
  Usual usual;
  for (const auto& [value, count] : shares) {
    const double share = count / static_cast<double>(values.size());
    if (share >= usual.share) usual = {value, share};
  }
  return usual;
}

Usual usual_width(std::span<const SampleRow> rows) {
  std::vector<std::size_t> widths;
  for (const SampleRow& row : rows) widths.push_back(row.cells.width());
  return usual_of(widths);
}

Sample take_sample(std::string_view start, bool whole, const ReadContext& context, Layout& layout) {
  const ReadOptions& options = context.options;
  Splitting base{.hash_is_text = start.find('#') != std::string_view::npos && hash_is_text(start)};
  Sample sample{content_rows(start, base.hash_is_text, options.header_lines.value_or(0)), whole};
  if (sample.rows.empty()) return sample;
  constexpr std::size_t enough_rows = 24;
  const auto rows = sample.body().first(std::min(sample.body().size(), enough_rows));
  base.label_prefix = options.label_column != false && share_of(rows, [](const SampleRow& row) {
                                                         return label_length(trimmed(row.text)) > 0;
                                                       }) >= majority;
  base.brackets =
      share_of(rows, [&](const SampleRow& row) {
        std::string_view line = trimmed(row.text);
        if (base.label_prefix) line = trimmed(line.substr(label_length(line)));
        line = line.substr(0, line.find_last_not_of(",; ") + 1);
        return line.find_first_of("[({") == 0 && line.find_last_of("])}") + 1 == line.size();
      }) >= majority;
  layout.splitting =
      options.separator.empty() ? guess_separators(rows, base) : as_told(options.separator, base);
  if (!base.hash_is_text &&
      (start.starts_with('#') || start.find("\n#") != std::string_view::npos)) {
    layout.guesses.emplace_back("lines that start with # are comments");
  }

  if (options.separator.empty()) {
    admit_other_separators(sample.rows, layout.splitting);
    const bool are_the_sheets_cells =
        context.is_sheet && layout.splitting.separators == "," && layout.splitting.spaced_sign == 0;
    if (!are_the_sheets_cells) describe(layout.splitting, layout);
  }
  if (base.label_prefix) layout.guesses.emplace_back("each line starts with a label");
  for (SampleRow& row : sample.rows) row.cells = split(row.text, layout.splitting);
  return sample;
}

void check_separator(const std::string& separator) { static_cast<void>(as_told(separator, {})); }

}  // namespace fano::detail
