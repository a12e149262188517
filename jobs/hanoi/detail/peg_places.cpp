// Decides which peg each name in a list of moves means.
//
// A, B, C, numbers, I, II, III and words such as "left" say which peg they mean. Other names, such
// as S, T, D, do not. The idea is that a list which moves a tower shows its ends by itself: the
// first move takes from the start, and the goal is where the tower ends up.
//
// The replay still checks every move, so a list that passes does move a whole tower from one peg to
// another. What it cannot show is that this was the peg that the task asked for. So the inference
// is always reported, a name that says its peg is never overruled, and nothing is inferred where
// the user gave a state, whose letters would have no meaning.
#include "fano/jobs/hanoi/detail/peg_places.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/audit/audit.hpp"

namespace fano::detail::hanoi {
namespace {

// Stands for the peg of a name that has not been given one.
constexpr std::uint32_t no_peg = most_pegs;

std::string name_of(Place place, const MoveText& text) {
  return place.kind == Place::Kind::peg_letter ? text.names[place.value]
                                               : std::to_string(place.value);
}

// What the moves show of the pegs that have names.
struct Traffic {
  std::optional<std::uint32_t> start{};
  // Where the disc went whose move first took the start down to its lowest. If the list moves a
  // whole tower, that is the largest disc.
  std::optional<std::uint32_t> base{};
  // For each name: the discs that it got less those that it gave, and how often it is named.
  std::vector<std::int64_t> gained = std::vector<std::int64_t>(PegNames::most + 1);
  std::vector<std::uint64_t> uses = std::vector<std::uint64_t>(PegNames::most + 1);
  // The most discs that were ever off the start at once, which is taken as the tower's height.
  std::int64_t most_taken = 0;

  void add(Place from, Place to) {
    if (to.kind != Place::Kind::peg_letter || from.kind != Place::Kind::peg_letter) return;
    if (!start) start = from.value;
    --gained[from.value];
    ++gained[to.value];
    ++uses[from.value];
    ++uses[to.value];
    if (-gained[*start] <= most_taken) return;
    most_taken = -gained[*start];
    base = to.value;
  }

