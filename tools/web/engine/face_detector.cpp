// Runs the Tiny Face Detector of face-api.js, a network in the manner of YOLO 2 (Redmon and
// Farhadi, 2017). Its own runtime would add 1.3 MB to the page, where Eigen is there already.
#include <array>

#include "engine.hpp"

namespace fano::web {
namespace {

constexpr int network_side = 320;

// A column for each pixel, row after row, and a row for each channel.
struct FeatureMap {
  int side;
  Eigen::MatrixXf values;
};

// The tensors follow each other in the order of the layers, a byte for each value.
class Weights {
 public:
  Weights(std::string_view bytes, const Json& manifest)
      : rest_(bytes), tensors_(&manifest.at(0).at("weights")) {}

  // With the innermost of its dimensions that is not 1 as the rows.
  Eigen::MatrixXf next() {
    const Json& tensor = tensors_->at(taken_++);
    Eigen::Index size = 1;
    Eigen::Index rows = 1;
    for (const Eigen::Index length : tensor.at("shape")) {
      size *= length;
      rows = length > 1 ? length : rows;
    }
    const float scale = tensor.at("quantization").at("scale");
    const float least = tensor.at("quantization").at("min");
    Eigen::MatrixXf matrix(rows, size / rows);
    for (Eigen::Index i = 0; i < size; ++i)
      matrix(i) = least + scale * static_cast<float>(static_cast<unsigned char>(rest_.at(i)));
    rest_.remove_prefix(size);
    return matrix;
  }

 private:
  std::string_view rest_;
  const Json* tensors_;
  std::size_t taken_ = 0;
};

// The photo is in the top left corner of a black square.
FeatureMap input_of(const symbols::Image& photo) {
  const Eigen::Vector3f mean(117.001F, 114.697F, 97.404F);
  FeatureMap map{network_side, Eigen::MatrixXf::Zero(3, Eigen::Index{network_side} * network_side)};
  for (int y = 0; y < std::min(photo.height(), network_side); ++y) {
    for (int x = 0; x < std::min(photo.width(), network_side); ++x) {
      const std::uint32_t pixel = photo.all()[y * photo.width() + x];
      for (int channel = 0; channel < 3; ++channel)
        map.values(channel, y * network_side + x) =
            static_cast<float>(pixel >> (16 - 8 * channel) & 255);
    }
  }
  map.values = (map.values.colwise() - mean) / 255;
  return map;
}

// For each pixel that is not on the border, the nine around it in one column.
FeatureMap neighbourhoods(const FeatureMap& map) {
  const int side = map.side - 2;
  const Eigen::Index channels = map.values.rows();
  FeatureMap result{side, Eigen::MatrixXf(9 * channels, side * side)};
  for (int at = 0; at < side * side; ++at) {
    for (int tap = 0; tap < 9; ++tap)
      result.values.col(at).segment(tap * channels, channels) =
          map.values.col((at / side + tap / 3) * map.side + at % side + tap % 3);
  }
  return result;
}

FeatureMap each_channel_filtered(const FeatureMap& map, const Eigen::MatrixXf& filter) {
  const int side = map.side;
  FeatureMap result{side, Eigen::MatrixXf::Zero(map.values.rows(), map.values.cols())};
  for (int at = 0; at < side * side; ++at) {
    for (int tap = 0; tap < 9; ++tap) {
      const int x = at % side + tap % 3 - 1;
      const int y = at / side + tap / 3 - 1;
      if (std::min(x, y) >= 0 && std::max(x, y) < side)
        result.values.col(at) += filter.col(tap).cwiseProduct(map.values.col(y * side + x));
    }
  }
  return result;
}

FeatureMap channels_mixed(const FeatureMap& map, Weights& weights) {
  FeatureMap result{map.side, weights.next() * map.values};
  result.values.colwise() += weights.next().col(0);
  return result;
}

// The largest of each two by two, through a leaky rectifier.
FeatureMap pooled(const FeatureMap& map, int stride) {
  const int side = (map.side + stride - 1) / stride;
  FeatureMap result{side, Eigen::MatrixXf(map.values.rows(), side * side)};
  for (int at = 0; at < side * side; ++at) {
    const auto near = [&](int across, int down) {
      return map.values.col(std::min(at / side * stride + down, map.side - 1) * map.side +
                            std::min(at % side * stride + across, map.side - 1));
    };
    result.values.col(at) =
        near(0, 0).cwiseMax(near(1, 0)).cwiseMax(near(0, 1)).cwiseMax(near(1, 1));
  }
  result.values = result.values.cwiseMax(0.1F * result.values);
  return result;
}

double logistic(double value) { return 1 / (1 + std::exp(-value)); }

}  // namespace

std::vector<words::Rectangle> find_faces(const symbols::Image& photo, std::string_view weights,
                                         const Json& manifest) {
  // The usual sizes of a face, in cells of the last layer.
  constexpr std::array<words::Spot, 5> anchors{{{1.603231, 2.094468},
                                                {6.041143, 7.080126},
                                                {2.882459, 3.518061},
                                                {4.266906, 5.178857},
                                                {9.041765, 10.66308}}};
  // Beside a face that is certain, a doubtful one is better kept in the picture than cut off.
  constexpr double certain_score = 0.55;
  constexpr double least_score = 0.25;
  Weights tensors(weights, manifest);
  FeatureMap map = pooled(channels_mixed(neighbourhoods(input_of(photo)), tensors), 2);
  for (const int stride : {2, 2, 2, 2, 1})
    map = pooled(channels_mixed(each_channel_filtered(map, tensors.next()), tensors), stride);
  map = channels_mixed(map, tensors);

  const double cell = 1.0 * network_side / map.side;
  std::multimap<double, words::Rectangle, std::greater<>> by_score;
  for (int at = 0; at < map.side * map.side; ++at) {
    const int row = at / map.side;
    for (Eigen::Index anchor = 0; anchor < std::ssize(anchors); ++anchor) {
      const auto box = map.values.col(at).segment<5>(5 * anchor).cast<double>();
      if (logistic(box[4]) < least_score) continue;
      const double width = cell * anchors[anchor].x * std::exp(box[2]);
      const double height = cell * anchors[anchor].y * std::exp(box[3]);
      by_score.emplace(
          box[4], words::Rectangle{cell * (at % map.side + logistic(box[0])) - width / 2,
                                   cell * (row + logistic(box[1])) - height / 2, width, height});
    }
  }
  std::vector<words::Rectangle> faces;
  if (by_score.empty() || logistic(by_score.begin()->first) < certain_score) return faces;
  for (const auto& scored : by_score) {
    const words::Rectangle& found = scored.second;
    const auto holds_its_centre = [&](const words::Rectangle& face) {
      return std::abs(found.x + found.width / 2 - face.x - face.width / 2) < face.width / 2 &&
             std::abs(found.y + found.height / 2 - face.y - face.height / 2) < face.height / 2;
    };
    if (std::ranges::none_of(faces, holds_its_centre)) faces.push_back(found);
  }
  return faces;
}

}  // namespace fano::web
