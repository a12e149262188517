// Reads schedules as people write them. There is one general form. A round starts at a label such
// as "Week 2", and has the groups on the rest of that line and on the lines below it. A spreadsheet
// is the same, with a row for a line, and a column for the label. With no labels, each line
// is a round, or else each paragraph.
//
// Only labels, titles and marks are left out. A title that names people may be a round that lost
// its label, so it is refused.
#include <array>
#include <map>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/tables/detail/forms.hpp"

namespace fano::detail::tables {
namespace {

// The words are in the languages of our printed pages.
constexpr std::string_view round_words =
    "round rounds week day session night rotation runde woche tag ronda semana día jornada tour "
    "semaine jour turno settimana giorno ronde dag rodada dia putaran minggu hari";
constexpr std::string_view day_names = "monday tuesday wednesday thursday friday saturday sunday";
constexpr std::string_view group_words =
    "group groups table team court flight foursome match game room gruppe tisch grupo mesa groupe "
    "gruppo tavolo groep tafel kelompok";
constexpr std::string_view rest_words =
    "resting rest rests bye byes out sitting sits sit pause descanso repos istirahat riposo pauze";
constexpr const char* group_ends = ";|/()[]{}";

bool lists_word(std::string_view words, std::string_view word) {
  return text::is_among(lower_case(word), words);
}

Group cells_between(std::string_view text, const char* separators, Spaces spaces) {
  Group cells =
      split(text, {.separators = separators, .spaces = spaces, .hash_is_text = true}).cells;
  std::erase(cells, "");
  return cells;
}

// Removes a label such as "Week 2:" or "Monday:" from the start of `line`, and returns it.
std::string_view take_round_label(std::string_view& line) {
  const std::string_view word = first_word(line);
  std::size_t end = word.size();
  if (lists_word(round_words, word)) {
    const std::size_t digits = std::min(line.find_first_not_of(" #", end), line.size());
    end = std::min(line.find_first_not_of("0123456789", digits), line.size());
    if (end == digits) return {};
  } else if (!lists_word(day_names, word) || (end < line.size() && line[end] != ':')) {
    return {};
  }
  const std::string_view label = line.substr(0, end);
  line.remove_prefix(std::min(line.find_first_not_of(":.)-, \t", end), line.size()));
  return label;
}

// The people of one group. Commas separate them where there are any, and otherwise spaces.
Group people_in(std::string_view text) {
  std::string plain(text);
  for (const char* link : {" vs. ", " vs ", " v ", " - ", " & ", ", and ", " and "}) {
    if (text.find('"') == text::npos) plain = text::with_replaced(plain, link, ",");
  }
  return cells_between(
      plain, ",\t", plain.find_first_of(",\t") == text::npos ? Spaces::separate : Spaces::are_text);
}

class RoundsReader {
 public:
  explicit RoundsReader(const text::Input& input) : input_(&input) {}

  TypedRounds read(std::string_view text) {
    std::vector<Line> lines;
    bool is_after_gap = false;
    for (std::uint64_t next = 1; !text.empty();) {
      const std::uint64_t number = next;
      const std::string record = take_record(text, next);
      const std::string plain = unmarked(text::with_replaced(record, "\u00a0", " "));
      std::string_view rest = plain;
      const bool has_label = !take_round_label(rest).empty();
      const bool is_empty = plain.find_first_not_of("-=_|:,;`+ \t") == text::npos;
      const bool is_comment = record.starts_with("# ") && !has_label;
      if (is_comment)
        found_.set_aside.push_back(text::set_aside_as(SetAside::Reason::comment, number, record));
      found_.dropped += (is_empty || is_comment ? record : marks_of(record)) + ' ';
      if (!is_empty && !is_comment) lines.push_back({number, plain, is_after_gap});
      is_after_gap = is_empty;
      found_.is_labelled |= has_label;
    }
    const auto header =
        std::ranges::find_if(lines, [&](const Line& line) { return take_header(line); });
    has_header_ = header != lines.end();
    found_.is_labelled |= has_header_;
    const bool has_paragraphs = std::ranges::count(lines, true, &Line::is_after_gap) > 0 &&
                                std::ranges::count(lines, false, &Line::is_after_gap) > 1;
    for (auto line = lines.begin(); line != lines.end(); ++line) {
      if (!has_header_) {
        found_.is_labelled ? read_labelled(*line) : read_bare(*line, has_paragraphs);
      } else if (line != header) {
        (line < header) ? pass_over(*line) : read_row(*line);
      }
    }
    check_titles();
    return std::move(found_);
  }

