/** @file
 * Engines, which hold threads and scratch memory, and baking with them. */
#ifndef ISOHULL_C_ENGINE_H
#define ISOHULL_C_ENGINE_H

#include "shapes.h"

/** It runs one call at a time; any number of engines may work at once. Wherever one is taken to do work,
 * null stands for a default engine that lasts for that call. Keeping one is quicker. */
typedef struct IsohullEngine IsohullEngine;
/** Stops work from any thread. */
typedef struct IsohullCancellation IsohullCancellation;
/** See isohull_thread_allowance_create(). */
typedef struct IsohullThreadAllowance IsohullThreadAllowance;

/** Instruction sets for the kernels. All give the same geometry. */
enum {
  ISOHULL_ISA_AUTO = 0,
  ISOHULL_ISA_SCALAR = 1,
  ISOHULL_ISA_SSE2 = 2,
  ISOHULL_ISA_AVX2 = 3,
  ISOHULL_ISA_AVX512 = 4,
  ISOHULL_ISA_NEON = 5
};

/** Gives the static name of an instruction set, such as "avx2". */
ISOHULL_API IsohullStatus isohull_isa_name(int32_t isa, const char** name);
/** 1 if this build and this CPU can run it, and else 0. */
ISOHULL_API int32_t isohull_isa_is_available(int32_t isa);
/** 1 if engines run on oneTBB. Without it, each engine has a pool of threads of its own. */
ISOHULL_API int32_t isohull_has_tbb(void);

/** One job of a parallel loop. */
typedef void (*IsohullJob)(void* context, int32_t index);
/** A game's own parallel loop. It calls `job(context, index)` once with each index below `count`, in any
 * order and on any threads, and returns when all have ended. It is called on the thread that called the
 * engine. A job may sleep while another works, but never waits for one that has not started. */
typedef void (*IsohullRunJobs)(void* user, int32_t count, IsohullJob job, void* context);

/** For each member, 0 is the default. */
typedef struct IsohullEngineOptions {
  uint32_t size;
  /** Up to 1024. 0 uses every core, and 1 starts no threads. With `run_jobs` it is how many jobs that can run
   * at once, at least 1. */
  int32_t threads;
  int32_t isa;
  int32_t profile;         /**< Times the stages of each call, for isohull_engine_report(). */
  IsohullRunJobs run_jobs; /**< Takes the place of the engine's own threads. */
  void* user;              /**< For `run_jobs`. It must outlive the engine. */
} IsohullEngineOptions;

/** Makes an engine. `options` may be null. An instruction set that is not available gives
 * ISOHULL_UNSUPPORTED. */
ISOHULL_API IsohullStatus isohull_engine_create(const IsohullEngineOptions* options, IsohullEngine** engine);
/** It may be null. */
ISOHULL_API void isohull_engine_destroy(IsohullEngine* engine);

/** While it lives, oneTBB gives the whole process this many threads, even if that is more than its cores. It
 * is for tests and command-line programs. */
ISOHULL_API IsohullStatus isohull_thread_allowance_create(int32_t threads,
                                                          IsohullThreadAllowance** allowance);
/** It may be null. */
ISOHULL_API void isohull_thread_allowance_destroy(IsohullThreadAllowance* allowance);

/** Makes one that has not been requested. */
ISOHULL_API IsohullStatus isohull_cancellation_create(IsohullCancellation** cancellation);
/** Says whether work is to stop. An engine's threads call it before each job, several at once. */
typedef int32_t (*IsohullShouldStop)(void* user);
/** Makes one that also asks `should_stop`, for a caller that has no other thread to ask from. `user` may be
 * null, and must outlive the engines that watch it. */
ISOHULL_API IsohullStatus isohull_cancellation_create_polled(IsohullShouldStop should_stop, void* user,
                                                             IsohullCancellation** cancellation);
/** Any thread may call it at any time. Work that watches it ends with ISOHULL_CANCELLED, from now on. */
ISOHULL_API IsohullStatus isohull_cancellation_request(IsohullCancellation* cancellation);
/** Sets `requested` to 0 or 1. */
ISOHULL_API IsohullStatus isohull_cancellation_requested(const IsohullCancellation* cancellation,
                                                         int32_t* requested);
/** It may be null. Engines that watch it keep what they need. */
ISOHULL_API void isohull_cancellation_destroy(IsohullCancellation* cancellation);

/** Called at the start and after each step, in order, but on any of the engine's threads. `resumed` is how
 * many of `done` an earlier run left behind. */
typedef void (*IsohullOnProgress)(void* user, uint64_t done, uint64_t total, uint64_t resumed);

/** How to follow long work, and stop it. Each pointer may be null. */
typedef struct IsohullMonitor {
  uint32_t size;
  /** Watched by bakes of fields and frames, commits, isohull_engine_for_each(), and the calls that make,
   * check or bake world files. */
  const IsohullCancellation* cancellation;
  /** Called by those calls on world files. */
  IsohullOnProgress on_progress;
  void* user;
} IsohullMonitor;

/** Copies the monitor, for all later calls with this engine. A null monitor removes it. */
ISOHULL_API IsohullStatus isohull_engine_set_monitor(IsohullEngine* engine, const IsohullMonitor* monitor);

/** How a call was carried out. Unlike the geometry, this may differ from run to run. Times are in
 * milliseconds, and 0 without the option `profile`. Those of the stages are summed over all threads. */
typedef struct IsohullEngineReport {
  uint32_t size;
  int32_t isa;     /**< The kernels that ran. */
  int32_t threads; /**< How many different threads ran jobs. */
  double total;    /**< By the wall clock. */
  double serial;   /**< The part of the stages that was not offered to other threads. */
  double read, trace, stitch, simplify, untangle, nest, hull, fit, decompose, chain, other;
} IsohullEngineReport;

/** Describes the latest successful call that used the engine. */
ISOHULL_API IsohullStatus isohull_engine_report(const IsohullEngine* engine, IsohullEngineReport* report);

/** One of your jobs. Anything but 0 stops the loop, with ISOHULL_CANCELLED. */
typedef int32_t (*IsohullTask)(void* user, size_t index);

/** Calls `task` once with each index below `count` on the engine's threads, for example to bake many small
 * fields at once. Give each task an engine of its own. `engine` and `user` may be null. */
ISOHULL_API IsohullStatus isohull_engine_for_each(IsohullEngine* engine, size_t count, IsohullTask task,
                                                  void* user);

/** Turns a field into shapes. If the bake fails they stay as they were. A field that has materials implies
 * the option `with_materials`. `engine` and `options` may be null. */
ISOHULL_API IsohullStatus isohull_bake(IsohullEngine* engine, const IsohullField* field,
                                       const IsohullOptions* options, IsohullShapes* shapes);

#endif
