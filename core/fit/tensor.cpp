#include "fit/tensor.h"

#include <algorithm>
#include <unordered_set>

namespace earshot {
namespace {

using Node = Tensor::Node;
using NodePointer = std::shared_ptr<Node>;

constexpr float kTiny = 1e-24F;

Tensor result(size_t rows, size_t groups, std::vector<NodePointer> inputs,
              std::function<void(Node&)> backward) {
  auto node = std::make_shared<Node>();
  node->groups = groups;
  node->value.resize(rows * groups);
  node->varies =
      std::ranges::any_of(inputs, [](const NodePointer& input) { return input->varies; });
  if (node->varies) {
    node->inputs = std::move(inputs);
    node->backward = std::move(backward);
  }
  return Tensor(node);
}

/// Visits each vector of a result, with the places of the two operands' vectors for it.
template <typename Visit>
void forEachPair(const Node& a, const Node& b, const Node& out, Visit visit) {
  const auto steps = [](const Node& x) {
    return std::pair<size_t, size_t>{x.value.size() > x.groups ? x.groups : 0,
                                     x.groups > 1 ? 1 : 0};
  };
  const auto [aRow, aColumn] = steps(a);
  const auto [bRow, bColumn] = steps(b);
  const size_t groups = out.groups, rows = out.value.size() / groups;
  for (size_t row = 0; row < rows; ++row) {
    for (size_t g = 0; g < groups; ++g)
      visit(row * groups + g, row * aRow + g * aColumn, row * bRow + g * bColumn);
  }
}

/// `slopes(a, b, result)` gives the derivatives with respect to a and to b.
template <typename Value, typename Slopes>
Tensor binary(const Tensor& a, const Tensor& b, Value value, Slopes slopes) {
  Tensor out = result(
      std::max(a.rows(), b.rows()), std::max(a.columns(), b.columns()) / kLanes,
      {a.node(), b.node()}, [slopes](Node& self) {
        for (size_t side = 0; side < 2; ++side) {
          if (!self.inputs[side]->varies) continue;
          const Vec *x = self.inputs[0]->value.data(), *y = self.inputs[1]->value.data();
          const Vec *z = self.value.data(), *from = self.gradient.data();
          Vec* to = self.inputs[side]->gradient.data();
          forEachPair(*self.inputs[0], *self.inputs[1], self, [=](size_t o, size_t i, size_t j) {
            const auto [first, second] = slopes(x[i], y[j], z[o]);
            to[side == 0 ? i : j] += from[o] * (side == 0 ? first : second);
          });
        }
      });
  const Vec *x = a.node()->value.data(), *y = b.node()->value.data();
  Vec* z = out.node()->value.data();
  forEachPair(*a.node(), *b.node(), *out.node(),
              [=](size_t o, size_t i, size_t j) { z[o] = value(x[i], y[j]); });
  return out;
}

/// `slope(a, result)` gives the derivative.
template <typename Value, typename Slope>
Tensor unary(const Tensor& a, Value value, Slope slope) {
  return binary(
      a, 0.0, [value](Vec x, Vec /*unused*/) { return value(x); },
      [slope](Vec x, Vec /*unused*/, Vec z) { return std::pair{slope(x, z), Vec{}}; });
}

std::pair<Vec, Vec> firstWhere(IntVec chosen) {
  return {chosen ? splat(1) : Vec{}, chosen ? Vec{} : splat(1)};
}

/// `addProduct` for `kTile` of the result's groups, from `first`. Their sums stay in registers.
template <size_t kTile>
void addTile(const std::vector<Vec>& a, const Node& weights, size_t first, std::vector<Vec>& out) {
  const size_t groups = weights.groups, inner = weights.value.size() / groups / kLanes;
  for (size_t row = 0; row < out.size() / groups; ++row) {
    std::array<Vec, kTile> totals{};
    const Vec* weight = &weights.value[first];
    for (const Vec x : std::span(a).subspan(row * inner, inner)) {
      for (size_t lane = 0; lane < kLanes; ++lane, weight += groups) {
        for (size_t g = 0; g < kTile; ++g) totals[g] += x[lane] * weight[g];
      }
    }
    for (size_t g = 0; g < kTile; ++g) out[row * groups + first + g] += totals[g];
  }
}

/// Adds `a` times `weights`, which has a row for each of `a`'s columns, to `out`.
void addProduct(const std::vector<Vec>& a, const Node& weights, std::vector<Vec>& out) {
  size_t first = 0;
  for (; first + 4 <= weights.groups; first += 4) addTile<4>(a, weights, first, out);
  for (; first + 2 <= weights.groups; first += 2) addTile<2>(a, weights, first, out);
  if (first < weights.groups) addTile<1>(a, weights, first, out);
}

/// A linear map between rows: `links(visit)` calls `visit(outputRow, inputRow, weight)` for each
/// term.
template <typename Links>
Tensor mixRows(const Tensor& a, size_t rows, const Links& links) {
  const size_t groups = a.node()->groups;
  const auto add = [groups](Vec* to, const Vec* from, float weight) {
    for (size_t g = 0; g < groups; ++g) to[g] += weight * from[g];
  };
  Tensor out = result(rows, groups, {a.node()}, [=](Node& self) {
    Vec* to = self.inputs[0]->gradient.data();
    const Vec* from = self.gradient.data();
    links([&](size_t output, size_t input, float weight) {
      add(to + input * groups, from + output * groups, weight);
    });
  });
  Vec* to = out.node()->value.data();
  const Vec* from = a.node()->value.data();
  links([&](size_t output, size_t input, float weight) {
    add(to + output * groups, from + input * groups, weight);
  });
  return out;
}

void inputsFirst(Node* node, std::unordered_set<Node*>& seen, std::vector<Node*>& order) {
  if (!node->varies || !seen.insert(node).second) return;
  for (const NodePointer& input : node->inputs) inputsFirst(input.get(), seen, order);
  order.push_back(node);
}

}  // namespace

Tensor::Tensor(double number) : node_(std::make_shared<Node>()) {
  node_->value = {splat(static_cast<float>(number))};
}

Tensor Tensor::constant(size_t columns, ConstSamples values) {
  Tensor out = result(values.size() / columns, columns / kLanes, {}, {});
  std::memcpy(out.node_->value.data(), values.data(), values.size_bytes());
  return out;
}

Tensor Tensor::constant(size_t rows, size_t columns,
                        const std::function<double(size_t, size_t)>& value) {
  Signal values(rows * columns);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = static_cast<float>(value(i / columns, i % columns));
  return constant(columns, values);
}

Tensor Tensor::variable(ConstSamples values) {
  Tensor out = constant(values.size(), values);
  out.node_->varies = true;
  return out;
}

void Tensor::differentiate() const {
  std::unordered_set<Node*> seen;
  std::vector<Node*> order;
  inputsFirst(node_.get(), seen, order);
  node_->gradient = {splat(1.0F / kLanes)};
  std::ranges::reverse(order);
  for (Node* node : order) {
    if (!node->backward) continue;
    for (const NodePointer& input : node->inputs) {
      if (input->varies) input->gradient.resize(input->value.size());
    }
    node->backward(*node);
    node->gradient = std::vector<Vec>();
  }
}

Tensor operator+(const Tensor& a, const Tensor& b) {
  return binary(a, b, std::plus{}, [](Vec, Vec, Vec) { return std::pair{splat(1), splat(1)}; });
}

Tensor operator-(const Tensor& a, const Tensor& b) {
  return binary(a, b, std::minus{}, [](Vec, Vec, Vec) { return std::pair{splat(1), splat(-1)}; });
}

Tensor operator*(const Tensor& a, const Tensor& b) {
  return binary(a, b, std::multiplies{}, [](Vec x, Vec y, Vec) { return std::pair{y, x}; });
}

Tensor operator/(const Tensor& a, const Tensor& b) {
  return binary(a, b, std::divides{},
                [](Vec, Vec y, Vec z) { return std::pair{1.0F / y, -z / y}; });
}

Tensor max(const Tensor& a, const Tensor& b) {
  return binary(
      a, b, [](Vec x, Vec y) { return max(x, y); },
      [](Vec x, Vec y, Vec) { return firstWhere(x > y); });
}

Tensor min(const Tensor& a, const Tensor& b) {
  return binary(
      a, b, [](Vec x, Vec y) { return min(x, y); },
      [](Vec x, Vec y, Vec) { return firstWhere(x < y); });
}

Tensor abs(const Tensor& a) {
  return unary(
      a, [](Vec x) { return abs(x); }, [](Vec x, Vec) { return x < 0.0F ? splat(-1) : splat(1); });
}

Tensor sqrt(const Tensor& a) {
  return unary(
      a, [](Vec x) { return sqrt(max(x, splat(kTiny))); },
      [](Vec x, Vec z) { return x > kTiny ? 0.5F / z : Vec{}; });
}

Tensor powerToDb(const Tensor& a) {
  return unary(
      a, [](Vec x) { return kDbPerOctave / 2 * log2(max(x, splat(kTiny))); },
      [](Vec x, Vec) { return x > kTiny ? 10 / std::numbers::ln10_v<float> / x : Vec{}; });
}

Tensor dbToPower(const Tensor& a) {
  return unary(
      a, [](Vec x) { return exp2(max(x, splat(-240)) * (2 / kDbPerOctave)); },
      [](Vec x, Vec z) { return x > -240.0F ? std::numbers::ln10_v<float> / 10 * z : Vec{}; });
}

Tensor matmul(const Tensor& a, const Tensor& weights) {
  Tensor out = result(a.rows(), weights.columns() / kLanes, {a.node()}, [weights](Node& self) {
    const Tensor back = Tensor::constant(weights.columns(), weights.rows(),
                                         [&](size_t i, size_t j) { return weights.at(j, i); });
    addProduct(self.gradient, *back.node(), self.inputs[0]->gradient);
  });
  addProduct(a.node()->value, *weights.node(), out.node()->value);
  return out;
}

Tensor filterRows(const Tensor& a, const Signal& taps, size_t stride) {
  const size_t rows = (a.rows() - taps.size()) / stride + 1;
  return mixRows(a, rows, [=](auto visit) {
    for (size_t row = 0; row < rows; ++row) {
      for (size_t tap = 0; tap < taps.size(); ++tap) visit(row, row * stride + tap, taps[tap]);
    }
  });
}

Tensor pickRows(const Tensor& a, const std::vector<size_t>& rows) {
  return mixRows(a, rows.size(), [rows](auto visit) {
    for (size_t row = 0; row < rows.size(); ++row) visit(row, rows[row], 1.0F);
  });
}

}  // namespace earshot