 private:
  struct Line {
    std::uint64_t number;
    std::string text;
    bool is_after_gap;
  };

  // The words among the marks that unmarked() takes off, for the audit.
  static std::string marks_of(const std::string& record) {
    return record.find("\\quad") == text::npos ? "" : record;
  }

  void pass_over(const Line& line) {
    titles_.push_back(line);
    found_.set_aside.push_back(text::set_aside_as(SetAside::Reason::title, line.number, line.text));
    found_.dropped += line.text + ' ';
  }

  // Lines that repeat the label of a round go on with it.
  void start_round(std::string_view label, std::uint64_t line) {
    found_.dropped.append(label) += ' ';
    if (!label.empty() && label == last_label_) return;
    last_label_ = label;
    last_group_.clear();
    current_ = found_.rounds.size();
    // A spreadsheet may be sorted by name, so there a label may come back later.
    if (has_header_) current_ = rounds_.try_emplace(last_label_, current_).first->second;
    if (current_ < found_.rounds.size()) return;
    const std::string word =
        lower_case(has_header_ ? std::string_view(round_title_) : first_word(label));
    const std::string_view digits = label.substr(label.find_last_not_of("0123456789") + 1);
    found_.rounds.push_back(
        {.line = line, .number = word == "round" ? text::as_number(digits).value_or(0) : 0});
  }

  // Adds one group, or those who rest, as any label before a colon says.
  void add_group(std::string_view text, std::uint64_t line, bool is_resting = false) {
    text = text::trimmed(text);
    if (has_label(text)) {
      is_resting = lists_word(rest_words, first_word(text));
      found_.dropped.append(text.substr(0, text.find(':'))) += ' ';
      text = text::trimmed(text.substr(text.find(':') + 1));
    }
    if (text.size() > 1 && text::is_one_of(text[0], "([{")) text = text.substr(1, text.size() - 2);
    for (const char* link : {" vs", " v ", " and "})
      found_.dropped += text.find(link) == text::npos ? "" : text;
    Group people = people_in(text);
    if (Group sides = sides_of_match(text); !sides.empty()) {
      people = std::move(sides);
      found_.dropped.append(text) += ' ';
    }
    TypedRound& round = found_.rounds[current_];
    if (is_resting) round.resting.insert(round.resting.end(), people.begin(), people.end());
    if (!is_resting && !people.empty()) round.groups.push_back({line, people});
  }

  static bool has_label(std::string_view text) {
    const std::string_view word = first_word(text);
    return text.find(':') < text.find_first_of(",\"") &&
           (lists_word(group_words, word) || lists_word(rest_words, word));
  }

  // Adds the groups of a line, which has just one unless its signs show more.
  void add_groups(std::string_view text, std::uint64_t line, bool expects_several) {
    const bool has_parts = text.find('"') == text::npos && text.find_first_of(";|") != text::npos;
    if (has_parts) {
      for (const std::string& part : cells_between(text, ";|", Spaces::are_text))
        add_group(part, line);
    } else if (has_label(text) || ((!expects_several || !sides_of_match(text).empty()) &&
                                   text.find_first_of(group_ends) == text::npos)) {
      add_group(text, line);
    } else if (text.find(" vs") != text::npos || text.find(" v ") != text::npos) {
      for (const std::string& part : cells_between(text, ",", Spaces::are_text))
        add_group(part, line);
    } else {
      for (Group& group : groups_in(text))
        found_.rounds[current_].groups.push_back({line, std::move(group)});
    }
  }

  void read_labelled(const Line& line) {
    std::string_view rest = line.text;
    const std::string_view label = take_round_label(rest);
    if (label.empty() && found_.rounds.empty()) return pass_over(line);
    if (!label.empty()) start_round(label, line.number);
    if (!rest.empty()) add_groups(rest, line.number, !label.empty());
  }

  void read_bare(const Line& line, bool has_paragraphs) {
    if (!has_paragraphs || line.is_after_gap || found_.rounds.empty()) start_round("", line.number);
    const std::size_t label = has_paragraphs ? 0 : label_length(line.text);
    found_.dropped += line.text.substr(0, label) + ' ';
    add_groups(std::string_view(line.text).substr(label), line.number, !has_paragraphs);
  }

