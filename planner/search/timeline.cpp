#include "planner/search/timeline.hpp"

#include <algorithm>
#include <limits>
#include <utility>

namespace agley::search {

using task::Literal;
using task::NodeId;
using task::OperatorId;

namespace {

// Inputs are read in blocks, padded with a node that is always true. A loop of uneven length is mispredicted often.
constexpr std::uint32_t kInputBlock = 6;

}  // namespace

Timeline::Timeline(const task::Task& task, const task::RelaxedGraph& graph, std::span<const task::ActionId> plan,
                   const world::Lists<Literal>& precluded, Positions for_others)
    : task_(&task), graph_(&graph), schedule_(graph), ends_(graph.operator_count(), 0), at_(graph.node_count() + 1) {
  const Positions all = up_to(static_cast<std::uint32_t>(plan.size()));
  std::fill_n(schedule_.survives.begin(), task.literal_count(), all >> 1U);
  for (const task::RelaxedGraph::Test& test : graph.tests) schedule_.survives[test.node] = all >> 1U;

  steps_.reserve(graph.operator_count() + plan.size());
  nodes_.reserve((kInputBlock * steps_.capacity()) + graph.inputs.item_count() + graph.outputs.item_count());
  for (OperatorId op = graph.first_operator.back(); op < graph.operator_count(); ++op) add_step(op, all);
  for (std::uint32_t position = 0; position < plan.size(); ++position) {
    note_deletes(plan[position], position);
    for (const Literal literal : precluded[position]) schedule_.survives[literal.index()] &= ~only(position);
    for (const OperatorId op : graph.operators_of(plan[position])) {
      schedule_.advances[op] = 1;
      add_step(op, only(position));
    }
  }
  for (OperatorId op = 0; op < graph.first_operator.back(); ++op) {
    if (schedule_.advances[op] == 0) add_step(op, task.is_action(graph.rule[op]) ? all & for_others : all);
  }
  index_steps();
}

void Timeline::add_step(OperatorId op, Positions window) {
  const auto size = [&] { return static_cast<std::uint32_t>(nodes_.size()); };
  Step step{window, op, size()};
  for (const NodeId node : graph_->inputs[op]) nodes_.push_back(node);
  while (size() == step.inputs || (size() - step.inputs) % kInputBlock != 0) nodes_.emplace_back(graph_->node_count());
  step.outputs = size();
  for (const NodeId node : graph_->outputs[op]) nodes_.push_back(node);
  step.end = size();
  steps_.push_back(step);
}

void Timeline::note_deletes(task::ActionId action, std::uint32_t position) {
  const auto asserts = [&](NodeId node) {
    return std::ranges::any_of(graph_->producers[node], [&](OperatorId op) { return graph_->rule[op] == action; });
  };
  for (const NodeId output : graph_->outputs[graph_->first_operator[action]]) {
    const Literal literal = Literal::from_index(output);
    // Deep enough in a mind, an effect on a belief does nothing.
    const bool is_belief = task_->beliefs && task_->beliefs->find(literal.fact()) != nullptr;
    if (task_->is_movement(literal.fact()) || is_belief || asserts((!literal).index())) continue;
    schedule_.survives[(!literal).index()] &= ~only(position);
  }
}

void Timeline::index_steps() {
  first_reader_.assign(at_.size(), std::numeric_limits<std::uint32_t>::max());
  for (auto index = static_cast<std::uint32_t>(steps_.size()); index-- > 0;) {
    for (std::uint32_t input = steps_[index].inputs; input < steps_[index].outputs; ++input) {
      first_reader_[nodes_[input]] = index;
    }
  }
  step_fired_.assign(steps_.size(), 0);
}

// Steps that never fired are dropped, and the others are put in the order that they did, so that one pass mostly does.
void Timeline::restrict(std::span<const Positions> windows) {
  std::vector<Step> kept;
  kept.reserve(firing_order_.size());
  for (const std::uint32_t index : firing_order_) {
    Step step = steps_[index];
    step.window = step_fired_[index] & windows[step.op];
    if (step.window != 0) kept.push_back(step);
  }
  steps_ = std::move(kept);
  index_steps();
}

void Timeline::end_at(std::span<const Literal> literals) {
  for (const Literal literal : literals) {
    for (const OperatorId op : graph_->producers[literal.index()]) {
      if (std::exchange(ends_[op], 1) == 0) ending_.push_back(op);
    }
  }
  find_closing_steps();
  for (Step& step : steps_) {
    if (ends(step.op)) step.end = step.outputs;
  }
}

void Timeline::find_closing_steps() {
  std::vector<std::uint8_t> follows(graph_->operator_count(), 0);
  for (std::vector<OperatorId> open = ending_; !open.empty();) {
    const OperatorId op = open.back();
    open.pop_back();
    for (const NodeId output : graph_->outputs[op]) {
      for (const OperatorId next : graph_->consumers[output]) {
        if (!task_->is_action(graph_->rule[next]) && std::exchange(follows[next], 1) == 0) open.push_back(next);
      }
    }
  }
  std::ranges::copy_if(steps_, std::back_inserter(closing_), [&](const Step& step) { return follows[step.op] != 0; });
}

void Timeline::compute_only(std::span<const NodeId> nodes) {
  std::vector<std::uint8_t> needed(graph_->node_count(), 0);
  std::vector<std::uint8_t> useful(graph_->operator_count(), 0);
  std::vector<NodeId> open(nodes.begin(), nodes.end());
  const auto use = [&](OperatorId op) {
    if (std::exchange(useful[op], 1) == 0)
      open.insert(open.end(), graph_->inputs[op].begin(), graph_->inputs[op].end());
  };
  for (const Step& step : steps_) {
    if (task_->is_action(graph_->rule[step.op])) use(step.op);
  }
  while (!open.empty()) {
    const NodeId node = open.back();
    open.pop_back();
    if (std::exchange(needed[node], 1) == 0) std::ranges::for_each(graph_->producers[node], use);
  }
  for (std::vector<Step>* steps : {&steps_, &closing_}) {
    std::erase_if(*steps, [&](const Step& step) { return useful[step.op] == 0; });
  }
  for (Step& step : steps_) {
    const auto first = nodes_.begin();
    const auto last =
        std::remove_if(first + step.outputs, first + step.end, [&](NodeId node) { return needed[node] == 0; });
    step.end = static_cast<std::uint32_t>(last - first);
  }
  index_steps();
}

inline Positions Timeline::evaluate(const Step& step) const {
  const auto block = [&](std::uint32_t first) {
    const NodeId* inputs = &nodes_[first];
    return at_[inputs[0]] & at_[inputs[1]] & at_[inputs[2]] & at_[inputs[3]] & at_[inputs[4]] & at_[inputs[5]];
  };
  Positions positions = step.window & block(step.inputs);
  for (std::uint32_t first = step.inputs + kInputBlock; first < step.outputs; first += kInputBlock)
    positions &= block(first);
  return positions;
}

void Timeline::run(task::StateView state, std::uint32_t position) {
  std::ranges::fill(at_, 0);
  at_.back() = kAllPositions;
  std::ranges::fill(step_fired_, 0);
  std::ranges::fill(schedule_.fired, 0);
  firing_order_.clear();
  from_ = ~(only(position) - 1);
  graph_->start_from(state, [&](NodeId node) { at_[node] = lasting(only(position), schedule_.survives[node]); });
  grow();
  finish();
}

void Timeline::grow() {
  const auto count = static_cast<std::uint32_t>(steps_.size());
  for (std::uint32_t restart = 0; restart < count;) {
    for (std::uint32_t index = std::exchange(restart, count); index < count; ++index) {
      const Step& step = steps_[index];
      const Positions positions = evaluate(step) & from_;
      if (positions == step_fired_[index]) continue;
      if (std::exchange(step_fired_[index], positions) == 0) firing_order_.push_back(index);
      schedule_.fired[step.op] |= positions;
      const Positions results = positions << schedule_.advances[step.op];
      for (std::uint32_t output = step.outputs; output < step.end; ++output) {
        const NodeId node = nodes_[output];
        if ((results & ~at_[node]) == 0) continue;
        at_[node] |= lasting(results, schedule_.survives[node]);
        if (first_reader_[node] <= index) restart = std::min(restart, first_reader_[node]);
      }
    }
  }
}

// What ends a story lasts no further than its own position.
void Timeline::finish() {
  bool grew = false;
  const auto assert_outputs = [&](OperatorId op) {
    const Positions results = schedule_.fired[op] << schedule_.advances[op];
    for (const NodeId node : graph_->outputs[op]) {
      grew |= (results & ~at_[node]) != 0;
      at_[node] |= results;
    }
  };
  for (const OperatorId op : ending_) assert_outputs(op);
  while (std::exchange(grew, false)) {
    for (const Step& step : closing_) {
      const Positions positions = evaluate(step) & from_;
      if ((positions & ~schedule_.fired[step.op]) == 0) continue;
      schedule_.fired[step.op] |= positions;
      assert_outputs(step.op);
    }
  }
}

}  // namespace agley::search
