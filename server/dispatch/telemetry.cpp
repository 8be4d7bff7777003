#include "server/dispatch/telemetry.hpp"

#include <fmt/format.h>
#include <prometheus/counter.h>
#include <prometheus/gauge.h>
#include <prometheus/histogram.h>
#include <prometheus/registry.h>
#include <prometheus/text_serializer.h>

#include "server/net/log.hpp"

namespace agley::server {
namespace {

double in_seconds(Clock::duration time) { return std::chrono::duration<double>(time).count(); }

std::string_view type_of(const RequestRecord& record) {
  return record.request.type.empty() ? "none" : record.request.type;
}

std::string_view result_of(const RequestRecord& record) {
  return record.summary.error ? protocol::name(*record.summary.error) : "done";
}

void log_request(const RequestRecord& record) {
  const auto& [transport, peer, request, summary, queued, total] = record;
  auto line = fmt::format("{} {} type={}", transport, peer, type_of(record));
  const auto out = std::back_inserter(line);
  if (!request.id.empty()) fmt::format_to(out, " id={}", escaped(request.id));
  if (!request.world.empty()) fmt::format_to(out, " world={}", escaped(request.world));
  // The whole id is the key to a session, and does not belong in a log.
  if (!request.session.empty()) fmt::format_to(out, " session={}", escaped(request.session.substr(0, 8)));
  fmt::format_to(out, " result={}", result_of(record));
  if (!summary.outcome.empty()) fmt::format_to(out, " outcome={} nodes={}", summary.outcome, summary.nodes);
  if (!summary.stopped_by.empty()) fmt::format_to(out, " stopped_by={}", summary.stopped_by);
  fmt::format_to(out, " ms={:.3f} queued_ms={:.3f}", 1000 * in_seconds(total), 1000 * in_seconds(queued));
  if (summary.error) fmt::format_to(out, " message={}", escaped(summary.message));
  const bool fault =
      summary.error == protocol::ErrorCode::Internal || summary.error == protocol::ErrorCode::StoreFailed;
  // An open page asks again and again.
  const LogLevel usual = request.type == "watch" && !summary.error ? LogLevel::Debug : LogLevel::Info;
  log(fault ? LogLevel::Error : usual, line);
}

}  // namespace

// Every label's value is one of a few constants, so no client can make the registry grow.
struct Telemetry::Metrics {
  template <typename Builder>
  auto family(Builder builder, const char* name, const char* help)
      -> decltype(builder.Register(std::declval<prometheus::Registry&>())) {
    return builder.Name(name).Help(help).Register(registry);
  }

  prometheus::Gauge& gauge(const char* name, const char* help) {
    return family(prometheus::BuildGauge(), name, help).Add({});
  }

  using Counters = prometheus::Family<prometheus::Counter>;

  prometheus::Registry registry;
  prometheus::Histogram::BucketBoundaries buckets{.0001, .00025, .0005, .001, .0025, .005, .01, .025,
                                                  .05,   .1,     .25,   .5,   1,     2.5,  5,   10};
  Counters& requests = family(prometheus::BuildCounter(), "agley_requests_total", "Requests that have ended");
  prometheus::Family<prometheus::Histogram>& durations =
      family(prometheus::BuildHistogram(), "agley_request_duration_seconds", "From arrival to the last event");
  prometheus::Counter& nodes =
      family(prometheus::BuildCounter(), "agley_search_nodes_total", "Nodes that searches have expanded").Add({});
  Counters& stopped = family(prometheus::BuildCounter(), "agley_searches_stopped_total", "Searches cut short");
  Counters& dropped =
      family(prometheus::BuildCounter(), "agley_connections_dropped_total", "Connections that passed a limit");
  prometheus::Gauge& connections = gauge("agley_connections", "Open connections");
  prometheus::Gauge& running = gauge("agley_requests_running", "Requests that hold a worker");
  prometheus::Gauge& queued = gauge("agley_requests_queued", "Requests that wait for a worker");
};

Telemetry::Telemetry() : metrics_(std::make_unique<Metrics>()) {}
Telemetry::~Telemetry() = default;

void Telemetry::request_ended(const RequestRecord& record) {
  log_request(record);
  const std::string type(type_of(record));
  metrics_->durations.Add({{"type", type}}, metrics_->buckets).Observe(in_seconds(record.total));
  metrics_->nodes.Increment(static_cast<double>(record.summary.nodes));
  if (const auto by = record.summary.stopped_by; !by.empty()) {
    metrics_->stopped.Add({{"by", std::string(by)}}).Increment();
  }
  metrics_->requests
      .Add({{"transport", std::string(record.transport)}, {"type", type}, {"result", std::string(result_of(record))}})
      .Increment();
}

void Telemetry::connections_open(std::size_t count) { metrics_->connections.Set(static_cast<double>(count)); }

void Telemetry::connection_dropped(std::string_view reason) {
  metrics_->dropped.Add({{"reason", std::string(reason)}}).Increment();
}

std::string Telemetry::metrics(WorkerPool::Load load) {
  metrics_->running.Set(static_cast<double>(load.running));
  metrics_->queued.Set(static_cast<double>(load.queued));
  return prometheus::TextSerializer().Serialize(metrics_->registry.Collect());
}

}  // namespace agley::server