  [[nodiscard]] Group cells_of(std::string_view text) const {
    if (separator_ == "|" && text.starts_with('|')) text.remove_prefix(1);
    return split(text, {.separators = separator_,
                        .spaces = Spaces::are_text,
                        .hash_is_text = true,
                        .single_quotes = false})
        .cells;
  }

  // Takes a row such as "Round, Table 1, Table 2" as the header of a spreadsheet.
  bool take_header(const Line& line) {
    const std::size_t end = line.text.find_first_of(",;\t|", 1);
    if (end == text::npos) return false;
    separator_ = line.text.substr(end, 1);
    header_ = cells_of(line.text);
    const auto round = std::ranges::find_if(
        header_, [](const std::string& title) { return lists_word(round_words, title); });
    if (round == header_.end() || std::ranges::none_of(header_, is_group_title)) return false;
    round_column_ = round - header_.begin();
    round_title_ = *round;
    header_.erase(round);
    found_.dropped += line.text + ' ';
    found_.set_aside.push_back(
        text::set_aside_as(SetAside::Reason::header, line.number, line.text));
    return true;
  }

  static bool is_group_title(const std::string& title) {
    return lists_word(group_words, first_word(title));
  }

  // A row has a group in each cell, but for columns with other titles, such as "Date". If a column
  // is headed "Group" with no number, it names the one group that the row's other cells belong to.
  void read_row(const Line& line) {
    Group cells = cells_of(line.text);
    if (cells.size() < 2 || cells.size() <= round_column_) return pass_over(line);
    const std::string label = take_cell(cells, round_column_);
    if (!label.empty() || found_.rounds.empty()) start_round(label, line.number);
    cells.resize(std::max(cells.size(), header_.size()));
    const auto group = std::ranges::find_if(
        header_, [](const std::string& title) { return lists_word(group_words, title); });
    if (header_.size() > 1 && std::ranges::count_if(header_, is_group_title) == 1 &&
        group != header_.end()) {
      const std::string name = take_cell(cells, group - header_.begin());
      return add_to_group(name, cells, line.number);
    }
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const std::string title = i < header_.size() ? header_[i] : "";
      const bool is_resting = lists_word(rest_words, first_word(title));
      if (header_.size() == 1) {
        add_groups(cells[i], line.number, false);
      } else if (title.empty() || is_resting || is_group_title(title)) {
        add_group(cells[i], line.number, is_resting);
      } else if (!cells[i].empty()) {
        pass_over({line.number, cells[i], false});
      }
    }
  }

  static std::string take_cell(Group& cells, std::size_t column) {
    std::string cell = std::move(cells[column]);
    cells.erase(cells.begin() + static_cast<std::ptrdiff_t>(column));
    return cell;
  }

  // Rows with the same name go on with one group, wherever they stand in their round.
  void add_to_group(const std::string& name, const Group& cells, std::uint64_t line) {
    found_.dropped += name + ' ';
    TypedRound& round = found_.rounds[current_];
    if (!name.empty()) last_group_ = name;
    Group* people = &round.resting;
    if (!lists_word(rest_words, first_word(last_group_))) {
      const auto [place, is_new] =
          groups_.try_emplace({current_, last_group_}, round.groups.size());
      if (is_new) round.groups.push_back({line});
      people = &round.groups[place->second].people;
    }
    for (const std::string& cell : cells)
      std::ranges::move(cells_between(cell, ",", Spaces::are_text), std::back_inserter(*people));
  }

  void check_titles() const {
    std::set<std::string> people;
    for (const TypedRound& round : found_.rounds) {
      for (const TypedRound::Group& group : round.groups)
        people.insert(group.people.begin(), group.people.end());
    }
    for (const Line& title : titles_) {
      std::size_t named = 0;
      std::size_t words = 0;
      for (const Spaces spaces : {Spaces::are_text, Spaces::separate}) {
        for (const std::string& word : cells_between(title.text, ",:;|/()[]{}-", spaces)) {
          named += people.count(word);
          words += spaces == Spaces::separate ? 1 : 0;
        }
      }
      if (named > 1 && 2 * named >= words)
        input_->fail(title.number,
                     "this line names people, but is in no round; give its round a label, such as "
                     "\"Round 1\"");
    }
  }