  // The peg that has all discs, or else the one that the largest went to.
  [[nodiscard]] std::optional<std::uint32_t> goal() const {
    const auto full = std::ranges::find(gained, most_taken);
    if (most_taken == 0 || full == gained.end()) return base;
    return static_cast<std::uint32_t>(full - gained.begin());
  }
};

}  // namespace

PegPlaces::PegPlaces(const MoveText& text, const HanoiVerifyRequest& request)
    : text_(&text), pegs_of_names_(PegNames::most + 1, no_peg), pegs_of_numbers_(PegNames::most) {
  const MoveList& list = text.list;
  is_to_first_ = (list.is_order_guessed || list.is_untitled) && request.is_to_first == true;
  for (std::uint32_t value = 0; value <= PegNames::most; ++value) {
    for (const Place place :
         {Place{Place::Kind::peg_letter, value}, Place{Place::Kind::peg_number, value}}) {
      if (!list.moves.has_peg(place)) continue;
      names_.push_back(place);
      used.push_back(name_of(place, text));
      is_plain_ &= place.kind == Place::Kind::peg_number || value < request.puzzle.pegs;
    }
  }
  std::iota(pegs_of_names_.begin(), pegs_of_names_.begin() + most_pegs, 0);
  for (std::uint32_t name = most_pegs; name < text.names.size(); ++name) {
    const std::uint32_t role = role_of(text.names[name]).value_or(no_peg);
    pegs_of_names_[name] =
        role == Place::last ? static_cast<std::uint32_t>(request.puzzle.pegs - 1) : role;
  }
  if (!request.peg_names.empty()) {
    place_given(request);
  } else if (!is_plain_) {
    place_by_moves(request);
  }

  if (!(list.is_order_guessed || (list.is_untitled && is_inferred)) || request.is_to_first) return;
  audit::MoveDirection direction;
  list.moves.for_each({[&](std::span<WrittenMove> moves) {
    for (const WrittenMove& move : moves)
      direction.add(std::min(move.from.value, PegNames::most),
                    std::min(move.to.value, PegNames::most));
    return true;
  }});
  // The audit counts the discs of a tower, so from any other state it can vouch for nothing.
  const std::string& from = request.puzzle.from;
  order_makes_sense =
      direction.makes_sense() && (from.empty() || from.find_first_not_of(from[0]) == text::npos);
}

void PegPlaces::place(std::uint32_t name, std::uint32_t peg) {
  pegs_of_names_[name] = peg;
  in_order[peg] = text_->names[name];
}

void PegPlaces::place_given(const HanoiVerifyRequest& request) {
  in_order = request.peg_names;
  is_plain_ = false;
  std::ranges::fill(pegs_of_names_, no_peg);
  PegNames names = text_->names;
  for (std::uint32_t peg = 0; peg < in_order.size(); ++peg) {
    const std::optional<std::uint64_t> number = text::as_number(in_order[peg]);
    if (number && *number < pegs_of_numbers_.size()) pegs_of_numbers_[*number] = peg;
    if (!number) pegs_of_names_[names.index_of(in_order[peg])] = peg;
  }
  for (const Place name : names_) {
    const Place peg = placed(name);
    if (peg.kind != Place::Kind::peg_letter || peg.value == no_peg)
      refuse_input(text_->file, 0,
                   fmt::format("has a peg {}, which is not among those of {}: {}",
                               in_quotes(name_of(name, *text_)), option_name("peg-names"),
                               listed(in_order, "and")));
  }
}

// Places the names and returns true if they all belong to one series, such as I, II, III.
bool PegPlaces::place_in_series(std::uint32_t pegs) {
  static const std::vector<std::vector<std::string>> all_series{
      {"l", "m", "r"},
      {"l", "c", "r"},
      {"first", "second", "third", "fourth", "fifth"},
      {"i", "ii", "iii", "iv", "v"}};
  for (const std::vector<std::string>& series : all_series) {
    std::vector<std::uint32_t> places;
    for (const std::string& name : used)
      places.push_back(
          static_cast<std::uint32_t>(std::ranges::find(series, lower_case(name)) - series.begin()));
    if (pegs > series.size() || std::ranges::max(places) >= pegs) continue;
    in_order.resize(pegs);
    for (std::size_t i = 0; i < places.size(); ++i) place(names_[i].value, places[i]);
    return true;
  }
  return false;
}

void PegPlaces::place_by_moves(const HanoiVerifyRequest& request) {
  const auto pegs = static_cast<std::uint32_t>(request.puzzle.pegs);
  const auto has_role = [&](Place name) {
    return name.kind == Place::Kind::peg_letter && name.value >= most_pegs &&
           pegs_of_names_[name.value] != no_peg;
  };
  // A usual name says its peg by itself: a number, the letter of one of the pegs, or a role.
  const auto is_usual = [&](Place name) {
    return name.kind == Place::Kind::peg_number || name.value < pegs || has_role(name);
  };
  const auto refuse = [&] {
    refuse_input(text_->file, 0,
                 fmt::format("names the pegs {}, and nothing says which of the {} pegs each is; {}",
                             listed_briefly(used, most_pegs), pegs, as_read(*text_)));
  };
  // Two names that say the same peg, such as "right" and "end", may be meant as two pegs.
  std::set<std::uint32_t> taken;
  for (const Place name : names_) {
    if (name.kind == Place::Kind::peg_letter && is_usual(name) &&
        !taken.insert(pegs_of_names_[name.value]).second)
      refuse();
  }
  if (std::ranges::all_of(names_, is_usual)) return;
  if (place_in_series(pegs)) return;
  Traffic traffic;
  text_->list.moves.for_each({[&](std::span<WrittenMove> moves) {
    for (const WrittenMove& move : moves)
      is_to_first_ ? traffic.add(move.to, move.from) : traffic.add(move.from, move.to);
    return true;
  }});

  // A name is more likely a typing mistake than a peg if there are more names than pegs, or if it
  // comes just once among usual names.
  const bool is_slip =
      names_.size() > pegs ||
      (std::ranges::any_of(names_, is_usual) && std::ranges::any_of(names_, [&](Place name) {
         return !is_usual(name) && traffic.uses[name.value] < 2;
       }));
  // A mistyped letter is left as it is, so that the replay reports a move with no such peg. That
  // needs the other names to cover all pegs, or all but one in a list that starts from A.
  const bool has_words = std::ranges::any_of(
      names_, [&](Place name) { return name.value >= most_pegs && !is_usual(name); });
  const std::size_t usual = std::ranges::count_if(names_, is_usual);
  if (is_slip && !has_words && (usual >= pegs || (usual + 1 == pegs && traffic.start == 0U)))
    return;
  const bool has_numbers = std::ranges::count(names_, Place::Kind::peg_number, &Place::kind) > 0;
  // In A, B, D the last may be a slip for C, or a fourth peg.
  const bool lacks_one_letter =
      std::ranges::count_if(names_, [&](Place name) { return name.value < pegs; }) + 1 == pegs;
  if (is_slip || has_numbers || lacks_one_letter || !traffic.goal() ||
      !request.puzzle.from.empty() || !request.puzzle.to.empty())
    refuse();

  in_order.resize(pegs);
  // Names with a role are placed first. Then the start becomes the first peg and the goal the last,
  // where those are free, and the other names fill the gaps.
  std::vector<std::uint32_t> open;
  for (const Place name : names_)
    has_role(name) ? place(name.value, pegs_of_names_[name.value]) : open.push_back(name.value);
  std::fill_n(pegs_of_names_.begin(), most_pegs, no_peg);
  for (const auto& [name, peg] : {std::pair(*traffic.start, 0U), {*traffic.goal(), pegs - 1}}) {
    if (in_order[peg].empty() && std::erase(open, name) > 0) place(name, peg);
  }
  for (const std::uint32_t name : open)
    place(name, static_cast<std::uint32_t>(std::ranges::find(in_order, "") - in_order.begin()));
  is_inferred = role_of(in_order.front()) != 0U || role_of(in_order.back()) != Place::last;
}

Place PegPlaces::placed(Place place) const {
  if (place.kind == Place::Kind::peg_letter) return {place.kind, pegs_of_names_[place.value]};
  if (place.kind == Place::Kind::peg_number && place.value < pegs_of_numbers_.size() &&
      pegs_of_numbers_[place.value])
    return {Place::Kind::peg_letter, *pegs_of_numbers_[place.value]};
  return place;
}

void PegPlaces::apply(std::span<WrittenMove> moves) const {
  if (is_plain_ && !is_to_first_) return;
  for (WrittenMove& move : moves) {
    if (is_to_first_) std::swap(move.from, move.to);
    for (Place* const place : {&move.from, &move.to, &move.from_below, &move.to_below})
      *place = placed(*place);
  }
}

std::string as_read(const MoveText& text) {
  constexpr std::size_t most_shown = 3;
  std::string shown = "it was read as";
  std::size_t count = 0;
  text.list.moves.for_each({[&](std::span<WrittenMove> moves) {
    for (const WrittenMove& move : moves) {
      if (count++ >= most_shown) return false;
      shown += fmt::format("\n  line {}:", move.line);
      if (move.disc.kind == Place::Kind::disc && move.disc.value != Place::last)
        shown += fmt::format(" disc {}", move.disc.value);
      if (move.from.kind != Place::Kind::none)
        shown += " from " + in_quotes(name_of(move.from, text));
      if (move.to.kind != Place::Kind::none) shown += " to " + in_quotes(name_of(move.to, text));
    }
    return true;
  }});
  return fmt::format(
      "{}\n  {} names the pegs from the first to the last, {} gives their number, and {} says "
      "which a move names first",
      shown, option_name("peg-names"), option_name("pegs"), option_name("peg-order"));
}

}  // namespace fano::detail::hanoi
