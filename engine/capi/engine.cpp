#include "capi/handles.hpp"
#include "isohull/thread_pool.hpp"

using namespace isohull;
using namespace isohull::detail;
using namespace isohull::detail::capi;

struct IsohullCancellation {
  std::shared_ptr<Cancellation> cancellation;
};

struct IsohullThreadAllowance {
  ThreadAllowance allowance;
};

namespace {

static_assert(static_cast<int>(Isa::neon) == ISOHULL_ISA_NEON);

class CallersJobs final : public JobSystem {
 public:
  explicit CallersJobs(const IsohullEngineOptions& options) : options_(options) {}

  int thread_count() const override { return options_.threads; }
  void run(int count, const std::function<void(int)>& job) override {
    const std::function<void(int)>* context = &job;
    options_.run_jobs(options_.user, count, run_one, static_cast<void*>(&context));
  }

 private:
  static void run_one(void* context, std::int32_t index) {
    (**static_cast<const std::function<void(int)>**>(context))(index);
  }

  IsohullEngineOptions options_;
};

void check_threads(std::int32_t threads) {
  if (threads < 0 || threads > max_threads)
    fail(ErrorCode::invalid_argument, "threads must be from 0 to 1024");
}

std::unique_ptr<JobSystem> job_system_for(const IsohullEngineOptions& options) {
  check_threads(options.threads);
  if (options.run_jobs != nullptr) {
    if (options.threads == 0) fail(ErrorCode::invalid_argument, "with run_jobs, threads must be at least 1");
    return std::make_unique<CallersJobs>(options);
  }
  if (has_built_in_threads() || options.threads == 1) return nullptr;
  return std::make_unique<ThreadPool>(options.threads);
}

}  // namespace

IsohullEngine::IsohullEngine(const IsohullEngineOptions& options)
    : jobs(job_system_for(options)),
      engine({.threads = options.threads,
              .isa = to_isa(options.isa),
              .profile = options.profile != 0,
              .jobs = jobs.get()}) {
  // An engine would say so only when it is first used.
  if (const Isa isa = to_isa(options.isa); !is_available(isa))
    fail(ErrorCode::unsupported, "this CPU or build cannot run " + std::string(name(isa)));
}

Watch capi::to_watch(const IsohullMonitor* monitor) {
  if (monitor == nullptr) return {};
  const IsohullMonitor in = read_struct(monitor, "monitor");
  return {in.cancellation != nullptr ? in.cancellation->cancellation : nullptr, in.on_progress, in.user};
}

IsohullStatus isohull_isa_name(int32_t isa, const char** name) {
  return call([&] { given(name, "name") = isohull::name(to_isa(isa)).data(); });
}

int32_t isohull_isa_is_available(int32_t isa) {
  return from_bool(isa >= ISOHULL_ISA_AUTO && isa <= ISOHULL_ISA_NEON && is_available(static_cast<Isa>(isa)));
}

int32_t isohull_has_tbb() { return from_bool(has_built_in_threads()); }

IsohullStatus isohull_engine_create(const IsohullEngineOptions* options, IsohullEngine** engine) {
  return create(engine, [&] {
    return IsohullEngine(options != nullptr ? read_struct(options, "options") : IsohullEngineOptions{});
  });
}

void isohull_engine_destroy(IsohullEngine* engine) { delete engine; }

IsohullStatus isohull_thread_allowance_create(int32_t threads, IsohullThreadAllowance** allowance) {
  return create(allowance, [&] {
    check_threads(threads);
    return IsohullThreadAllowance{ThreadAllowance(threads)};
  });
}

void isohull_thread_allowance_destroy(IsohullThreadAllowance* allowance) { delete allowance; }

IsohullStatus isohull_cancellation_create(IsohullCancellation** cancellation) {
  return create(cancellation, [] { return IsohullCancellation{std::make_shared<Cancellation>()}; });
}

IsohullStatus isohull_cancellation_create_polled(IsohullShouldStop should_stop, void* user,
                                                 IsohullCancellation** cancellation) {
  return create(cancellation, [&] {
    given(should_stop, "should_stop");
    return IsohullCancellation{
        std::make_shared<Cancellation>([should_stop, user] { return should_stop(user) != 0; })};
  });
}

IsohullStatus isohull_cancellation_request(IsohullCancellation* cancellation) {
  return call([&] { given(cancellation, "cancellation").cancellation->request(); });
}

IsohullStatus isohull_cancellation_requested(const IsohullCancellation* cancellation, int32_t* requested) {
  return call([&] {
    given(requested, "requested") = from_bool(given(cancellation, "cancellation").cancellation->requested());
  });
}

void isohull_cancellation_destroy(IsohullCancellation* cancellation) { delete cancellation; }

IsohullStatus isohull_engine_set_monitor(IsohullEngine* engine, const IsohullMonitor* monitor) {
  return call([&] { given(engine, "engine").watch = to_watch(monitor); });
}

IsohullStatus isohull_engine_report(const IsohullEngine* engine, IsohullEngineReport* report) {
  return call([&] {
    const BakeReport how = given(engine, "engine").engine.report();
    const BakeProfile times = engine->engine.profile();
    write_struct(report, "report",
                 {.size = 0,
                  .isa = static_cast<std::int32_t>(how.isa),
                  .threads = how.threads,
                  .total = times.total,
                  .serial = times.serial,
                  .read = times.read,
                  .trace = times.trace,
                  .stitch = times.stitch,
                  .simplify = times.simplify,
                  .untangle = times.untangle,
                  .nest = times.nest,
                  .hull = times.hull,
                  .fit = times.fit,
                  .decompose = times.decompose,
                  .chain = times.chain,
                  .other = times.other});
  });
}

IsohullStatus isohull_engine_for_each(IsohullEngine* engine, size_t count, IsohullTask task, void* user) {
  return call([&] {
    given(task, "task");
    const EngineOrDefault chosen(engine);
    const auto job = [&](std::size_t index) {
      const std::int32_t result = task(user, index);
      if (result != 0) fail(ErrorCode::cancelled, "a task returned " + std::to_string(result));
    };
    require(chosen->for_each(count, job, chosen.cancellation()));
  });
}

IsohullStatus isohull_bake(IsohullEngine* engine, const IsohullField* field, const IsohullOptions* options,
                           IsohullShapes* shapes) {
  return call([&] {
    const EngineOrDefault chosen(engine);
    require(chosen->bake(to_field(field, "field"), materials_of(field), to_options(options),
                         given(shapes, "shapes").geometry, chosen.cancellation()));
    shapes->take_geometry();
  });
}