  const text::Input* input_;
  TypedRounds found_;
  std::vector<Line> titles_;
  std::string last_label_, last_group_;
  // The round that is being read.
  std::size_t current_ = 0;
  // Of a spreadsheet. The header is without the title of the rounds.
  bool has_header_ = false;
  std::string separator_, round_title_;
  Group header_;
  std::size_t round_column_ = 0;
  std::map<std::string, std::size_t> rounds_;
  std::map<std::pair<std::size_t, std::string>, std::size_t> groups_;
};

}  // namespace

std::vector<Group> groups_in(std::string_view line) {
  std::vector<Group> groups;
  if (line.find_first_of(group_ends) != text::npos) {
    for (const std::string& part : cells_between(line, group_ends, Spaces::are_text)) {
      Group group = cells_between(
          part, ",", part.find(',') == text::npos ? Spaces::separate : Spaces::are_text);
      if (!group.empty())
        groups.push_back(group.size() == 1 ? text::graphemes(group[0]) : std::move(group));
    }
    return groups;
  }
  for (const std::string& word : cells_between(line, ",", Spaces::separate))
    groups.push_back(word.find('-') == text::npos ? text::graphemes(word)
                                                  : cells_between(word, "-", Spaces::are_text));
  return groups;
}

TypedRounds typed_rounds(const text::Input& input, std::string_view text) {
  TypedRounds found = RoundsReader(input).read(text);
  std::vector<std::string_view> pieces{found.dropped};
  for (const TypedRound& round : found.rounds) {
    pieces.insert(pieces.end(), round.resting.begin(), round.resting.end());
    for (const TypedRound::Group& group : round.groups)
      pieces.insert(pieces.end(), group.people.begin(), group.people.end());
  }
  require_all_kept(input, 1, text, pieces);
  return found;
}

std::string listed_names(std::span<const std::string> names) {
  std::string text;
  for (const std::string& name : names) {
    const bool is_plain = name.find_first_of(",:;|/()[]{}\"'\\$*_`#&\t\n") == text::npos &&
                          !looks_like_formula(name) &&
                          people_in(names.size() == 1 ? name : name + ',') == Group{name};
    text += (text.empty() ? "" : ", ") + (is_plain ? name : quoted_cell(name));
  }
  return text;
}

// A schedule is taken for a design only if its rounds have labels, and most have several groups,
// with nobody twice. Nobody may rest, since those names would be lost.
bool rewrite_rounds(std::string_view text, PlainTable& table) {
  // A label comes early, so a long table of any other kind is not read for this.
  constexpr std::size_t lines_searched = 12;
  std::string_view start = text;
  bool has_word = false;
  for (std::size_t i = 0; i < lines_searched && !has_word; ++i) {
    const std::string line = unmarked(text::take_line(start).substr(0, 80));
    has_word = lists_word(
        round_words,
        first_word(text::trimmed(std::string_view(line).substr(line.starts_with('|') ? 1 : 0))));
  }
  if (!has_word) return false;
  const TypedRounds found = RoundsReader(*table.input).read(text);
  const auto is_class = [](const TypedRound& round) {
    std::set<std::string> people;
    std::size_t seats = 0;
    for (const TypedRound::Group& group : round.groups) {
      people.insert(group.people.begin(), group.people.end());
      seats += group.people.size();
    }
    return round.groups.size() > 1 && seats >= 2 * round.groups.size() && seats == people.size();
  };
  if (!found.is_labelled || found.rounds.size() < 2 || share_of(found.rounds, is_class) <= 0.5)
    return false;
  for (const TypedRound& round : found.rounds) {
    if (!round.resting.empty())
      table.input->fail(round.line,
                        clauses({"people rest in this round, so it is no parallel class",
                                 if_offered({"{option} judges such a schedule",
                                             option_name("as", "schedule")})}));
    if (&round != found.rounds.data()) table.add_line(round.line, "");
    for (const TypedRound::Group& group : round.groups) table.add_row(group.line, group.people);
  }
  table.set_aside = found.set_aside;
  table.dropped = found.dropped;
  table.guess =
      clauses({"each round is a parallel class",
               if_offered({"{option} judges it as a schedule", option_name("as", "schedule")})},
              ", and ");
  table.context.options.blank_lines = BlankLines::parallel_classes;
  table.has_only_rows();
  return true;
}

}  // namespace fano::detail::tables
