// The net of a tuck box, to cut out and fold. From the left, it has a flap to glue and then two
// halves, each a face and a side. The first face carries the lid, and the second the bottom. If the
// whole net does not fit the paper either way round, each half gets a sheet and a flap of its own.
#include <array>
#include <numbers>

#include "fano/core/messages/messages.hpp"
#include "fano/print/sheets/sheets.hpp"

namespace fano::detail::sheets {
namespace {

constexpr double box_margin = 5;
constexpr double room_for_advice = 12;

class BoxNet {
 public:
  BoxNet(const PageSetup& setup, std::uint64_t cards)
      : setup_(&setup),
        cards_(cards),
        width_(setup.card.width() + slack),
        height_(setup.card.height() + slack),
        depth_(std::max(static_cast<double>(cards) * setup.style.card_thickness + slack, 7.0)),
        tuck_(std::min(14.0, height_ / 3)),
        glue_(std::min(10.0, depth_ - 1)) {}

  [[nodiscard]] words::Spot size(int halves) const {
    return {glue_ + halves * (width_ + depth_), height_ + 2 * (depth_ + tuck_)};
  }

  // The line to cut along, for `halves` halves from the one numbered `first`. The origin is the top
  // left of the first of their faces. The lower edge is made as an upper one, and then mirrored.
  [[nodiscard]] std::vector<words::Spot> outline(int first, int halves) const {
    std::vector<words::Spot> top;
    std::vector<words::Spot> bottom;
    for (int i = 0; i < halves; ++i) {
      add_edge(top, i * (width_ + depth_), first + i == 0, first + i == 1);
      add_edge(bottom, i * (width_ + depth_), first + i == 1, false);
    }
    for (auto spot = bottom.rbegin(); spot != bottom.rend(); ++spot)
      top.push_back({spot->x, height_ - spot->y});
    top.insert(top.end(), {{-glue_, height_ - 3}, {-glue_, 3}});
    return top;
  }

  [[nodiscard]] Marks marks(int first, int halves) const {
    Marks marks{mark::Line{outline(first, halves), 0, back_colour, true},
                mark::Line{{{0, 0}, {0, height_}, {-glue_, height_ - 3}, {-glue_, 3}},
                           0,
                           words::rgb(0xffffff),
                           true}};
    for (int i = 0; i < halves; ++i)
      marks.emplace_back(mark::Group{{i * (width_ + depth_), 0}, half(first + i == 0)});
    marks.emplace_back(mark::Line{outline(first, halves), 0.3, words::dark_ink, true});
    return marks;
  }

  // From the net's centre to that origin.
  [[nodiscard]] words::Spot origin(int halves) const {
    return {glue_ - size(halves).x / 2, -height_ / 2};
  }

 private:
  static constexpr double slack = 2;  // room around the cards

  // Adds the upper edge of a half that starts at `x`. Over the face is a lid with its tuck, or a
  // notch for a thumb, or neither. Over the side is a small flap.
  void add_edge(std::vector<words::Spot>& edge, double x, bool has_lid, bool has_notch) const {
    const double end = x + width_;
    edge.push_back({x, 0});
    if (has_lid) {
      const double tip = -depth_ - tuck_;
      edge.insert(edge.end(), {{x, -depth_},
                               {x + 0.5, -depth_ - tuck_ / 2},
                               {x + tuck_ / 2, tip},
                               {end - tuck_ / 2, tip},
                               {end - 0.5, -depth_ - tuck_ / 2},
                               {end, -depth_}});
    }
    constexpr int pieces = 24;
    for (int i = 0; has_notch && i <= pieces; ++i) {
      const double angle = std::numbers::pi * i / pieces;
      edge.push_back(
          {x + width_ / 2 - 0.7 * tuck_ * std::cos(angle), 0.45 * tuck_ * std::sin(angle)});
    }
    const double flap = std::min(width_ / 4, depth_ + tuck_);
    edge.insert(edge.end(),
                {{end, 0}, {end + 2, -flap}, {end + depth_ - 2, -flap}, {end + depth_, 0}});
  }

