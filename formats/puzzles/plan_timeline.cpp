// Draws an hourglass plan as an SVG timeline. Each glass has a lane, in which the height is the
// sand in its top. Sand runs at a steady rate, so straight lines between the frames are exact, and
// a turn is a jump.

#include <array>

#include "fano/core/messages/messages.hpp"
#include "fano/formats/puzzles/puzzles.hpp"
#include "fano/formats/xml/xml.hpp"

namespace fano::detail::hourglass {
namespace {

constexpr std::array colours{"#e8a33d", "#4d96d9", "#52b36b", "#d96a8b", "#8d73d9"};
// In pixels: where the first lane starts, the height of a lane and of the fullest glass in it, and
// the rough width of a letter.
constexpr double top = 96;
constexpr double lane = 104;
constexpr double tallest = 76;
constexpr double letter = 8;

std::string label(double x, double y, std::string_view anchor, std::string_view text,
                  std::string_view style = "") {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}"{}>{}</text>)"
                     "\n",
                     x, y, anchor, style, xml::xml_escaped(text));
}

}  // namespace

std::string timeline_of(const Plan& plan, std::span<const Frame> frames, const Fraction& start) {
  const Fraction end = frames.back().time;
  const Fraction largest = std::ranges::max(plan.sizes);
  std::vector<std::string> names;
  for (std::size_t i = 0; i < plan.sizes.size(); ++i)
    names.push_back(plan.names[i] + " = " + as_time(plan.sizes[i]));
  const double left =
      40 + letter * static_cast<double>(std::ranges::max(names, {}, &std::string::size).size());
  const double span = std::clamp(28.0 * static_cast<double>(frames.size()), 720.0, 4000.0);
  const double bottom = top + lane * static_cast<double>(names.size());
  const auto x_of = [&](const Fraction& time) {
    return left + (end == 0 ? 0 : span * Fraction(time / end).get_d());
  };

  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0:g}" height="{1:g}" viewBox="0 0 {0:g} {1:g}" font-family="sans-serif" font-size="14" fill="#1f2430">
<rect width="100%" height="100%" fill="#fff"/>
<rect x="{2:.1f}" y="{3:g}" width="{4:.1f}" height="{5:g}" fill="#eef7ee"/>
)",
      left + span + 60, bottom + 72, x_of(start), top - 28, x_of(end) - x_of(start),
      bottom - top + 28);
  svg += label(
      left, 38, "start",
      fmt::format("Measuring {} in {}", as_time(end - start), counted(frames.size() - 1, "wait")),
      R"( font-size="20" font-weight="bold")");
  svg += label(x_of(end), top - 36, "end",
               fmt::format("measured from {} to {}", as_time(start), as_time(end)),
               R"( fill="#2b7a3b")");
  // The times are labelled from the right, and one that would overlap the last is left out.
  double labelled = x_of(end) + span;
  for (std::size_t i = frames.size(); i-- > 0;) {
    const double x = x_of(frames[i].time);
    const std::string time = as_time(frames[i].time);
    svg += fmt::format(R"(<path d="M{:.1f} {:g}V{:g}" stroke="#c9ced6"/>)"
                       "\n",
                       x, top - 28, bottom + 6);
    const double half = letter * static_cast<double>(time.size() + 1) / 2;
    if (x + half > labelled) continue;
    svg += label(x, bottom + 24, "middle", time);
    labelled = x - half;
  }
  for (std::size_t glass = 0; glass < names.size(); ++glass) {
    const double base = top + lane * static_cast<double>(glass + 1) - 12;
    const auto y_of = [&](const Fraction& sand) {
      return base - tallest * Fraction(sand / largest).get_d();
    };
    std::string outline;
    std::string turns;
    for (const Frame& frame : frames) {
      const double x = x_of(frame.time);
      outline += fmt::format("L{0:.1f} {1:.1f}L{0:.1f} {2:.1f}", x, y_of(frame.before[glass]),
                             y_of(frame.after[glass]));
      if (frame.before[glass] != frame.after[glass])
        turns +=
            fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="4"/>)", x, y_of(frame.after[glass]));
    }
    svg += fmt::format(
        R"(<path d="M{:.1f} {:g}{}V{:g}Z" fill="{}" stroke="#1f2430" stroke-linejoin="round"/>{})"
        "\n",
        left, base, outline, base, colours[glass % colours.size()], turns);
    svg += label(left - 16, base - 4, "end", names[glass], R"( font-weight="bold")");
  }
  svg +=
      label(left, bottom + 54, "start",
            "The height is the sand left in a glass's top. A dot is a turn.", R"( fill="#5b6270")");
  return svg + "</svg>\n";
}

}  // namespace fano::detail::hourglass
