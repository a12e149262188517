// Draws a list of moves as an animated SVG. Each disc has one SMIL animation of its place, so the
// picture needs no script, and a viewer that cannot animate shows the start. Lengths are in pixels,
// and their values only decide how it looks.

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/puzzles.hpp"

namespace fano::detail::hanoi {
namespace {

constexpr std::array colours{"#e03131", "#f08c00", "#2f9e44", "#1098ad",
                             "#1c64c4", "#7048e8", "#c2255c"};
constexpr double peg_width = 220;
constexpr double margin = 24;
constexpr double title_height = 64;
// How long the picture stands still at each end, counted in moves.
constexpr double pause = 1.5;

// One disc's key frames, as the lists that SMIL takes.
struct Track {
  std::string times, places, last_place;
};

}  // namespace

std::string animation_of(unsigned pegs, const State& start, std::span<const Move> moves) {
  const auto discs = static_cast<double>(start.size());
  const double thickness = std::clamp(320 / std::max(discs, 1.0), 10.0, 26.0);
  const double lifted = title_height + thickness;
  const double floor = lifted + (discs + 1.5) * thickness;
  const double length = static_cast<double>(moves.size()) + 2 * pause;
  // It aims at a minute and a half, but gives each move from 0.15 to 0.8 seconds.
  const double seconds = length * std::clamp(90 / length, 0.15, 0.8);
  const auto middle = [](unsigned peg) { return margin + (peg + 0.5) * peg_width; };

  std::vector<Track> tracks(start.size());
  const auto pass = [&](std::size_t disc, double time, unsigned peg, double y) {
    Track& track = tracks[disc];
    track.last_place = fmt::format("{:g} {:g}", middle(peg), y);
    track.times += fmt::format("{:.7f};", time / length);
    track.places += track.last_place + ';';
  };
  std::vector<double> heights(pegs);
  for (std::size_t disc = start.size(); disc-- > 0;)
    pass(disc, 0, start[disc], floor - thickness * heights[start[disc]]++);
  double time = pause;
  for (const auto [disc, from, to] : moves) {
    // Within its turn a disc rises, crosses and drops, and then there is a short rest.
    pass(disc, time, from, floor - thickness * --heights[from]);
    pass(disc, time + 0.25, from, lifted);
    pass(disc, time + 0.65, to, lifted);
    pass(disc, time + 0.9, to, floor - thickness * heights[to]++);
    time += 1;
  }

  const double width = 2 * margin + pegs * peg_width;
  const std::string title = fmt::format("Tower of Hanoi: {}, {}", counted(start.size(), "disc"),
                                        counted(moves.size(), "move"));
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" viewBox="0 0 {0:g} {1:g}" font-family="sans-serif" text-anchor="middle">
<title>{2}</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="{3:g}" y="38" font-size="20" font-weight="bold" fill="#1f2430">{2}</text>
<rect x="{4:g}" y="{5:g}" width="{6:g}" height="12" rx="6" fill="#8d6e53"/>
)",
      width, floor + 60, title, width / 2, margin, floor, width - 2 * margin);
  for (unsigned peg = 0; peg < pegs; ++peg) {
    svg += fmt::format(
        R"(<path d="M{0:g} {1:g}V{2:g}" stroke="#8d6e53" stroke-width="8" stroke-linecap="round"/><text x="{0:g}" y="{3:g}" font-size="18" fill="#1f2430">{4}</text>
)",
        middle(peg), lifted + thickness, floor, floor + 38, letter_of(peg));
  }
  for (std::size_t disc = start.size(); disc-- > 0;) {
    const Track& track = tracks[disc];
    const double size = 36 + (peg_width - 52) * static_cast<double>(disc + 1) / discs;
    svg += fmt::format(
        R"svg(<g transform="translate({})"><rect x="{:g}" y="{:g}" width="{:g}" height="{:g}" rx="{:g}" fill="{}" stroke="#fff"/><text y="{:g}" font-size="{:g}" fill="#fff">{}</text>
<animateTransform attributeName="transform" type="translate" dur="{:g}s" repeatCount="indefinite" keyTimes="{}1" values="{}{}"/></g>
)svg",
        track.places.substr(0, track.places.find(';')), -size / 2, -thickness, size, thickness,
        thickness / 2, colours[disc % colours.size()], -0.27 * thickness, 0.62 * thickness,
        disc + 1, seconds, track.times, track.places, track.last_place);
  }
  return svg + "</svg>\n";
}

}  // namespace fano::detail::hanoi