  // What is printed on one half: a card's back on the face, words along the side, and dashed folds.
  [[nodiscard]] Marks half(bool has_lid) const {
    const words::Spot reach{width_ / 2, height_ / 2};
    Marks marks{mark::Group{reach, card_back(*setup_, reach, reach), 0, 1,
                            words::Rectangle{-reach.x, -reach.y, width_, height_}}};
    Marks side;
    const double size = std::min(5.0, 0.55 * depth_);
    if (has_lid && setup_->title) {
      add_lettering(side,
                    setup_->title->fitted(
                        {-0.45 * height_, -0.35 * depth_, 0.9 * height_, 0.7 * depth_}, size),
                    words::dark_ink);
    } else {
      side.emplace_back(mark::Words{setup_->language.with_number("cards", cards_),
                                    {size, true, height_, true, 1, setup_->face},
                                    {-reach.y, -size / 2},
                                    words::dark_ink});
    }
    marks.emplace_back(mark::Group{{width_ + depth_ / 2, reach.y}, side, std::numbers::pi / 2});
    const auto fold = [&](words::Spot from, words::Spot to) {
      marks.emplace_back(mark::Line{{from, to}, 0.2, words::dark_ink, false, 1.5});
    };
    for (const double x : {0.0, width_}) fold({x, 0}, {x, height_});
    for (const double y : {0.0, height_}) fold({width_, y}, {width_ + depth_, y});
    for (const double y :
         has_lid ? std::array{0.0, -depth_} : std::array{height_, height_ + depth_})
      fold({0, y}, {width_, y});
    return marks;
  }

  const PageSetup* setup_;
  std::uint64_t cards_;
  double width_, height_, depth_, tuck_, glue_;
};

Page box_page(const PageSetup& setup, const Paper& paper, const BoxNet& net, int first, int halves,
              bool is_turned) {
  Page page{first == 0 ? "box" : "box-2", paper.width, paper.height};
  const words::Spot centre{paper.width / 2, (paper.height - room_for_advice) / 2};
  const words::Spot origin = net.origin(halves);
  page.marks.emplace_back(mark::Group{centre,
                                      {mark::Group{origin, net.marks(first, halves)}},
                                      is_turned ? std::numbers::pi / 2 : 0});
  page.marks.emplace_back(
      mark::Words{setup.language["box"],
                  {3, false, paper.width - 2 * box_margin, true, 1.3, setup.face},
                  {box_margin, paper.height - box_margin - room_for_advice + 3},
                  words::dark_ink});
  std::vector<symbols::Vector>& cut = page.cuts.emplace_back();
  for (const words::Spot spot : net.outline(first, halves)) {
    const words::Spot arm{origin.x + spot.x, origin.y + spot.y};
    cut.emplace_back(centre.x + (is_turned ? -arm.y : arm.x),
                     centre.y + (is_turned ? arm.x : arm.y));
  }
  return page;
}

}  // namespace

std::vector<Page> box_pages(const PageSetup& setup, std::uint64_t cards) {
  const Paper paper = paper_named(setup.style.paper);
  const words::Spot room{paper.width - 2 * box_margin,
                         paper.height - 2 * box_margin - room_for_advice};
  const BoxNet net(setup, cards);
  for (const int halves : {2, 1}) {
    const words::Spot size = net.size(halves);
    const bool is_turned = size.x > room.x || size.y > room.y;
    if (is_turned && (size.y > room.x || size.x > room.y)) continue;
    std::vector<Page> pages;
    for (int first = 0; first < 2; first += halves)
      pages.push_back(box_page(setup, paper, net, first, halves, is_turned));
    return pages;
  }
  refuse_usage(clauses({{"half of a box for {count|card} takes {width} x {height} mm, and does not "
                         "fit on {paper} paper",
                         cards, fmt::format("{:.0f}", net.size(1).x),
                         fmt::format("{:.0f}", net.size(1).y), paper.name},
                        if_offered({"change {option} or {other_option}", option_name("paper"),
                                    option_name("card_thickness")})}));
}

}  // namespace fano::detail::sheets
